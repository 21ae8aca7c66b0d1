"""`perceptron-ner ablate`"""

from pathlib import Path
from typing import Annotated

import typer

from ..chain.encoding import EncodingName
from ..corpus import ReadOptions
from ..errors import check_choice
from .app import app, note
from .evaluate import Json, print_json
from .reading import with_read_options
from .train import read_corpus


@app.command()
@with_read_options
def ablate(
    train: Annotated[Path, typer.Argument(help="Annotated file or folder to learn from.")],
    dev: Annotated[Path, typer.Option(help="Annotated data to stop early and to choose by.")],
    reading: ReadOptions,
    test: Annotated[Path | None, typer.Option(help="Annotated data to report on as well.")] = None,
    study: Annotated[
        list[str] | None, typer.Option(help="features, encodings, learners or curve. Default: all.")
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, help="How often to train each model.")] = 3,
    epochs: Annotated[int | None, typer.Option(min=1, help="The most passes to make.")] = None,
    config: Annotated[str, typer.Option(help="The baseline, as for `train`.")] = "default",
    lang: Annotated[str | None, typer.Option(help="spaCy language code (default: en).")] = None,
    encoding: Annotated[EncodingName | None, typer.Option(help="The baseline's tags.")] = None,
    lexicon: Annotated[str | None, typer.Option(help="The baseline's lexicon file.")] = None,
    gazetteer: Annotated[
        list[str] | None, typer.Option(help="A list of names for the baseline.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Retrain without each feature group, with other encodings and learners, and on less data."""
    from ..workflows.ablate import STUDIES, ablate, table_lines, variants_of
    from ..workflows.pipelines import new_pipeline

    for name in study or ():
        check_choice("--study", name, STUDIES)
    settings = {"encoding": encoding, "lexicon": lexicon, "gazetteers": gazetteer}
    settings["spans_key"] = reading.spans_key
    nlp = new_pipeline(lang, config, **{name: value for name, value in settings.items() if value})
    train_docs = read_corpus("Train", train, nlp, reading)
    dev_docs = read_corpus("Dev", dev, nlp, reading)
    test_docs = read_corpus("Test", test, nlp, reading) if test else []
    variants = variants_of(nlp, train_docs, dev_docs + test_docs, study or STUDIES)
    note(f"Models to train: {len(variants) * seeds}")
    rows = ablate(
        nlp, variants, train_docs, dev_docs, test_docs, seeds=seeds, epochs=epochs, note=note
    )
    if as_json:
        print_json([row.to_json() for row in rows])
    else:
        for line in table_lines(rows):
            typer.echo(line)
