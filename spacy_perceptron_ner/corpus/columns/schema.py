"""Working out, from the first lines of a column file, which column holds what."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from ...errors import InputError
from ..options import DEFAULTS, ReadOptions
from ..tags import O_TAG, UNKNOWN, UNKNOWN_TAGS, Notation
from .cells import Separator, possible_separators, usual_width

DOCSTART = "-DOCSTART-"
NEWDOC = re.compile(r"#\s*newdoc(\s*$|\s+id\b)")
METADATA = re.compile(rf"{NEWDOC.pattern}|# newpar\b|# [\w.:-]+( id)? ?=")

_HEADINGS = {
    "word": re.compile(r"(word|token|form|text|char(acter)?)s?"),
    "tag": re.compile(r"(ner?|entity|bio|iob2?|gold)|(ner?|entity|bio|iob2?|gold)?(tag|label)s?"),
    "pos": re.compile(r"[ux]?pos(tags?)?"),
    "chunk": re.compile(r"chunk(tag)?s?"),
    "sentence": re.compile(r"sent(ence)?(id|idx|index|no|nr|num|number)?"),
    "document": re.compile(r"doc(ument)?(id|idx|index|no|nr|num|number)?"),
}
_TITLE_LINES = 10
_TAG = re.compile(r"O$|[BIUS]-")
_NUMBERING = re.compile(r"(?i)(s|sent|sentence)?[:_ -]*\d+([-.]\d+)?|")
_PHRASE_TYPES = {"NP", "VP", "PP"}
_CONLLU_WIDTH, _FORM, _UPOS, _XPOS = 10, 1, 3, 4


@dataclass
class Schema:
    """Columns count from 0, and lines from 1. None is a column that the file lacks."""

    separator: Separator
    width: int
    word: int = 0
    tag: int | None = None
    pos: int | None = None
    chunk: int | None = None
    sentence: int | None = None
    document: int | None = None
    tag_candidates: list[int] = field(default_factory=list)
    notation: Notation = field(default_factory=Notation)
    header_line: int = 0
    is_conllu: bool = False

    def is_comment(self, line: str, cells: list[str]) -> bool:
        """Whether a line that begins with # is something other than a word and its tag."""
        if METADATA.match(line) or len(cells) != self.width:
            return True
        return " " in line and self.tag is not None and not self.notation.reads(cells[self.tag])


def find_schema(head: Sequence[str], options: ReadOptions) -> Schema:
    """Of the ways to split these lines, take the first that gives a column of tags."""
    lines = _data_lines(head)
    separators = list(possible_separators(lines)) if lines else []
    first = None
    for separator in separators:
        schema = _schema(head, lines, separator, options)
        if schema.tag is not None or schema.is_conllu:
            return schema
        first = first or schema
    if lines and not first and options.word_column is not None:
        _chosen_column("`word_column`", str(options.word_column), [], 1)
    return first or Schema(Separator("\t"), width=1)


def looks_like_columns(head: Sequence[str]) -> bool:
    """Tell a column file from prose, in which a word here and there may resemble a tag."""
    schema = find_schema(head, DEFAULTS)
    if schema.is_conllu or any(line.startswith(DOCSTART) for line in head):
        return True
    if schema.tag is None:
        return False
    rows = [schema.separator.split(line) for line in _data_lines(head[schema.header_line :])]
    cells = [row[schema.tag] for row in rows if len(row) == schema.width]
    tags = [cell for cell in cells if schema.notation.reads(cell) and not cell.islower()]
    is_telling = len(tags) > 1 or any(len(tag) > 1 and tag.isupper() for tag in tags)
    return schema.separator.character == "\t" or (is_telling and 2 * len(tags) >= len(rows))


def _data_lines(head: Sequence[str]) -> list[str]:
    """The lines that are surely rows, or failing those the ones that may be."""
    lines = [line for line in head if not (line.isspace() or DOCSTART in line)]
    lines = [line for line in lines if line[0] != "#" or not METADATA.match(line)]
    return [line for line in lines if line[0] != "#" or "\t" in line] or lines


def _schema(
    head: Sequence[str], lines: list[str], separator: Separator, options: ReadOptions
) -> Schema:
    header_line, header = _find_header(head, separator)
    above = set(head[:header_line])
    rows = [row for line in lines if line not in above and any(row := separator.split(line))]
    width = len(header) or usual_width(rows or [[""]])
    rows = [row[:width] for row in rows if len(row) >= width and not any(row[width:])]
    columns = [Counter(column) for column in zip(*rows, strict=True)] or [Counter()] * width

    schema = Schema(separator, width, header_line=header_line)
    named = _named_columns(header)
    for role, choice in ("word", options.word_column), ("tag", options.tag_column):
        if choice is not None:
            named[role] = _chosen_column(f"`{role}_column`", str(choice), header, width)
    if width >= _CONLLU_WIDTH and not header and _is_numbering(columns[0]):
        schema.is_conllu = all(pos.isupper() or pos == "_" for pos in columns[_UPOS])
    if schema.is_conllu:
        named = {"word": _FORM, "pos": _XPOS if set(columns[_XPOS]) - {"_"} else _UPOS} | named
    _assign_columns(schema, columns, named)
    if schema.sentence is None and not any(map(str.isspace, head[:-1])):
        schema.sentence = _sentence_column(rows, columns, schema.word)
    return schema


def _assign_columns(schema: Schema, columns: list[Counter[str]], named: dict[str, int]) -> None:
    """Give each role the column named for it, or else the one whose values look the part."""
    free = [i for i in range(schema.width) if i not in named.values()]
    tagged = tag_columns(columns, [i for i in free if not schema.is_conllu or i >= _CONLLU_WIDTH])
    if "tag" not in named and schema.width > 1:
        schema.tag_candidates = tagged
    schema.tag = named.get("tag", max(schema.tag_candidates, default=None))
    if schema.tag is not None:
        schema.notation = Notation.of(columns[schema.tag])
    free = [i for i in free if i != schema.tag]
    schema.word = named.get("word", _word_column(columns, free))
    end = schema.tag if schema.tag and schema.tag > schema.word else schema.width
    after_word = [i for i in free if schema.word < i < end and i not in tagged]
    schema.pos = named.get("pos", next((i for i in after_word if _is_pos(columns[i])), None))
    schema.chunk = named.get("chunk", next((i for i in tagged if _is_chunks(columns[i])), None))
    schema.sentence, schema.document = named.get("sentence"), named.get("document")


def tag_columns(columns: Sequence[Counter[str]], among: Sequence[int]) -> list[int]:
    """The columns that are mostly tags with prefixes, or failing that hold bare labels."""
    found = [i for i in among if _has_prefixed_tags(columns[i])]
    found = found or [i for i in among if 10 * columns[i][O_TAG] > columns[i].total()]
    last = len(columns) - 1
    is_yet_to_be_tagged = found in ([], [0]) and last in among and set(columns[last]) == {UNKNOWN}
    return [last] if is_yet_to_be_tagged else found


def _has_prefixed_tags(values: Counter[str]) -> bool:
    notation = Notation.of(values)
    half = sum(n for value, n in values.items() if value and value not in UNKNOWN_TAGS) / 2
    if not notation.has_prefixes or not (notation.has_labels or {O_TAG, "B"} & values.keys()):
        return values[O_TAG] > half
    return (
        values[O_TAG] + sum(n for v, n in values.items() if notation.reads(v) and notation[v])
        > half
    )


def _is_numbering(values: Counter[str]) -> bool:
    return all(map(_NUMBERING.fullmatch, values))


def _is_pos(values: Counter[str]) -> bool:
    return 2 * sum(n for value, n in values.items() if value[:1].isupper()) >= values.total() > 0


def _is_chunks(values: Counter[str]) -> bool:
    return any(value[2:] in _PHRASE_TYPES for value in values)


def _word_column(columns: list[Counter[str]], free: list[int]) -> int:
    """The first column that is neither a numbering nor far less varied than another."""
    candidates = [i for i in free if not _is_numbering(columns[i])] or free
    variety = max((len(columns[i]) for i in candidates), default=0)
    return next((i for i in candidates if 2 * len(columns[i]) >= variety), 0)


def _sentence_column(rows: list[list[str]], columns: list[Counter[str]], word: int) -> int | None:
    """The last numbering before the words that stays the same from one row to the next."""
    for i in reversed(range(word)):
        stays = any(row[i] in ("", above[i]) for above, row in pairwise(rows))
        if stays and _is_numbering(columns[i]):
            return i
    return None


def _find_header(head: Sequence[str], separator: Separator) -> tuple[int, list[str]]:
    """The line number and cells of a row of headings above the first tag, or 0 and nothing."""
    rows = map(separator.split, head[:_TITLE_LINES])
    for number, row in enumerate(takewhile(lambda row: not any(map(_TAG.match, row)), rows), 1):
        named = _named_columns(row)
        if "word" in named and len(named) > 1 and not head[number - 1].startswith("# "):
            return number, row
    return 0, []


def _named_columns(header: list[str]) -> dict[str, int]:
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in header]
    return {
        role: i
        for role, heading in _HEADINGS.items()
        for i, name in enumerate(names)
        if heading.fullmatch(name)
    }


def _chosen_column(option: str, choice: str, header: list[str], width: int) -> int:
    if choice in header:
        return header.index(choice)
    if re.fullmatch(r"-?[1-9]\d*", choice) and abs(number := int(choice)) <= width:
        return number - 1 if number > 0 else width + number
    names = f", or one of {', '.join(header)}" if header else ""
    raise InputError(f"{option} is {choice!r}, but must be from 1 to {width}{names}")
