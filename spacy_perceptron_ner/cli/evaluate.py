"""`perceptron-ner evaluate`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus import ReadOptions
from .app import app
from .reading import with_read_options
from .train import read_corpus


@app.command()
@with_read_options
def evaluate(
    model: Annotated[str, typer.Argument(help="Any spaCy pipeline: a folder or a package.")],
    test: Annotated[Path, typer.Argument(help="Annotated file or folder.")],
    reading: ReadOptions,
    sentences: Annotated[bool, typer.Option(help="Give the model the file's sentences.")] = True,
) -> None:
    """Score a pipeline, and print conlleval's report."""
    from ..workflows.evaluate import TestSet
    from ..workflows.pipelines import load_pipeline

    nlp = load_pipeline(model)
    test_set = TestSet(nlp, read_corpus("Test", test, nlp, reading), sentences=sentences)
    typer.echo(test_set.tally().report(), nl=False)
