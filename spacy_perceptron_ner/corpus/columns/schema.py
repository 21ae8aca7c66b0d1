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
from .conllu import ConlluFields, declared_columns, find_fields
from .layers import find_layers

DOCSTART = "-DOCSTART-"
NEWDOC = re.compile(r"#\s*newdoc(\s*$|\s+id\b)")
METADATA = re.compile(rf"{NEWDOC.pattern}|# newpar\b|# [\w.:-]+( id)? ?=")

_ENTITY, _DEPTH = "(ner?|entity|bio|iob2?|gold)", r"(\d|outer|inner|nested)"
_HEADINGS = {
    "word": re.compile(r"(word|token|form|text|char(acter)?)s?"),
    "tag": re.compile(rf"{_DEPTH}?({_ENTITY}|{_ENTITY}?(tag|label)s?){_DEPTH}?"),
    "pos": re.compile(r"[ux]?pos(tags?)?"),
    "chunk": re.compile(r"chunk(tag)?s?"),
    "sentence": re.compile(r"sent(ence)?(id|idx|index|no|nr|num|number)?"),
    "document": re.compile(r"doc(ument)?(id|idx|index|no|nr|num|number)?"),
}
_TITLE_LINES = 10
_TAG = re.compile(r"O$|[BIUS]-")
_SURE_TAG = re.compile(r"[BI][-_].|[^a-z]{2,}$")
_POSITION = re.compile(r"-?[1-9]\d*")
_NUMBERING = re.compile(r"(?i)(s|sent|sentence)?[:_ -]*\d+([-.]\d+)?|")
_PHRASE_TYPES = {"NP", "VP", "PP", "NC", "VC", "PC"}  # As English and German CoNLL have them.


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
    # The columns of tags that are read: `tag` alone, or with those that nest in or around it.
    layers: list[int] = field(default_factory=list)
    conllu: ConlluFields | None = None

    def is_comment(self, line: str, cells: list[str]) -> bool:
        """Whether a line that begins with # is something other than a word and its tag."""
        if METADATA.match(line) or len(cells) != self.width or (self.word and cells[0] == "#"):
            return True
        return " " in line and self.tag is not None and not self.notation.reads(cells[self.tag])


def find_schema(head: Sequence[str], options: ReadOptions) -> Schema:
    """Of the ways to split these lines, take the first that gives a column of tags."""
    lines = _data_lines(head)
    separators = list(possible_separators(lines)) if lines else []
    first = None
    for separator in separators:
        schema = _schema(head, lines, separator, options)
        if schema.tag is not None or schema.conllu:
            return schema
        first = first or schema
    if lines and not first and options.word_column is not None:
        _chosen_column("`word_column`", str(options.word_column), [], 1)
    return first or Schema(Separator("\t"), width=1)


def looks_like_columns(head: Sequence[str]) -> bool:
    """Tell a column file from prose, in which a word here and there may resemble a tag."""
    schema = find_schema(head, DEFAULTS)
    if schema.conllu or any(line.startswith(DOCSTART) for line in head):
        return True
    if schema.tag is None:
        return False
    rows = [schema.separator.split(line) for line in _data_lines(head[schema.header_line :])]
    even = [row for row in rows if len(row) == schema.width]
    cells = [row[column] for row in even for column in schema.layers]
    tags = [cell for cell in cells if schema.notation.reads(cell) and not cell.islower()]
    if O_TAG not in cells and not any(_SURE_TAG.match(tag) for tag in tags):
        return False
    if schema.separator.character == "\t":
        return True
    is_telling = len(tags) > 1 or any(len(tag) > 1 and tag.isupper() for tag in tags)
    # Tags without labels are single letters, in which lines of prose may end as well.
    is_prose = all(len(tag) == 1 for tag in tags) and 2 * sum(map(_is_phrase, even)) > len(even)
    return is_telling and not is_prose and 2 * len(tags) >= len(rows)


def _is_phrase(row: list[str]) -> bool:
    """A row may have a word and its lemma, but its other cells are codes."""
    return sum(cell.isalpha() and not cell.isupper() for cell in row) > 2


def _data_lines(head: Sequence[str]) -> list[str]:
    """The lines that are surely rows, or failing those the ones that may be."""
    lines = [line for line in head if not (line.isspace() or DOCSTART in line)]
    lines = [line for line in lines if line[0] != "#" or not METADATA.match(line)]
    plain = [line for line in lines if line[0] != "#"]
    if plain and all(line[0].isdigit() for line in plain):  # Where rows are numbered, # is no word.
        return plain
    return [line for line in lines if line[0] != "#" or "\t" in line] or lines


def _schema(
    head: Sequence[str], lines: list[str], separator: Separator, options: ReadOptions
) -> Schema:
    header_line, header = _find_header(head, separator, options)
    above = set(head[:header_line])
    rows = [row for line in lines if line not in above and any(row := separator.split(line))]
    header = header or declared_columns(head)
    width = len(header) or usual_width(rows or [[""]])
    rows = [row[:width] for row in rows if len(row) >= width and not any(row[width:])]
    columns = [Counter(column) for column in zip(*rows, strict=True)] or [Counter()] * width

    schema = Schema(separator, width, header_line=header_line)
    schema.conllu = None if header_line else find_fields(header, columns)
    named = schema.conllu.roles if schema.conllu else _named_columns(header)
    tag_headings = [i for i, cell in enumerate(header) if "tag" in _named_columns([cell])]
    if len(tag_columns(columns, tag_headings)) > 1 and not schema.conllu:
        del named["tag"]  # Their values tell whether they are layers.
    for role, choice in ("word", options.word_column), ("tag", options.tag_column):
        if choice is not None:
            named[role] = _chosen_column(f"`{role}_column`", str(choice), header, width)
    if options.tag_names and "tag" not in named and width > 1 and _is_digits(columns[-1]):
        named["tag"] = width - 1
    _assign_columns(schema, columns, named)
    if schema.tag is not None:
        _assign_layers(schema, rows, columns, tag_headings or range(width))
        schema.notation = _notation([columns[i] for i in schema.layers], options)
    if schema.sentence is None and not any(map(str.isspace, head[:-1])):
        schema.sentence = _sentence_column(rows, columns, schema.word)
    return schema


def _assign_columns(schema: Schema, columns: list[Counter[str]], named: dict[str, int]) -> None:
    """Give each role the column named for it, or else the one whose values look the part."""
    free = [i for i in range(schema.width) if i not in named.values()]
    tagged = tag_columns(
        columns, [i for i in free if not schema.conllu or i in schema.conllu.extra]
    )
    if "tag" not in named and schema.width > 1:
        schema.tag_candidates = tagged
    schema.tag = named.get("tag", max(schema.tag_candidates, default=None))
    free = [i for i in free if i != schema.tag]
    schema.word = named.get("word", _word_column(columns, free))
    end = schema.tag if schema.tag and schema.tag > schema.word else schema.width
    after_word = [i for i in free if schema.word < i < end and i not in tagged]
    schema.pos = named.get("pos", next((i for i in after_word if _is_pos(columns[i])), None))
    schema.chunk = named.get("chunk", next((i for i in tagged if is_chunks(columns[i])), None))
    schema.sentence, schema.document = named.get("sentence"), named.get("document")


def _assign_layers(
    schema: Schema, rows: list[list[str]], columns: list[Counter[str]], among: Sequence[int]
) -> None:
    rivals = [i for i in schema.tag_candidates if i in among and i != schema.word]
    last = max(rivals, default=schema.tag or 0)
    schema.layers = find_layers(rows, [i for i in rivals if i == last or not is_chunks(columns[i])])
    schema.layers = schema.layers or [last]
    schema.tag = min(schema.layers, key=lambda i: columns[i][O_TAG])


def _notation(layers: list[Counter[str]], options: ReadOptions) -> Notation:
    if all(map(_is_digits, layers)):
        return Notation.of_numbered(options.numbered_tags)
    return Notation.of(tag for layer in layers for tag in layer)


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


def _is_digits(values: Counter[str]) -> bool:
    return all(value.isdecimal() or value in UNKNOWN_TAGS for value in values)


def _is_pos(values: Counter[str]) -> bool:
    return 2 * sum(n for value, n in values.items() if value[:1].isupper()) >= values.total() > 0


def is_chunks(values: Counter[str]) -> bool:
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


def _find_header(
    head: Sequence[str], separator: Separator, options: ReadOptions
) -> tuple[int, list[str]]:
    """The line number and cells of a row of headings above the first tag, or 0 and nothing."""
    rows = map(separator.split, head[:_TITLE_LINES])
    for number, row in enumerate(takewhile(lambda row: not any(map(_TAG.match, row)), rows), 1):
        named = _named_columns(row)
        is_chosen = options.tag_column in row and not _POSITION.fullmatch(str(options.tag_column))
        if (is_chosen or ("word" in named and len(named) > 1)) and not head[number - 1].startswith(
            "# "
        ):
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
    if _POSITION.fullmatch(choice) and abs(number := int(choice)) <= width:
        return number - 1 if number > 0 else width + number
    names = f", or one of {', '.join(header)}" if header else ""
    raise InputError(f"{option} is {choice!r}, but must be from 1 to {width}{names}")
