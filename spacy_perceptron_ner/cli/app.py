"""The Typer application that each command module adds itself to."""

import re
from typing import Annotated

import typer

from .. import __version__

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Charset = Annotated[str, typer.Option(help="Character set of the input files.")]
Lang = Annotated[str, typer.Option(help="spaCy language code of the text.")]


_flags: dict[str, str] = {}  # Of the running command, by the name of the Python argument.


def note(message: str) -> None:
    """Tell the user something that is not a result."""
    typer.echo(with_flags(message), err=True)


def with_flags(message: str) -> str:
    """Show `tag_names` as --tag-names, if the running command has that option."""
    return re.sub(r"`(\w+)`", lambda name: _flags.get(name[1], name[0]), message)


def use_flags_of(context: typer.Context, name: str) -> None:
    """An option answers to its parameter's name and to its own."""
    _flags.clear()
    for parameter in context.find_root().command.commands[name].params:  # type: ignore[attr-defined]
        for flag in parameter.opts:
            if flag.startswith("--"):
                _flags[parameter.name] = _flags[flag[2:].replace("-", "_")] = flag


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Train and run fast named entity recognisers for spaCy."""
    use_flags_of(context, str(context.invoked_subcommand))
