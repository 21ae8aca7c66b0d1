"""`perceptron-ner tag`"""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from ..corpus import ReadOptions
from ..errors import InputError
from ..files import STANDARD_STREAM
from ..workflows.tagging.options import TagFormat, TagOptions
from ..workflows.tagging.problems import Problems
from .app import app, note, with_flags
from .reading import with_read_options


def _detail(text: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="Confidence and values", **limits)


def _large(text: str, **limits: Any) -> Any:
    return typer.Option(help=text, rich_help_panel="Large corpora", **limits)


def report_problem(message: str) -> None:
    from tqdm import tqdm

    tqdm.write(f"Error: {with_flags(message)}", sys.stderr)  # Above the progress bar.


@app.command()
@with_read_options
def tag(
    reading: ReadOptions,
    files: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders (default: standard input).")
    ] = None,
    model: Annotated[
        str | None, typer.Option("--model", "-m", help="Any spaCy pipeline (default: English).")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file instead of standard output.")
    ] = None,
    to: Annotated[TagFormat | None, typer.Option(help="Format of the output.")] = None,
    confidence: Annotated[bool, _detail("Give each entity's probability.", "--confidence")] = False,
    min_confidence: Annotated[
        float | None, _detail("Leave out entities that are less probable.", min=0, max=1)
    ] = None,
    values: Annotated[bool, _detail("Find and normalise dates and amounts.", "--values")] = False,
    reference_date: Annotated[
        str | None, _detail("The day on which the texts were written, such as 2021-02-14.")
    ] = None,
    day_first: Annotated[
        bool | None, _detail("How to read 03/04/2021.", "--day-first/--month-first")
    ] = None,
    output_dir: Annotated[
        Path | None, _large("Write a shard here for each file. A rerun skips finished ones.")
    ] = None,
    workers: Annotated[int | None, _large("Share the files among processes.", min=1)] = None,
    scheduler: Annotated[str | None, _large("The address of a Dask cluster to use.")] = None,
) -> None:
    """Find entities. Texts give JSON lines, and a column file gets one more column."""
    if output and output_dir:
        raise InputError("--output and --output-dir: give only one")
    if workers and scheduler:
        raise InputError("--workers and --scheduler: give only one")
    if (workers or scheduler) and not output_dir:
        raise InputError("--workers and --scheduler need --output-dir, where workers write shards")
    options = TagOptions(
        model, to, confidence, min_confidence, values, reference_date, day_first, reading
    )
    inputs, problems = files or [Path(STANDARD_STREAM)], Problems(report_problem)
    if output_dir:
        from ..workflows.tagging.corpus import tag_corpus

        written, skipped, failed = tag_corpus(
            inputs, output_dir, options, problems, workers or scheduler
        )
        note(
            f"Shards: {written:,} written, {skipped:,} already finished, {failed:,} failed; "
            f"bad records: {problems.bad_records:,}"
        )
    else:
        from ..workflows.tagging.stream import tag_files

        tag_files(inputs, output or Path(STANDARD_STREAM), options, problems)
    if problems:
        raise typer.Exit(1)
