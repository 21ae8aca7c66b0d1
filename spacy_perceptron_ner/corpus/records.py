"""The records in JSON, JSON Lines and tables of texts, each with its place in the file."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from ..errors import InputError
from .sources import Source
from .tables import find_table

Record = dict[str, Any]

_WHITE_SPACE = re.compile(r"\s*")


def read_records(source: Source) -> Iterator[tuple[str, Record]]:
    is_empty = True
    for place, record in _table_rows(source) if source.format == "table" else _json_records(source):
        is_empty = False
        yield place, record
    if is_empty:
        raise InputError(f"{source.name}: empty")


def _json_records(source: Source) -> Iterator[tuple[str, Record]]:
    for line, value in _json_values(source):
        if isinstance(value, dict) and value.keys() == {"classes", "annotations"}:
            value = value["annotations"]
        if isinstance(value, list) and not _is_pair(value):
            for number, item in enumerate(value, 1):
                place = f"{source.place(line)}, record {number}"
                yield place, _as_record(item, place)
        else:
            yield source.place(line), _as_record(value, source.place(line))


def _json_values(source: Source) -> Iterator[tuple[int, Any]]:
    """Values one to a line are streamed. If the first takes several, the file is read whole."""
    lines = source.lines()
    is_first = True
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            values = list(_parse(line.rstrip("\n"), source, number))
        except InputError:
            if not is_first:
                raise
            values = list(_parse("".join(chain([line], lines)), source, number))
        is_first = False
        yield from values


def _parse(text: str, source: Source, first_line: int) -> Iterator[tuple[int, Any]]:
    decoder = json.JSONDecoder()
    line, start, end = first_line, 0, 0
    while (gap := _WHITE_SPACE.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = source.place(first_line + error.lineno - 1)
            raise InputError(f"{place}: not JSON ({error.msg}: column {error.colno})") from None
        except (RecursionError, ValueError):
            raise InputError(f"{source.place(line)}: too deep or too long a JSON value") from None
        yield line, value


def _is_pair(value: list) -> bool:
    return len(value) == 2 and isinstance(value[0], str) and isinstance(value[1], dict)


def _as_record(value: Any, place: str) -> Record:
    if isinstance(value, list) and _is_pair(value):
        return value[1] | {"text": value[0]}
    if not isinstance(value, dict):
        raise InputError(f"{place}: expected an object or [text, {{...}}], not {value!r:.40}")
    return value


def _table_rows(source: Source) -> Iterator[tuple[str, Record]]:
    table = find_table(source.sample)
    if table is None:
        raise InputError(f"{source.name}: found no column of texts headed 'text'")
    reader = csv.reader(source.lines(), delimiter=table.delimiter, strict=True)
    line = table.rows_to_skip + 1
    try:
        for row in islice(reader, table.rows_to_skip, None):
            if any(row[len(table.headings) :]):
                raise InputError(f"{source.place(line)}: has more cells than there are headings")
            if any(map(str.strip, row)):
                cells = zip(table.headings, row, strict=False)
                yield source.place(line), {name: _cell(name, cell) for name, cell in cells}
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{source.place(line)}: not a CSV row ({error})") from None


def _cell(heading: str, cell: str) -> Any:
    """Annotation tools write a row's spans as JSON, and nothing where there are none."""
    if heading != "text":
        with suppress(ValueError, RecursionError):
            return json.loads(cell.strip() or "[]")
    return cell
