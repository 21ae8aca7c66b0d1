"""Gold Docs from column files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import InputError
from .docs import make_doc, set_entities
from .layout import Layout
from .passages import ColumnFile, Passage
from .sources import Source
from .summary import PLACES_SHOWN, Places, Summary
from .tags import (
    DEFAULT_LABEL,
    UNKNOWN_TAGS,
    Entity,
    Notation,
    Spelling,
    best_scheme,
    decode,
    spellings,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab


def read_columns(source: Source, vocab: Vocab, summary: Summary) -> Iterator[Doc]:
    file = ColumnFile(source, summary)
    layout = file.layout
    if layout.chunk == layout.tag:  # The chunks are what is to be learnt, so they are no input.
        layout.chunk = None
    _state_choice_of_columns(layout, summary)
    reader = TagReader(source, layout.notation, summary)
    for passage in file:
        doc = passage_doc(passage, layout, vocab)
        if layout.tag is not None:
            tags = passage.column(layout.tag)
            reader.annotate(doc, tags, passage.line_numbers, passage.sentence_starts)
        elif layout.is_conllu:
            summary.count(len(doc))
        else:
            raise InputError(f"{source.name}: found no column of tags; name it with --tag-column")
        yield doc
    reader.finish()


def passage_doc(passage: Passage, layout: Layout, vocab: Vocab) -> Doc:
    """Everything in a passage but its entities."""
    return make_doc(
        vocab,
        passage.column(layout.word),
        sentence_starts=passage.sentence_starts,
        pos=None if layout.pos is None else passage.column(layout.pos),
        chunks=None if layout.chunk is None else passage.column(layout.chunk),
    )


def _state_choice_of_columns(layout: Layout, summary: Summary) -> None:
    rivals = [i + 1 for i in layout.tag_candidates if i not in (layout.tag, layout.word)]
    if layout.tag is not None and (rivals or layout.word or layout.width > 2):
        choice = f"Words are from column {layout.word + 1}, tags from column {layout.tag + 1}"
        other = f"; column {rivals[-1]} could be the tags too (--tag-column)" if rivals else ""
        summary.remark(choice + other)


class TagReader:
    """Turns one file's tags into entities, and at its end reports the scheme and any lapses."""

    def __init__(self, source: Source, notation: Notation, summary: Summary) -> None:
        self.source = source
        self.notation = notation
        self.summary = summary
        self._spellings: dict[Spelling, Places] = defaultdict(Places)

    def annotate(
        self, doc: Doc, tags: list[str], line_numbers: list[int], sentence_starts: list[int]
    ) -> None:
        entities = self._decode(tags, line_numbers, set(sentence_starts))
        unknown = []
        if not UNKNOWN_TAGS.isdisjoint(tags):
            unknown = [i for i, tag in enumerate(tags) if tag in UNKNOWN_TAGS]
            self.summary.repairs["Tokens tagged - or _, left unknown"].add(
                self.source.place(line_numbers[unknown[0]]), count=len(unknown)
            )
        set_entities(doc, entities, unknown)
        self.summary.count(len(doc), [entity.label for entity in entities])

    def finish(self) -> None:
        if not self._spellings:
            return
        scheme = best_scheme({spelling: seen.count for spelling, seen in self._spellings.items()})
        self.summary.schemes.add(scheme)
        if not self.notation.has_labels:
            self.summary.remark(f"The tags have no labels, so each entity is an {DEFAULT_LABEL}")
        for spelling, seen in self._spellings.items():
            if not spelling.follows(scheme):
                kind = f"Entities that break the rules of {scheme.upper()}, repaired"
                self.summary.repairs[kind].add(*seen.first, count=seen.count)

    def _decode(self, tags: list[str], line_numbers: list[int], starts: set[int]) -> list[Entity]:
        try:
            parsed = list(map(self.notation.__getitem__, tags))
        except KeyError as error:
            (tag,) = error.args
            place = self.source.place(line_numbers[tags.index(tag)])
            raise InputError(f"{place}: {self.notation.complaint(tag)}") from None
        entities = decode(parsed, starts)
        for entity, spelling in zip(entities, spellings(entities, parsed, starts), strict=True):
            seen = self._spellings[spelling]
            seen.count += 1
            if seen.count <= PLACES_SHOWN:
                seen.first.append(self.source.place(line_numbers[entity.start]))
        return entities
