"""`perceptron-ner convert`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus.options import OutputFormat, ReadOptions
from ..corpus.tags import Scheme
from .app import Lang, app, note
from .reading import with_read_options


@app.command()
@with_read_options
def convert(
    input: Annotated[Path, typer.Argument(help="A file, a folder, or - for standard input.")],
    output: Annotated[Path, typer.Argument(help="A .conll, .jsonl or .spacy file, or -.")],
    reading: ReadOptions,
    to: Annotated[
        OutputFormat | None, typer.Option(help="Format of the output, whatever its extension.")
    ] = None,
    encoding: Annotated[Scheme, typer.Option(help="Tag encoding of a column file.")] = "iob",
    lang: Lang = "en",
) -> None:
    """Write a corpus in another format or tag encoding."""
    import spacy

    from ..workflows.convert import convert
    from ..workflows.spacy_errors import one_line_errors

    with one_line_errors(f"--lang {lang}"):
        nlp = spacy.blank(lang)
    note(str(convert(input, output, nlp, reading, to=to, encoding=encoding)))
