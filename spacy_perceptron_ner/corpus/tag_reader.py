"""Entities from a file's tags, with an account of its scheme and of where it strays from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..errors import InputError
from .docs import set_entities
from .summary import PLACES_SHOWN, Places, Summary
from .tags import DEFAULT_LABEL, UNKNOWN_TAGS, Notation, Spelling, best_scheme, decode, spellings

if TYPE_CHECKING:
    from spacy.tokens import Doc


class TagReader:
    """The scheme is known only at the end of the file, and `finish` reports it."""

    def __init__(self, notation: Notation, summary: Summary) -> None:
        self.notation = notation
        self.summary = summary
        self._spellings: dict[Spelling, Places] = defaultdict(Places)

    def annotate(
        self, doc: Doc, tags: list[str], sentence_starts: list[int], place_of: Callable[[int], str]
    ) -> None:
        """Set a Doc's entities. `place_of` gives a token's place in the file."""
        try:
            parsed = list(map(self.notation.__getitem__, tags))
        except KeyError as error:
            (tag,) = error.args
            place = place_of(tags.index(tag))
            raise InputError(f"{place}: {self.notation.complaint(tag)}") from None
        starts = set(sentence_starts)
        entities = decode(parsed, starts)
        for entity, spelling in zip(entities, spellings(entities, parsed, starts), strict=True):
            seen = self._spellings[spelling]
            seen.count += 1
            if seen.count <= PLACES_SHOWN:
                seen.first.append(place_of(entity.start))
        set_entities(doc, entities, self._unknown(tags, place_of))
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

    def _unknown(self, tags: list[str], place_of: Callable[[int], str]) -> list[int]:
        if UNKNOWN_TAGS.isdisjoint(tags):
            return []
        unknown = [i for i, tag in enumerate(tags) if tag in UNKNOWN_TAGS]
        places = self.summary.repairs["Tokens tagged - or _, left unknown"]
        places.add(place_of(unknown[0]), count=len(unknown))
        return unknown
