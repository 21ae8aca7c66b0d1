"""`perceptron-ner score`"""

from pathlib import Path
from typing import Annotated

import typer

from ..corpus import ReadOptions
from ..workflows import score as scoring
from .app import Charset, app, note


@app.command()
def score(
    file: Annotated[
        Path, typer.Argument(help="Columns that end in the gold and the predicted tag.")
    ] = Path("-"),
    delimiter: Annotated[
        str | None, typer.Option("--delimiter", "-d", help="What separates the columns.")
    ] = None,
    outside: Annotated[str, typer.Option("--outside", "-o", help="The tag for no entity.")] = "O",
    raw: Annotated[
        bool, typer.Option("--raw", "-r", help="Tags have no prefix: one word is one entity.")
    ] = False,
    latex: Annotated[bool, typer.Option("--latex", "-l", help="Print a LaTeX table.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Drop predictions that break the gold scheme's rules.")
    ] = False,
    charset: Charset = "utf-8",
) -> None:
    """Score predicted tags as the conlleval script does. Reads standard input by default."""
    tally = scoring.score(
        file, ReadOptions(charset), delimiter=delimiter, outside=outside, raw=raw, strict=strict
    )
    typer.echo(tally.latex() if latex else tally.report(), nl=False)
    if tally.is_small:
        note(tally.describe_interval())
