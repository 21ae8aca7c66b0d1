"""`perceptron-ner distill`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus import ReadOptions, read_texts
from ..errors import InputError
from ..workflows.saving import check_pipeline_output, save_pipeline
from .app import app, note
from .reading import with_read_options
from .train import Cache, Output, read_corpus

Megabytes = Annotated[float, typer.Option(min=0.001, help="The most that the weights may take.")]


def _meaning(option: str) -> tuple[str, list[str]]:
    label, equals, meanings = (part.strip() for part in option.partition("="))
    if not (label and equals):
        raise InputError(f"--label: {option!r} is not like LOC=GPE,LOC,FAC")
    return label, meanings.replace(",", " ").split()


@app.command()
@with_read_options
def distill(
    teacher: Annotated[
        str, typer.Argument(help="Any spaCy pipeline, or hf:NAME for a Hugging Face model.")
    ],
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
    cache: Cache = None,
    megabytes: Megabytes = 8,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="Passes (default: from 20 down to 4 for much text).")
    ] = None,
    config: Annotated[str, typer.Option(help="As for `train`.")] = "default",
    lang: Annotated[
        str | None, typer.Option(help="spaCy language code of an hf: teacher (default: en).")
    ] = None,
) -> None:
    """Train a fast copy of a pipeline's entity recognition on raw text."""
    from ..workflows import distill as distilling
    from ..workflows.distill.hub import hub_name
    from ..workflows.distill.teacher import Teacher, cache_folder

    check_pipeline_output(output, [hub_name(teacher) or teacher, *texts, *(gold or ()), config])
    cache = cache_folder(cache, output, [*texts, *(gold or ())])
    assert cache
    if label and not gold:
        raise InputError("--label says what the labels of --gold mean, and there is no --gold")
    meanings = dict(map(_meaning, label or ()))
    nlp, student = distilling.teacher_and_student(
        teacher, config, exclude=exclude or (), lang=lang, tag_names=reading.numbered_tags
    )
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
