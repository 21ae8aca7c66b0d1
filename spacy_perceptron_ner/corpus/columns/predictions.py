"""Column files that hold a gold and a predicted tag for each token, as conlleval takes them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice

from ...errors import InputError
from ..nesting import outermost
from ..options import DEFAULTS
from ..sources import Source
from ..tags import O_TAG, Notation, Tag, decode, encode
from .cells import usual_width
from .layers import find_layers
from .passages import HEAD_LINES
from .schema import DOCSTART, METADATA, find_schema, is_chunks, tag_columns

_BOUNDARY = "-X-"  # In the first column, conlleval's other way to end a sentence.

Tags = list[Tag | None]
Row = tuple[int, list[str]]


def read_predictions(
    source: Source, delimiter: str | None, outside: str, raw: bool
) -> Iterator[tuple[Tags, Tags]]:
    """The gold and the predicted tags of each sentence. -DOCSTART- counts as a token."""
    rows = _rows(source, delimiter)
    head = list(islice(rows, HEAD_LINES))
    sample = [cells for _, cells in head if cells and DOCSTART not in cells]
    if not sample:
        raise InputError(f"{source.name}: empty, or without any words")
    width = usual_width(sample)
    sample = [row for row in sample if len(row) == width]
    columns = [Counter(column) for column in zip(*sample, strict=True)]
    gold = _gold_column(columns, outside, raw)
    if gold is None:
        raise InputError(f"{source.name}: each line needs a gold and a predicted tag")
    rivals = [i for i in tag_columns(columns, range(1, gold)) if not is_chunks(columns[i])]
    layers = ([] if raw else find_layers(sample, [*rivals, gold])) or [gold]
    notations = {i: Notation.of(columns[i], outside) for i in (*layers, -1)}

    def parse(row: Row, column: int) -> Tag | None:
        number, cells = row
        if len(cells) != width:
            if DOCSTART in cells:
                return None
            raise InputError(f"{source.place(number)}: has {len(cells)} columns, not {width}")
        tag, notation = cells[column], notations[column]
        if raw and tag:
            return None if tag in (outside, O_TAG) else Tag("B", tag)
        if not notation.reads(tag):
            raise InputError(f"{source.place(number)}: {notation.complaint(tag)}")
        return notation[tag]

    for is_sentence, group in groupby(chain(head, rows), key=lambda row: bool(row[1])):
        if is_sentence:
            sentence = list(group)
            *golds, predicted = ([parse(row, i) for row in sentence] for i in (*layers, -1))
            yield golds[0] if len(golds) == 1 else _flattened(golds), predicted


def _flattened(layers: list[Tags]) -> Tags:
    entities = outermost(entity for tags in layers for entity in decode(tags))
    return list(map(Notation().__getitem__, encode(entities, len(layers[0]))))


def _gold_column(columns: list[Counter[str]], outside: str, raw: bool) -> int | None:
    """The last but one, unless only an earlier column holds tags, as when they come first."""
    usual = len(columns) - 2
    if usual >= 0 and (raw or (outside != O_TAG and outside in columns[usual])):
        return usual
    return max(tag_columns(columns, range(usual + 1)), default=None)


def _rows(source: Source, delimiter: str | None) -> Iterator[Row]:
    """Numbered rows without the header and comments. A row without cells ends a sentence."""
    lines = source.lines()
    head = list(islice(lines, HEAD_LINES))
    schema = find_schema(head, DEFAULTS)
    split = schema.separator.split if delimiter is None else _splitter(delimiter)
    lines = chain(head, lines)
    if schema.separator.quoted and delimiter is None:
        lines = schema.separator.join_rows(lines, schema.width)
    for number, line in enumerate(lines, 1):
        if line and number > schema.header_line and not METADATA.match(line):
            cells = split(line)
            if any(cells) and len(cells) != schema.width and delimiter is None:
                cells = schema.separator.resplit(line, schema.width) or cells
            if line[0] != "#" or delimiter or not schema.is_comment(line, cells):
                yield number, cells if any(cells) and cells[0] != _BOUNDARY else []


def _splitter(delimiter: str) -> Callable[[str], list[str]]:
    """A single character stands for itself; anything longer is a pattern, such as `\\t`."""
    try:
        pattern = re.compile(re.escape(delimiter) if len(delimiter) == 1 else delimiter)
    except re.error as error:
        raise InputError(f"`delimiter`: {delimiter!r} is not a pattern ({error})") from None
    return lambda line: pattern.split(line.rstrip())
