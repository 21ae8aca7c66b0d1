"""The Typer application that each command module adds itself to."""

from typing import Annotated

import typer

from .. import __version__

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Charset = Annotated[str, typer.Option(help="Character set of the input files.")]
Lang = Annotated[str, typer.Option(help="spaCy language code of the text.")]


def note(message: str) -> None:
    """Tell the user something that is not a result."""
    typer.echo(message, err=True)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Train and run fast named entity recognisers for spaCy."""
