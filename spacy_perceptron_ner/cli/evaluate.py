"""`perceptron-ner evaluate`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..corpus import ReadOptions, Summary
from ..corpus.docs import unknown_tokens
from ..errors import InputError
from ..files import check_outputs
from .app import app, note, with_flags
from .reading import with_read_options
from .train import read_corpus

Json = Annotated[bool, typer.Option("--json", help="Print JSON instead.")]


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, indent=2, ensure_ascii=False))


@app.command()
@with_read_options
def evaluate(
    model: Annotated[str, typer.Argument(help="Any spaCy pipeline, or english for ours.")],
    test: Annotated[Path, typer.Argument(help="Annotated file or folder.")],
    reading: ReadOptions,
    train: Annotated[
        Path | None, typer.Option(help="The training data, to score seen and unseen names apart.")
    ] = None,
    interval: Annotated[
        bool, typer.Option("--interval", help="Add a 95% interval for F1.")
    ] = False,
    renames: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="OLD=NEW", help="Rename labels: PERSON=PER,GPE=LOC."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="LABELS", help="Score just these labels: PER,LOC.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Count every prediction, exactly as it was made.")
    ] = False,
    trim: Annotated[
        bool, typer.Option("--trim", help="Take a leading the and a trailing 's off predictions.")
    ] = False,
    sentences: Annotated[bool, typer.Option(help="Give the model the file's sentences.")] = True,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a page that shows the errors.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Score a pipeline, and print conlleval's report."""
    from ..workflows.evaluate import analysis
    from ..workflows.evaluate.labels import LabelMap
    from ..workflows.evaluate.report import check_destination, write_report
    from ..workflows.evaluate.tagged_file import read_test
    from ..workflows.pipelines import load_pipeline, turn_confidence_on

    labels = LabelMap.parse(renames or (), only or ())
    if report:
        check_destination(report)
        check_outputs([report], [model, test, train])
    nlp, summary = load_pipeline(model), Summary()
    golds = list(read_test(test, nlp, reading, summary))
    note(f"Test: {test}: {summary}")
    if all(len(unknown_tokens(doc)) == len(doc) and not doc.spans for doc, _ in golds):
        raise InputError(f"{test}: has no annotated text")
    if report:
        turn_confidence_on(nlp)
    evaluation = analysis.evaluate(
        nlp,
        golds,
        train=read_corpus("Train", train, nlp, reading) if train else None,
        labels=labels,
        strict=strict,
        sentences=sentences,
        trim=trim,
        spans_key=reading.spans_key,
    )
    evaluation.notes[:] = map(with_flags, evaluation.notes)  # They go into JSON and the page too.
    for message in evaluation.notes:
        note(f"Note: {message}")
    if as_json:
        print_json(evaluation.to_json())
    else:
        typer.echo(evaluation.tally.report(), nl=False)
        for line in evaluation.describe_parts():
            typer.echo(line)
        if interval:
            typer.echo(evaluation.tally.describe_interval())
        elif evaluation.tally.is_small:  # As a note, since programs read conlleval's report.
            note(evaluation.tally.describe_interval())
    if report:
        write_report(evaluation, report, model, str(test))
        note(f"Saved {report}")
