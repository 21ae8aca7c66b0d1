"""`perceptron-ner train-tagger`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..corpus import ReadOptions, Summary, read_docs
from ..errors import InputError
from ..workflows.saving import check_pipeline_output, save_pipeline
from .app import Charset, Lang, app, note
from .train import Output

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


def _read(role: str, path: Path, nlp: "Language", charset: str) -> "list[Doc]":
    from ..workflows.train_tagger import has_tags

    summary = Summary()
    docs = list(read_docs(path, nlp, ReadOptions(charset), summary))
    if not has_tags(docs):
        raise InputError(
            f"{path}: found no part-of-speech tags; give CoNLL-U, a .spacy file, "
            "or a .conll file with a POS column after the words"
        )
    note(f"{role}: {path}: {summary}")
    return docs


@app.command()
def train_tagger(
    train: Annotated[Path, typer.Argument(help="File or folder with part-of-speech tags.")],
    output: Output,
    dev: Annotated[Path | None, typer.Option(help="Tagged data to report accuracy on.")] = None,
    lang: Lang = "en",
    charset: Charset = "utf-8",
) -> None:
    """Train a TnT part-of-speech tagger and save it as a spaCy pipeline."""
    from ..pipeline.tnt.factory import NAME
    from ..workflows import pipelines
    from ..workflows.train_tagger import fit_tagger, tagger_accuracy

    check_pipeline_output(output, [train, dev], NAME)
    # The recogniser's pipeline without the recogniser, so that the two tokenize alike.
    nlp = pipelines.new_pipeline(lang)
    nlp.remove_pipe(pipelines.recogniser_of(nlp).name)
    train_docs = _read("Train", train, nlp, charset)
    dev_docs = _read("Dev", dev, nlp, charset) if dev else []
    tagger = fit_tagger(nlp, train_docs)
    save_pipeline(nlp, output, NAME)
    shares = tagger_accuracy(tagger, dev_docs)._asdict().items()
    report = ", ".join(f"{name} {share:.2f}%" for name, share in shares if share is not None)
    typer.echo(f"Saved {output}" + (f" (dev accuracy: {report})" if report else ""))
