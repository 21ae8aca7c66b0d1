"""`perceptron-ner bootstrap`"""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ..bootstrap.methods import MethodName
from ..corpus import ReadOptions, read_docs
from ..errors import InputError
from ..files import Input, check_outputs, pipeline_files
from ..workflows.saving import check_pipeline_output, save_pipeline
from .app import app, note
from .reading import with_read_options
from .train import Output

_MOST_WARNINGS = 20


@app.command()
@with_read_options
def bootstrap(
    seeds: Annotated[Path, typer.Argument(help="Seed rules, or entity_ruler patterns.")],
    texts: Annotated[list[Path], typer.Argument(help="Files or folders of text to learn from.")],
    output: Output,
    reading: ReadOptions,
    rules: Annotated[Path | None, typer.Option(help="Write the rules here, to edit.")] = None,
    corpus: Annotated[Path | None, typer.Option(help="Write the labelled text (.spacy).")] = None,
    method: Annotated[MethodName, typer.Option(help="How labels spread from the seeds.")] = "em",
    lang: Annotated[str | None, typer.Option(help="spaCy language code (default: en).")] = None,
    config: Annotated[
        str, typer.Option(help="default, accurate, or a spaCy config file.")
    ] = "default",
) -> None:
    """Train a recogniser from a few seed rules and raw text."""
    from ..workflows import bootstrap as workflow
    from ..workflows import pipelines

    inputs: list[Input] = [seeds, *texts, config]
    check_pipeline_output(output, inputs)
    if corpus and corpus.suffix != ".spacy":
        raise InputError(f"{corpus}: end it in .spacy; `convert` makes other formats from that")
    files = [path for path in (rules, corpus) if path]
    check_outputs(files, [*inputs, *pipeline_files(output)])
    if len({path.resolve() for path in (output, *files)}) <= len(files):
        raise InputError("--output, --rules and --corpus each need a name of their own")
    nlp = pipelines.new_pipeline(lang, config)
    docs = chain.from_iterable(read_docs(path, nlp, reading) for path in texts)
    result = workflow.bootstrap(nlp, docs, workflow.read_seeds(seeds, reading.charset), method)
    for warning in result.warnings[:_MOST_WARNINGS]:
        note(f"Warning: {warning}")
    if result.warnings[_MOST_WARNINGS:]:
        note(f"Warning: and {len(result.warnings) - _MOST_WARNINGS:,} more")
    counts = ", ".join(f"{label} {count:,}" for label, count in result.counts.most_common())
    note(f"{'Terms' if result.finds_terms else 'Names'} labelled: {counts}")
    save_pipeline(nlp, output)
    if rules:
        result.save_rules(rules)
    if corpus:
        result.save_corpus(corpus)
    typer.echo(f"Saved {output} ({len(result.learned):,} rules learned)")
