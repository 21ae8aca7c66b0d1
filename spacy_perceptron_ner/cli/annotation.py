"""`perceptron-ner crossvalidate`, `audit` and `suggest`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..corpus import ReadOptions
from ..files import STANDARD_STREAM, check_outputs, write_file
from ..workflows.tagging.options import Tool
from ..workflows.tagging.problems import Problems
from .app import app, note
from .evaluate import Json, print_json
from .reading import with_read_options
from .tag import report_problem

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Files = Annotated[list[Path], typer.Argument(help="Annotated files or folders.")]
Folds = Annotated[int, typer.Option(min=2, help="Into how many parts to divide the documents.")]
Config = Annotated[str, typer.Option(help="The models' settings, as for `train`.")]
Lang = Annotated[str | None, typer.Option(help="spaCy language code (default: en).")]
Lexicon = Annotated[str | None, typer.Option(help="A lexicon file to use.")]
Gazetteers = Annotated[list[str] | None, typer.Option(help="A list of names to use.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Seed for the folds and for training.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="A file instead of standard output.")]


def _read(
    files: list[Path], reading: ReadOptions, lang: str | None, config: str, **settings: Any
) -> "tuple[Language, list[Doc]]":
    from ..workflows.pipelines import new_pipeline
    from ..workflows.train import read_corpus

    nlp = new_pipeline(lang, config, **{k: v for k, v in settings.items() if v is not None})
    return nlp, read_corpus("Read", files, nlp, reading, note)


@app.command()
@with_read_options
def crossvalidate(
    files: Files,
    reading: ReadOptions,
    folds: Folds = 10,
    epochs: Annotated[int | None, typer.Option(min=1, help="How many passes to make.")] = None,
    config: Config = "default",
    lang: Lang = None,
    lexicon: Lexicon = None,
    gazetteer: Gazetteers = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Score a model of these files without a test set, and see whether more labels would help."""
    from ..workflows.annotation.crossvalidate import crossvalidate

    settings = {"lexicon": lexicon, "gazetteers": gazetteer, "seed": seed}
    nlp, docs = _read(files, reading, lang, config, spans_key=reading.spans_key, **settings)
    result = crossvalidate(nlp, docs, folds=folds, epochs=epochs)
    if as_json:
        print_json(result.to_json())
    else:
        typer.echo("\n".join(result.lines()))


@app.command()
@with_read_options
def audit(
    files: Files,
    reading: ReadOptions,
    output: Output = Path(STANDARD_STREAM),
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Also show the places in a page.")
    ] = None,
    folds: Folds = 10,
    config: Config = "default",
    lang: Lang = None,
    lexicon: Lexicon = None,
    gazetteer: Gazetteers = None,
    seed: Seed = None,
) -> None:
    """List likely mistakes in annotated files as JSON lines, the most doubtful first."""
    from ..workflows.annotation.audit import audit
    from ..workflows.annotation.report import write_report
    from ..workflows.evaluate.report import check_destination
    from ..workflows.tagging.markup import json_line
    from ..workflows.tagging.writers import encoded

    if report:
        check_destination(report)
    check_outputs([output, report], [*files, config, lexicon, *(gazetteer or ())])
    nlp, docs = _read(
        files, reading, lang, config, lexicon=lexicon, gazetteers=gazetteer, seed=seed
    )
    flags = audit(nlp, docs, folds=folds)
    note(f"Doubtful places: {len(flags):,}")
    if report:  # First, since `head` may end the command while it prints.
        write_report(flags, report, ", ".join(map(str, files)))
        note(f"Saved {report}")
    write_file(output, encoded((json_line(flag.to_json()) for flag in flags), "jsonl"))


@app.command()
@with_read_options
def suggest(
    model: Annotated[str, typer.Argument(help="A pipeline that was trained here, or english.")],
    texts: Annotated[list[Path], typer.Argument(help="Files or folders of texts to choose from.")],
    reading: ReadOptions,
    count: Annotated[int, typer.Option(min=1, help="How many texts to choose.")] = 100,
    to: Annotated[Tool, typer.Option(help="The tool that is to import them.")] = "prodigy",
    output: Output = Path(STANDARD_STREAM),
    labelled: Annotated[
        list[Path] | None, typer.Option(help="More texts to pass over, such as a test set.")
    ] = None,
) -> None:
    """Choose the texts that are most worth labelling, and write them with the model's entities."""
    from ..workflows.annotation.tasks import write_suggestions

    problems = Problems(report_problem)
    written = write_suggestions(model, texts, output, count, to, labelled or [], reading, problems)
    if written < count:
        may_be_lines = not reading.lines and any(path.suffix in ("", ".txt") for path in texts)
        hint = ". If each line of a text file is a text, give --lines" if may_be_lines else ""
        note(f"New texts: only {written:,}{hint}")
    if problems:
        raise typer.Exit(1)
