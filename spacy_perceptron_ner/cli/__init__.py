"""The `perceptron-ner` command."""

import sys

import typer

from ..errors import InputError
from . import (  # noqa: F401
    abbreviations,
    ablate,
    bootstrap,
    convert,
    distill,
    evaluate,
    explain,
    lexicon,
    project,
    prune,
    score,
    tag,
    train,
    train_tagger,
)
from .app import app, note


def main() -> None:
    """Run a command. A mistake that the user can mend is one line, not a traceback."""
    try:
        sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:
        note(f"Error: {error.format_message()}")
        sys.exit(2)
    except (InputError, OSError) as error:
        note(f"Error: {error}")
        sys.exit(1)
