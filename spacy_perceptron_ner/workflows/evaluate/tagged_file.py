"""Predictions as `score` would read them, had they been appended to the test file's lines."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, repeat

from spacy.language import Language
from spacy.tokens import Doc

from ...corpus import (
    ColumnLines,
    Entity,
    ReadOptions,
    Source,
    Summary,
    encode,
    open_sources,
    read_for_tagging,
    read_gold,
)
from ...corpus.columns.passages import Line
from ...corpus.nesting import outermost
from ...corpus.sources import Location
from ...corpus.tags import Notation, Tag, decode
from ...pipeline.reader import reading_for
from .labels import LabelMap
from .testset import Outcome

Tags = list[Tag | None]


def read_test(
    path: Location, nlp: Language, options: ReadOptions, summary: Summary
) -> Iterator[tuple[Doc, ColumnLines | None]]:
    """Each gold document, with its lines if it is from a file with a column of tags."""
    options = reading_for(nlp, options)
    for source in open_sources(path, options):
        if source.format != "columns":
            yield from zip(read_gold(source, nlp, options, summary), repeat(None))
            continue
        # A pipe can be read only once.
        data, columns = source.read_bytes(), replace(options, format="columns")
        first, second = (Source(source.name, _stream(data), columns) for _ in range(2))
        golds = read_gold(first, nlp, columns, summary)
        for gold, (_, lines) in zip(golds, read_for_tagging(second, nlp), strict=True):
            yield gold, None if lines.schema.tag is None else lines


def _stream(data: bytes) -> io.BufferedReader:
    return io.BufferedReader(io.BytesIO(data))


def as_written(outcome: Outcome, lines: ColumnLines, *, sentences: bool) -> Outcome:
    """Tags cut a prediction at a sentence break, and IO tags join neighbours with one label."""
    entities = outcome.on_tokens(outcome.found)
    if any(before.end > after.start for before, after in pairwise(entities)):
        return outcome  # No column of tags can hold these.
    starts = set(lines.passage.sentence_starts) if sentences else set()
    found = {}
    for start, end, label in decode(_found_tags(outcome, lines), starts):
        span = outcome.doc[start:end]
        entity = Entity(span.start_char, span.end_char, label)
        found[entity] = outcome.found.get(entity)
    return outcome._replace(found=found)


def tag_columns(outcome: Outcome, lines: ColumnLines, labels: LabelMap) -> tuple[Tags, Tags]:
    """The gold and the predicted tags. As in conlleval, a -DOCSTART- row counts as a token."""
    passage, schema = lines.passage, lines.schema
    assert schema.tag is not None
    written = passage.column(schema.tag)
    tags = {text: _relabelled(schema.notation[text], labels) for text in set(written)}
    others: Tags = [
        None for kind in passage.other_lines.values() if kind in (Line.DOCSTART, Line.WORDLESS)
    ]
    return [tags[text] for text in written] + others, _found_tags(outcome, lines) + others


def _relabelled(tag: Tag | None, labels: LabelMap) -> Tag | None:
    return Tag(tag.prefix, label) if tag and (label := labels(tag.label)) else None


def _found_tags(outcome: Outcome, lines: ColumnLines) -> Tags:
    entities = outermost(outcome.on_tokens(outcome.found))
    starts, notation = set(lines.passage.sentence_starts), Notation()
    return [notation[text] for text in encode(entities, len(outcome.doc), lines.scheme, starts)]
