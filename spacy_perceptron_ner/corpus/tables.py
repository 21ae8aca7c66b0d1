"""Spreadsheets with a whole text in each row, as opposed to a word."""

import csv
import io
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

_ROWS_EXAMINED = 30
_LONGEST_WORD_BYTES = 40  # For scripts that put no spaces between words.


class Table(NamedTuple):
    delimiter: str
    rows_to_skip: int
    headings: list[str]


def find_table(sample: str) -> Table | None:
    """Look for a column headed `text` in which most cells hold several words."""
    found = []
    for delimiter in ",;\t":
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(io.StringIO(sample, newline=None), delimiter=delimiter)
            rows.extend(islice(reader, _ROWS_EXAMINED))
        for number, row in enumerate(rows, 1):
            headings = ["text" if c.strip().lower() == "text" else c.strip() for c in row]
            if "text" in headings:
                if _holds_texts(rows[number:], headings.index("text")):
                    found.append(Table(delimiter, number, headings))
                break
    return min(found, key=lambda table: table.rows_to_skip, default=None)


def _holds_texts(rows: list[list[str]], column: int) -> bool:
    cells = [row[column].strip() for row in rows if len(row) > column and row[column].strip()]
    texts = [c for c in cells if len(c.split()) > 1 or len(c.encode()) > _LONGEST_WORD_BYTES]
    return 2 * len(texts) >= len(cells) > 0
