"""Spreadsheets with a whole text in each row, as opposed to a word."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

_ROWS_EXAMINED = 30
_LONGEST_WORD_BYTES = 40  # For scripts that put no spaces between words.


class Table(NamedTuple):
    delimiter: str
    rows_to_skip: int
    headings: list[str]


def find_table(sample: str, column: int | str | None = None) -> Table | None:
    """Look for a column headed `column`, or else `text`, in which most cells hold several words."""
    wanted, found = column.lower() if isinstance(column, str) else "text", []
    names = {"text": "other_text", wanted: "text"}
    for delimiter, rows in _readings(sample):
        for number, row in enumerate(rows, 1):
            headings = [names.get(cell.strip().lower(), cell.strip()) for cell in row]
            if "text" in headings:
                is_bare = len(headings) > 1 and not any(map(any, rows[number:]))
                if is_bare or _holds_texts(rows[number:], headings.index("text")):
                    found.append(Table(delimiter, number, headings))
                break
    return min(found, key=lambda table: table.rows_to_skip, default=None)


def has_texts(sample: str) -> bool:
    """Whether some column holds several words in most cells, whatever the delimiter is."""
    return all(
        any(_holds_texts(rows, column) for column in range(max(map(len, rows), default=0)))
        for _, rows in _readings(sample)
    )


def _readings(sample: str) -> Iterator[tuple[str, list[list[str]]]]:
    for delimiter in ",;\t":
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(sample, newline=None), delimiter=delimiter)
            rows.extend(islice(reader, _ROWS_EXAMINED))
        yield delimiter, rows


def _holds_texts(rows: list[list[str]], column: int) -> bool:
    cells = [row[column].strip() for row in rows if len(row) > column and row[column].strip()]
    texts = [c for c in cells if len(c.split()) > 1 or len(c.encode()) > _LONGEST_WORD_BYTES]
    return 2 * len(texts) >= len(cells) > 0
