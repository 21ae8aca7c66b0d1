"""`perceptron-ner prune`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus import ReadOptions
from ..workflows.saving import check_pipeline_output, save_pipeline
from .app import app
from .distill import Megabytes
from .reading import with_read_options
from .train import Output, read_corpus


@app.command()
@with_read_options
def prune(
    model: Annotated[str, typer.Argument(help="A pipeline with a perceptron_ner component.")],
    output: Output,
    megabytes: Megabytes,
    reading: ReadOptions,
    test: Annotated[
        Path | None, typer.Option(help="Annotated data to measure the cost on.")
    ] = None,
) -> None:
    """Shrink a model's weights to a size, and report what that costs in F1."""
    from ..model import pruning
    from ..workflows import pipelines
    from ..workflows.evaluate import TestSet

    check_pipeline_output(output, [model, test])
    nlp = pipelines.load_pipeline(model)
    ner = pipelines.recogniser_of(nlp)
    test_set = TestSet(nlp, read_corpus("Test", test, nlp, reading)) if test else None
    stages = {"Before": ner.current_model, "After": pruning.prune(ner.current_model, megabytes)}
    for stage, weighed in stages.items():
        ner.current_model = weighed
        features, size = weighed.weights.index.size - 1, pruning.megabytes_of(weighed)
        score = f", {test_set.tally(with_tokens=False).describe_f1()}" if test_set else ""
        typer.echo(f"{stage}: {features:,} features, {size:.2f} MB{score}")
    save_pipeline(nlp, output)
    typer.echo(f"Saved {output}")
