"""The options that every command which reads a corpus has in common."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from ..corpus.options import DEFAULTS, Alignment, Format, Offsets, ReadOptions
from .app import Charset


def _option(text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="Reading")


_OPTIONS = {
    "charset": Charset,
    "format": Annotated[Format | None, _option("Format of the input, if it is not recognised.")],
    "word_column": Annotated[
        str | None, _option("Column of words or texts: a heading or key, or from 1.")
    ],
    "tag_column": Annotated[
        str | None, _option("Column of tags or spans: a heading or key, or from 1.")
    ],
    "lines": Annotated[bool, _option("Each line of plain text is a document.", "--lines")],
    "alignment": Annotated[
        Alignment,
        _option("A span that cuts through a token is left unknown (strict), or made to fit."),
    ],
    "offsets": Annotated[Offsets | None, _option("What offsets count, if the file cannot tell.")],
    "tag_names": Annotated[
        str | None, _option("Names of numbered tags or labels: O,B-PER,... from 0 on, or 7=PER,...")
    ],
    "spans_key": Annotated[
        str | None, _option("Span group that holds all entities, nested ones included.")
    ],
}


def with_read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Under `@app.command()`, turn a parameter `reading: ReadOptions` into its options."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        reading = ReadOptions(**{name: arguments.pop(name) for name in _OPTIONS})
        command(reading=reading, **arguments)

    signature = inspect.signature(command, eval_str=True)
    parameters = [p for p in signature.parameters.values() if p.name != "reading"] + [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=getattr(DEFAULTS, name), annotation=kind
        )
        for name, kind in _OPTIONS.items()
    ]
    wrapper.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapper
