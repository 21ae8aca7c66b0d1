"""The records in JSON, JSON Lines and tables of texts, each with its place in the file."""

import ast
import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import Any

from ...errors import InputError
from ..places import Place
from ..sources import Source
from .tables import find_table
from .verbatim import VerbatimObject, verbatim

Record = dict[str, Any]
OnBadRecord = Callable[[InputError], None]

_DECODER = json.JSONDecoder()
_WHITE_SPACE = re.compile(r"\s*")
_BEFORE_ITEM = re.compile(r"\s*[\[,]\s*")
_OPENING_LINES = 3  # Not counting blank ones.


class TokenRecord(dict[str, Any]):
    """A record of words from a format that also gives their sentences or parts of speech."""

    def __init__(
        self, words: list[str], sentence_starts: Sequence[int] = (), pos: list[str] | None = None
    ) -> None:
        super().__init__(tokens=words)
        self.sentence_starts = list(sentence_starts)
        self.pos = pos


def refuse(error: InputError) -> None:
    raise error


def read_records(
    source: Source, on_bad: OnBadRecord = refuse, *, as_written: bool = False
) -> Iterator[tuple[Place, Record]]:
    """If `on_bad` returns, reading goes on with the next record.

    `as_written` is for records that go out again: cells stay strings, and objects keep their text.
    """
    if source.format == "table":
        records = _table_rows(source, on_bad, parse_cells=not as_written)
    else:
        records = _json_records(source, on_bad, as_written)
    is_empty, key = True, source.options.word_column
    for place, value in records:
        is_empty = False
        if isinstance(value, dict):
            yield place, _with_text_from(key, value) if isinstance(key, str) else value
        elif _is_pair(value):
            value[1]["text"] = value[0]
            yield place, value[1]
        else:
            on_bad(InputError(f"{place}: expected an object or [text, {{...}}], not {value!r:.40}"))
    if is_empty:
        raise InputError(f"{source.name}: empty, or without any records")


def _with_text_from(key: str, record: Record) -> Record:
    """As in a table, the chosen field is the "text", and one of that name makes way."""
    if key not in record:
        return record
    if isinstance(record[key], list):
        record["tokens"] = record[key]
    elif key != "text":
        if "text" in record:
            record["other_text"] = record["text"]
        record["text"] = record[key]
    return record


def _json_records(
    source: Source, on_bad: OnBadRecord, as_written: bool
) -> Iterator[tuple[Place, Any]]:
    """Values one to a line are streamed. If the first takes several, the file is read whole."""
    lines = source.lines()
    opening = list(_opening(lines))
    if _takes_several_lines("".join(opening).strip()):
        yield from _parse("".join(chain(opening, lines)), source, 1, as_written)
        return
    for number, line in enumerate(chain(opening, lines), 1):
        text = line.rstrip("\n")
        if record := _lone_record(text):
            yield source.place(number), VerbatimObject(record, text) if as_written else record
            continue
        try:
            yield from _parse(text, source, number, as_written)
        except InputError as error:
            on_bad(error)


def _lone_record(line: str) -> Record | None:
    """The usual line, which is one record and nothing else, read at half of `_parse`'s cost."""
    try:
        value, end = _DECODER.raw_decode(line) if line[:1] == "{" else ({}, 0)
    except (RecursionError, ValueError):
        return None
    return value if end == len(line) and "classes" not in value else None


def _opening(lines: Iterator[str]) -> Iterator[str]:
    filled = 0
    while filled < _OPENING_LINES and (line := next(lines, "")):
        filled += not line.isspace()
        yield line
        if filled == 1 and _lone_record(line.strip()):  # A pipe's next line may be slow to come.
            return


def _takes_several_lines(opening: str) -> bool:
    """Tell a value that goes on in the next lines from a damaged first record."""
    first_line = opening.partition("\n")[0]
    try:
        return _DECODER.raw_decode(opening)[1] > len(first_line)
    except json.JSONDecodeError as error:
        return error.pos == len(opening) > len(first_line) or first_line.strip() in ("[", "{")
    except (RecursionError, ValueError):
        return False


def _parse(
    text: str, source: Source, first_line: int, as_written: bool
) -> Iterator[tuple[Place, Any]]:
    line, start, end = first_line, 0, 0
    while (gap := _WHITE_SPACE.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
            if as_written:
                value = verbatim(value, text[start:end])
        except json.JSONDecodeError as error:
            place = source.place(first_line + error.lineno - 1)
            raise InputError(f"{place}: not JSON ({error.msg}: column {error.colno})") from None
        except (RecursionError, ValueError):
            raise InputError(f"{source.place(line)}: too deep or too long a JSON value") from None
        lines: Iterator[int] = repeat(line)
        if isinstance(value, dict) and value.keys() == {"classes", "annotations"}:
            value = value["annotations"]
        elif isinstance(value, list) and text.find("\n", start, end) >= 0:
            lines = _lines_of_items(text, start, line)
        if isinstance(value, list) and not _is_pair(value):
            for number, item in enumerate(value, 1):
                yield Place(source.name, next(lines), number), item
        else:
            yield source.place(line), value


def _lines_of_items(text: str, start: int, line: int) -> Iterator[int]:
    """The line on which each item begins, in a sound array that begins at `start` on `line`."""
    end = start
    while gap := _BEFORE_ITEM.match(text, end):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        yield line
        end = _DECODER.raw_decode(text, start)[1]


def _is_pair(value: Any) -> bool:
    match value:
        case [str(), dict()]:
            return True
    return False


def _table_rows(
    source: Source, on_bad: OnBadRecord, parse_cells: bool
) -> Iterator[tuple[Place, Any]]:
    table = find_table(source.sample, source.options.word_column)
    if table is None:
        raise InputError(
            f"{source.name}: found no column of texts headed 'text' or as `word_column`"
        )
    reader = csv.reader(source.lines(), delimiter=table.delimiter, strict=True)
    line = table.rows_to_skip + 1
    try:
        for row in islice(reader, table.rows_to_skip, None):
            if any(row[len(table.headings) :]):
                on_bad(InputError(f"{source.place(line)}: has more cells than there are headings"))
            elif any(map(str.strip, row)):
                record = dict(zip(table.headings, row, strict=False))
                if parse_cells:
                    record = {key_of(name): _cell(name, cell) for name, cell in record.items()}
                yield source.place(line), record
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{source.place(line)}: not a CSV row ({error})") from None


def key_of(heading: str) -> str:
    return "_".join(heading.lower().split())


def _cell(heading: str, cell: str) -> Any:
    """Annotation tools write a row's spans as JSON, and nothing where there are none."""
    if heading != "text":
        with suppress(ValueError, RecursionError):
            return json.loads(cell.strip() or "[]")
        if cell.startswith(("[(", "[[", "[{", "{'")):  # As pandas writes Python's own lists.
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return json.loads(json.dumps(ast.literal_eval(cell)))
    return cell
