"""`perceptron-ner abbreviations`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus.options import ReadOptions
from .app import Lang, app, note
from .reading import with_read_options


@app.command()
@with_read_options
def abbreviations(
    files: Annotated[list[Path], typer.Argument(help="Files, folders, or - for standard input.")],
    reading: ReadOptions,
    min_count: Annotated[
        int, typer.Option(min=1, help="How often a word must be seen as an abbreviation.")
    ] = 2,
    lang: Lang = "en",
) -> None:
    """Learn the abbreviations in raw text, and print them one to a line, commonest first."""
    from ..corpus import read_texts
    from ..workflows.abbreviations import learn_abbreviations

    texts = (text for file in files for text in read_texts(file, reading))
    found = learn_abbreviations(texts, lang=lang, min_count=min_count)
    for abbreviation in found:
        typer.echo(abbreviation)
    note(f"Abbreviations found: {len(found)}")
