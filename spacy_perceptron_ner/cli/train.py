"""`perceptron-ner train`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..chain.encoding import EncodingName
from ..corpus import ReadOptions, Summary, read_gold
from ..errors import InputError
from ..settings import LearnerName
from ..workflows.saving import check_pipeline_output, save_pipeline
from .app import app, note
from .reading import with_read_options

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Output = Annotated[Path, typer.Option("--output", "-o", help="Folder for the spaCy pipeline.")]


def read_corpus(role: str, path: Path, nlp: "Language", reading: ReadOptions) -> "list[Doc]":
    """Read annotated documents, and say what was found."""
    summary = Summary()
    docs = list(read_gold(path, nlp, reading, summary))
    note(f"{role}: {path}: {summary}")
    if not any(docs):
        raise InputError(f"{path}: has no annotated text")
    return docs


@app.command()
@with_read_options
def train(
    train: Annotated[Path, typer.Argument(help="Annotated file or folder to learn from.")],
    output: Output,
    reading: ReadOptions,
    dev: Annotated[Path | None, typer.Option(help="Annotated data for stopping early.")] = None,
    hold_out: Annotated[
        bool, typer.Option("--hold-out", help="Without --dev, set a tenth of TRAIN aside for it.")
    ] = False,
    pretrained: Annotated[
        bool, typer.Option("--pretrained", help="Start from the bundled English model.")
    ] = False,
    lang: Annotated[str | None, typer.Option(help="spaCy language code (default: en).")] = None,
    encoding: Annotated[EncodingName | None, typer.Option(help="Tags (default: bilou).")] = None,
    learner: Annotated[LearnerName | None, typer.Option(help="Default: perceptron.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Seed for shuffling and dropout.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="The most passes to make.")] = None,
    config: Annotated[
        str, typer.Option(help="default, accurate, or a spaCy config file.")
    ] = "default",
    lexicon: Annotated[str | None, typer.Option(help="A lexicon file to use.")] = None,
    no_lexicon: Annotated[bool, typer.Option("--no-lexicon", help="Use no lexicon.")] = False,
    gazetteer: Annotated[
        list[str] | None, typer.Option(help="A list of names, or entity_ruler patterns.")
    ] = None,
) -> None:
    """Train a recogniser and save it as a spaCy pipeline."""
    from ..workflows import pipelines
    from ..workflows import train as training

    check_pipeline_output(output, [train, dev, config, lexicon, *(gazetteer or ())])
    if lexicon and no_lexicon:
        raise InputError("Give --lexicon or --no-lexicon, not both")
    settings = {
        "pretrained": pretrained or None,
        "encoding": encoding,
        "learner": learner,
        "seed": seed,
        "lexicon": False if no_lexicon else lexicon,
        "gazetteers": gazetteer,
    }
    chosen = {name: value for name, value in settings.items() if value is not None}
    nlp = pipelines.new_pipeline(lang, config, **chosen)
    train_docs = read_corpus("Train", train, nlp, reading)
    dev_docs = read_corpus("Dev", dev, nlp, reading) if dev else []
    if hold_out and not dev:
        train_docs, dev_docs = training.hold_out(train_docs, seed or 0)
        note(f"Dev: {len(dev_docs)} documents held out of {train}")
    epoch, dev_f1 = training.fit(nlp, train_docs, dev_docs, epochs=epochs)
    save_pipeline(nlp, output)
    score = "" if dev_f1 is None else f", dev F1 {dev_f1:.2f}"
    typer.echo(f"Saved {output} (epoch {epoch}{score})")
