"""Documents from plain text."""

from collections.abc import Iterator

from ..errors import InputError
from .records.parsing import OnBadRecord, refuse
from .sources import Source

LONG_TEXT = 100_000  # Characters after which a document ends at the next blank line.
LONGEST_TEXT = 1_000_000  # spaCy's `max_length`.


def read_plain(source: Source, on_bad: OnBadRecord = refuse) -> Iterator[str]:
    lines = _bounded_lines(source, on_bad)
    texts = (line.rstrip("\n") for line in lines) if source.options.lines else _pieces(lines)
    is_empty = True
    for text in filter(str.strip, texts):
        is_empty = False
        yield text
    if is_empty:
        raise InputError(f"{source.name}: empty")


def _bounded_lines(source: Source, on_bad: OnBadRecord) -> Iterator[str]:
    for number, line in enumerate(source.lines(), 1):
        if len(line) > LONGEST_TEXT:
            on_bad(InputError(f"{source.place(number)}: longer than {LONGEST_TEXT:,} characters"))
        else:
            yield line


def _pieces(lines: Iterator[str]) -> Iterator[str]:
    """Cut a long text after blank lines, or between any two lines where it has none."""
    piece: list[str] = []
    size = 0
    for line in lines:
        at_paragraph = size > LONG_TEXT and piece[-1].isspace() and not line.isspace()
        if at_paragraph or size + len(line) > LONGEST_TEXT:
            yield "".join(piece)
            piece, size = [], 0
        piece.append(line)
        size += len(line)
    yield "".join(piece)
