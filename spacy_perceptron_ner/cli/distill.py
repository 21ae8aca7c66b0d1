"""`perceptron-ner distill`, and the build of the bundled model."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus import ReadOptions, read_texts
from ..errors import InputError
from ..workflows.saving import check_pipeline_output, save_pipeline
from .app import app, note
from .reading import with_read_options
from .train import Output, read_corpus

Megabytes = Annotated[float, typer.Option(min=0.001, help="The most that the weights may take.")]


def _meaning(option: str) -> tuple[str, list[str]]:
    label, equals, meanings = (part.strip() for part in option.partition("="))
    if not (label and equals):
        raise InputError(f"--label: {option!r} is not like LOC=GPE,LOC,FAC")
    return label, meanings.replace(",", " ").split()


@app.command()
@with_read_options
def distill(
    teacher: Annotated[str, typer.Argument(help="Any spaCy pipeline: a folder or a package.")],
    texts: Annotated[list[Path], typer.Argument(help="Files, folders, or - for standard input.")],
    output: Output,
    reading: ReadOptions,
    gold: Annotated[
        list[Path] | None, typer.Option(help="Annotated data that corrects the teacher.")
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(help="The teacher's labels for one in the gold, as in LOC=GPE,LOC,FAC."),
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(help="A component of the teacher that need not run.")
    ] = None,
    cache: Annotated[
        Path | None, typer.Option(help="Folder for the teacher's labels (default: OUTPUT.labels).")
    ] = None,
    megabytes: Megabytes = 8,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="Passes (default: from 20 down to 4 for much text).")
    ] = None,
    config: Annotated[str, typer.Option(help="As for `train`.")] = "default",
) -> None:
    """Train a fast copy of a pipeline's entity recognition on raw text."""
    from ..workflows import distill as distilling
    from ..workflows.distill.teacher import Teacher, load_teacher

    check_pipeline_output(output, [teacher, *texts, *(gold or ()), config])
    cache = cache or Path(f"{output.resolve()}.labels")
    if cache.resolve().is_relative_to(output.resolve()):
        raise InputError(f"--cache: {cache} is inside the output, and needs a place of its own")
    if label and not gold:
        raise InputError("--label says what the labels of --gold mean, and there is no --gold")
    meanings = dict(map(_meaning, label or ()))
    nlp = load_teacher(teacher, exclude or ())
    student = distilling.student_of(nlp, config)
    gold_reading = ReadOptions(reading.charset, alignment=reading.alignment)
    golds = [doc for path in gold or () for doc in read_corpus("Gold", path, student, gold_reading)]
    note(f"The teacher's labels are kept in {cache}, so that a second run need not wait for them")
    report = distilling.distill(
        student,
        Teacher(nlp, cache),
        (text for path in texts for text in read_texts(path, reading)),
        golds,
        meanings,
        epochs=epochs,
        megabytes=megabytes,
    )
    save_pipeline(student, output)
    typer.echo(
        f"Agreement with the teacher on held-out text:\n{report.agreement.report()}", nl=False
    )
    typer.echo(f"Speed from raw text: {report.speed_up:.1f} times the teacher's")
    typer.echo(f"Saved {output}")
