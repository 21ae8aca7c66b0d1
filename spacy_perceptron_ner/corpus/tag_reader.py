"""Entities from a file's tags, with an account of its scheme and of where it strays from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..errors import InputError
from .docs import set_entities
from .groups import set_group
from .nesting import outermost
from .places import Place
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

PlaceOf = Callable[[int], Place]  # Of a token.


class TagReader:
    """The scheme is known only at the end of the file, and `finish` reports it."""

    def __init__(self, notation: Notation, summary: Summary, spans_key: str | None) -> None:
        self.spans_key = spans_key
        self.notation = notation
        self.summary = summary
        self._spellings: dict[Spelling, Places] = defaultdict(Places)

    def annotate(
        self, doc: Doc, layers: list[list[str]], sentence_starts: list[int], place_of: PlaceOf
    ) -> None:
        """Set a Doc's entities from one or more layers of tags."""
        starts = set(sentence_starts)
        spans = [span for tags in layers for span in self._decode(tags, starts, place_of)]
        self.set_spans(doc, spans, place_of, self._unknown(layers, place_of), len(layers) == 1)

    def set_spans(
        self,
        doc: Doc,
        spans: list[Entity],
        place_of: PlaceOf,
        unknown: list[int],
        is_flat: bool = False,
    ) -> None:
        def report(kind: str, span: Entity) -> None:
            self.summary.repairs[kind].add(place_of(span.start))

        key = self.spans_key
        entities = spans if is_flat else outermost(spans, report, are_kept=key is not None)
        set_entities(doc, entities, unknown)
        kept = entities if key is None else set_group(doc, key, spans)
        self.summary.count(len(doc), [span.label for span in kept])

    def _decode(self, tags: list[str], starts: set[int], place_of: PlaceOf) -> list[Entity]:
        try:
            parsed = list(map(self.notation.__getitem__, tags))
        except KeyError as error:
            (tag,) = error.args
            place = place_of(tags.index(tag))
            raise InputError(f"{place}: {self.notation.complaint(tag)}") from None
        entities = decode(parsed, starts)
        for entity, spelling in zip(entities, spellings(entities, parsed, starts), strict=True):
            seen = self._spellings[spelling]
            seen.count += 1
            if seen.count <= PLACES_SHOWN:
                seen.first.append(str(place_of(entity.start)))
        return entities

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

    def _unknown(self, layers: list[list[str]], place_of: PlaceOf) -> list[int]:
        """An inner layer may leave its empty cells as - or _, so all layers must agree."""
        if any(map(UNKNOWN_TAGS.isdisjoint, layers)):
            return []
        rows = enumerate(zip(*layers, strict=True))
        unknown = [i for i, tags in rows if UNKNOWN_TAGS.issuperset(tags)]
        for i in unknown:
            self.summary.repairs["Tokens without a tag, left unknown"].add(place_of(i))
        return unknown
