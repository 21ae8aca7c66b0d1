"""Lists of names: one to a line, or as the patterns of spaCy's `entity_ruler`."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from ..errors import InputError
from .places import Place
from .records.parsing import read_records
from .sources import Source, open_sources, suffix_of

_WORD_KEYS = {"LOWER", "NORM", "ORTH", "TEXT"}

_HEADING = re.compile(r"(?i)([a-z]+[ _])?(name|term|pattern|entity|text)s?")
_TITLE_LINES = 4

_NO_TABS = re.compile(r"[^\t]*")
# Spreadsheets put quotes around some cells, and empty cells after them.
_QUOTED = r'"((?:[^"]|"")*)"'
_ONE_CELL = {
    ".csv": re.compile(rf"(?:{_QUOTED}|([^,;\t]*))[,;]*"),
    ".tsv": re.compile(rf"{_QUOTED}|[^\t]*"),
}


def read_names(path: str | Path) -> Iterator[tuple[Place, str, str]]:
    """Each name's place, list and text. A text file is one list, named after the file."""
    for source in open_sources(path):
        source.charset_remedy = "save the list as UTF-8"
        is_empty = True
        is_json = suffix_of(Path(source.name)) not in _ONE_CELL and source.format == "json"
        for entry in _patterns(source) if is_json else _lines(source):
            is_empty = False
            yield entry
        if is_empty:
            raise InputError(f"{source.name}: empty, or without any names")


def _patterns(source: Source) -> Iterator[tuple[Place, str, str]]:
    for place, record in read_records(source):
        if not isinstance(record.get("label"), str):
            raise InputError(f"{place}: a pattern needs a label")
        yield place, record["label"], _text_of(record.get("pattern"), place)


def _lines(source: Source) -> Iterator[tuple[Place, str, str]]:
    """A second column would become part of each name, which would then never match."""
    path = Path(source.name)
    label, one_cell = path.name.partition(".")[0], _ONE_CELL.get(suffix_of(path), _NO_TABS)
    lines = source.lines()
    head = list(islice(lines, 3 * _TITLE_LINES))
    skipped = 0 if one_cell is _NO_TABS else _rows_above_names(head)
    for number, line in enumerate(chain(head[skipped:], lines), skipped + 1):
        cell = one_cell.fullmatch(line.strip())
        if not cell:
            raise InputError(
                f"{source.place(number)}: has several columns; "
                "give one name to a line, or entity_ruler patterns"
            )
        if name := cell[cell.lastindex or 0].replace('""', '"').strip():
            yield source.place(number), label, name


def _rows_above_names(head: list[str]) -> int:
    """A spreadsheet may open with a heading, or with a title and an empty row."""
    cells = [line.strip(',;" \t\n') for line in head]
    for number, cell in enumerate(cells[:_TITLE_LINES], 1):
        if _HEADING.fullmatch(cell) and (number == 1 or cells[number - 2][:1] in ("", "#")):
            return number
    groups = [list(group) for is_filled, group in groupby(cells, bool) if is_filled]
    is_titled = len(groups) > 1 and len(groups[0]) == 1 < len(groups[1])
    return cells.index(groups[0][0]) + 1 if is_titled else 0


def _text_of(pattern: Any, place: Place) -> str:
    if isinstance(pattern, str):
        return pattern
    if isinstance(pattern, list) and pattern and all(map(_is_plain_word, pattern)):
        return " ".join(word for token in pattern for word in token.values())
    raise InputError(f"{place}: a pattern must be a phrase, or tokens that each give one word")


def _is_plain_word(token: Any) -> bool:
    return (
        isinstance(token, dict)
        and len(token) == 1
        and all(key.upper() in _WORD_KEYS and isinstance(word, str) for key, word in token.items())
    )
