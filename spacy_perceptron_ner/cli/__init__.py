"""The `perceptron-ner` command."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import typer

from ..errors import InputError
from . import (  # noqa: F401
    abbreviations,
    ablate,
    annotation,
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
    if isinstance(sys.stdout, io.TextIOWrapper):  # On Windows, a pipe would get a code page.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with _tidy_termination():
            sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:
        note(f"Error: {error.format_message()}")
        sys.exit(2)
    except (InputError, OSError) as error:
        note(f"Error: {error}")
        sys.exit(1)


@contextmanager
def _tidy_termination() -> Iterator[None]:
    """Have `kill`, or a closed terminal, unwind the stack as Ctrl+C does, which removes drafts."""

    def stop(number: int, _: object) -> None:
        if not isinstance(sys.exc_info()[1], SystemExit):  # A second signal must not cut that off.
            sys.exit(128 + number)

    with ExitStack() as restore:
        for number in signal.Signals:
            if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
                restore.callback(signal.signal, number, signal.signal(number, stop))
        yield
