"""WebAnno TSV 3, which INCEpTION exports, as its user guide specifies it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...errors import InputError
from ..places import Place
from ..sources import Source
from .marks import Mark
from .parsing import Record

_ROW = re.compile(r"(\d+)-\d+(\.\d+)?\t(\d{1,18})-(\d{1,18})\t([^\t\n]*)(.*)")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_ID = re.compile(r"(.*?)(?:\[(\d+)\])?")
_ESCAPE = re.compile(r"\\(->|[][\\|_;*tnr])")
_BUILT_IN = "de.tudarmstadt.ukp."
_NAMED_ENTITY = "NamedEntity"


class _Column(NamedTuple):
    """A feature of a span layer. A layer without features has one column all the same."""

    layer: str
    feature: str


class _Row(NamedTuple):
    """A token or a part of one, in code points of the text that the tokens make."""

    start: int
    end: int
    cells: list[str]


def webanno_records(source: Source) -> Iterator[tuple[Place, Record]]:
    """One document. Its text is the tokens, with a space wherever the original had a gap."""
    columns: list[_Column] = []
    rows: list[_Row] = []
    tokens: list[Record] = []
    lines: list[int] = []
    pieces: list[str] = []
    sentence, token_start, token_end, length = None, 0, 0, 0
    for number, line in enumerate(source.lines(), 1):
        if line.startswith("#T_SP="):
            layer, *features = line.strip().removeprefix("#T_SP=").split("|")
            columns += [_Column(layer, feature) for feature in features or [""]]
        if line[0] == "#" or line.isspace():
            continue
        row = _ROW.match(line)
        if row and not row[5]:  # A span of no width.
            continue
        if not row or (row[2] and not tokens):
            raise InputError(f"{source.place(number)}: not a row of WebAnno TSV 3: {line!r:.60}")
        word, cells = _unescaped(row[5]), [cell.strip() for cell in row[6].rstrip().split("\t")[1:]]
        if len(cells) < len(columns):
            raise InputError(f"{source.place(number)}: has fewer cells than the header declares")
        if row[2]:  # A part of the last token. Offsets count UTF-16 units.
            before = tokens[-1]["text"].encode("utf-16-le")[: 2 * (int(row[3]) - token_start)]
            start = tokens[-1]["start"] + len(before.decode("utf-16-le", "ignore"))
        else:
            gap = " " if tokens and int(row[3]) != token_end else ""
            start, token_start, token_end = length + len(gap), int(row[3]), int(row[4])
            length = start + len(word)
            pieces += gap, word
            is_first, sentence = row[1] != sentence, row[1]
            tokens.append({"text": word, "start": start, "end": length, "is_sent_start": is_first})
            lines.append(number)
        rows.append(_Row(start, start + len(word), cells))
    if not tokens:
        raise InputError(f"{source.name}: empty, or without any words")
    marks = [m for i, name in _entity_columns(source, columns, rows) for m in _marks(rows, i, name)]
    breaks = [
        token["start"]
        for token, above, line in zip(tokens[1:], lines, lines[1:], strict=False)
        for _ in range(line - above)
    ]
    place = Place(source.name, lines[0], breaks=breaks)
    yield place, {"text": "".join(pieces), "tokens": tokens, "spans": marks}


def _entity_columns(
    source: Source, columns: list[_Column], rows: list[_Row]
) -> list[tuple[int, str | None]]:
    """Each column to read, with the label of its spans if the layer has no features."""
    if not columns:  # Rows that were cut out of a file, or one with no span layer.
        columns = [_Column("", str(i + 4)) for i in range(min(len(r.cells) for r in rows))]
    names = {
        i: (layer.rpartition(".")[2], feature)
        for i, (layer, feature) in enumerate(columns)
        if not layer.startswith(_BUILT_IN) or layer.endswith(_NAMED_ENTITY)
        if feature != "identifier" and not feature.startswith("ROLE_") and "." not in feature
    }
    spelled = {i: ".".join(filter(None, name)) for i, name in names.items()}
    if (choice := source.options.tag_column) is not None:
        chosen = [i for i in names if str(choice) in (*names[i], spelled[i], str(i + 4))]
    else:
        used = [i for i in names if any(row.cells[i] != "_" for row in rows)]
        labelled = [i for i in used if any(m.label for m in _marks(rows, i, None))]
        chosen = [i for i in used if names[i][0] == _NAMED_ENTITY] or labelled or used
        if not chosen:
            return []
    if len(chosen) == 1 or (chosen and not any(names[i][1] for i in chosen)):
        return [(i, None if names[i][1] else names[i][0]) for i in chosen]
    raise InputError(
        f"{source.name}: give the feature that holds the labels as `tag_column`, "
        f"one of {', '.join(spelled.values())}"
    )


def _marks(rows: list[_Row], column: int, name: str | None) -> list[Mark]:
    """`PER[1]|LOC[2]` is two stacked spans. The number joins the rows of one span."""
    marks: dict[object, Mark] = {}
    for number, (start, end, cells) in enumerate(rows):
        for depth, value in enumerate(_STACKED.findall(cells[column])):
            if value != "_" and (parts := _ID.fullmatch(value)):
                key = parts[2] or (number, depth)
                edges = (start, end, *(marks[key].edges if key in marks else ()))
                label = name if parts[1] in ("*", "") else _unescaped(parts[1])
                marks[key] = Mark((min(edges), max(edges)), label)
    return list(marks.values())


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda m: {"t": "\t", "n": "\n", "r": "\r"}.get(m[1], m[1]), text)
