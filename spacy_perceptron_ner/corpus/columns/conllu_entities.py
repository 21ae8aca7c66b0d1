"""Entities that CoNLL-U keeps in MISC, or that CoNLL-U Plus marks only where there are any."""

from __future__ import annotations

import re
from bisect import bisect
from typing import TYPE_CHECKING

from ..tag_reader import TagReader
from ..tags import O_TAG, UNKNOWN, Entity, Notation
from .conllu import IN_MISC
from .passages import Line, Passage
from .schema import Schema

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Instead of tags, the words of an entity may share its number: 1:PER;2 or PER_1-LOC_2.
_NUMBERED = [
    re.compile(r"(?:^|;)(?P<number>\d+)(?::(?P<label>[^;]+))?(?=;|$)"),
    re.compile(r"(?:^(?![BILUES][-_])|(?<=\d)-)(?P<label>[^-]+)_(?P<number>\d+)(?=-|$)"),
]


def annotate_words(doc: Doc, passage: Passage, schema: Schema, reader: TagReader) -> None:
    tags = [_tag(row, schema) for row in passage.rows]
    _share_among_words(tags, passage, schema)
    if spans := _numbered_spans(tags, passage.sentence_starts):
        unknown = [i for i, tag in enumerate(tags) if tag == UNKNOWN]
        entities = []
        for label, words in spans:
            if label and words[-1] - words[0] == len(words) - 1:
                entities.append(Entity(words[0], words[-1] + 1, label))
            else:
                kind = "Discontinuous spans" if label else "Spans without a label"
                reader.summary.repairs[f"{kind}, left unknown"].add(passage.place_of(words[0]))
                unknown += words
        reader.set_spans(doc, entities, passage.place_of, unknown)
    else:
        if not all(map(reader.notation.reads, tags)) and not reader.summary.labels:
            reader.notation = Notation.of(tags)
        reader.annotate(doc, [tags], passage.sentence_starts, passage.place_of)


def _tag(row: list[str], schema: Schema) -> str:
    """A word without a mark is outside any entity. A damaged row has an empty cell."""
    assert schema.conllu and schema.conllu.entities is not None
    cell = row[schema.conllu.entities]
    if cell and schema.conllu.are_in_misc:
        cell = found[1] if (found := IN_MISC.search(cell)) else O_TAG
    return O_TAG if cell in ("_", "*") else cell or UNKNOWN


def _share_among_words(tags: list[str], passage: Passage, schema: Schema) -> None:
    """Stanza tags a multiword token, and not the words that it is made of."""
    for number, kind in passage.other_lines.items():
        if kind is not Line.WORDLESS:
            continue
        row = schema.separator.split(passage.lines[number - passage.first_line])
        ids = re.fullmatch(r"(\d+)-(\d+)", row[0])
        if not ids or len(row) != schema.width or (tag := _tag(row, schema))[1:2] != "-":
            continue
        start = bisect(passage.line_numbers, number)
        words = range(len(tags))[start : start + int(ids[2]) - int(ids[1]) + 1]
        if len(words) > 1 and all(tags[i] == O_TAG for i in words):
            first = "B" if tag[0] in "BSU" else "I"
            last = {"S": "E", "U": "L", "B": "I"}.get(tag[0], tag[0])
            prefixes = first + "I" * (len(words) - 2) + last
            tags[words.start : words.stop] = [prefix + tag[1:] for prefix in prefixes]


def _numbered_spans(tags: list[str], sentence_starts: list[int]) -> list[tuple[str, list[int]]]:
    """The label and the words of each. Numbers may begin afresh in every sentence."""
    labels: dict[tuple[int, str], str] = {}
    words: dict[tuple[int, str], list[int]] = {}
    for i, tag in enumerate(tags):
        for mark in () if tag == O_TAG else (m for form in _NUMBERED for m in form.finditer(tag)):
            key = bisect(sentence_starts, i), mark["number"]
            words.setdefault(key, []).append(i)
            labels[key] = mark["label"] or labels.get(key, "")
    return [(labels[key], words[key]) for key in words]
