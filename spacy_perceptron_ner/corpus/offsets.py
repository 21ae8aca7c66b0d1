"""Fitting entities given by character offsets to a Doc's tokens."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .docs import MISALIGNED, set_entities
from .options import Alignment
from .summary import Summary
from .tags import Entity

if TYPE_CHECKING:
    from spacy.tokens import Doc

_FITTED = {"expand": "expanded", "contract": "contracted"}


class SpanFitter:
    """Annotates one Doc. Where spans overlap, the longest is kept."""

    def __init__(self, doc: Doc, text: str, place: str, summary: Summary) -> None:
        self.doc = doc
        self.text = text
        self.place = place
        self.summary = summary
        self._taken = bytearray(len(text))

    def annotate(self, spans: list[Entity], unknown: list[Entity], alignment: Alignment) -> None:
        entities, misaligned = [], []
        for span in sorted(self._distinct(spans), key=lambda s: (s.start - s.end, s.start)):
            fitted = self._fit(span, alignment)
            if not self._claim(fitted or span):
                continue
            if fitted is None:
                misaligned.append(span)
                self._report("Misaligned spans, left unknown (see `alignment`)", span)
                continue
            if fitted != span:
                self._report(f"Misaligned spans, {_FITTED[alignment]}", span)
            tokens = self._tokens(fitted)
            entities.append(Entity(tokens.start, tokens.stop, span.label))
        unknown_tokens = [i for span in unknown + misaligned for i in self._tokens(span)]
        set_entities(self.doc, entities, unknown_tokens)
        if misaligned:
            self.doc.user_data[MISALIGNED] = [tuple(span) for span in sorted(misaligned)]
        self.summary.count(len(self.doc), [entity.label for entity in entities])

    def _distinct(self, spans: list[Entity]) -> Iterable[Entity]:
        distinct: dict[Entity, None] = {}
        for span in filter(None, map(self._trim, spans)):
            if span in distinct:
                self._report("Duplicate spans, dropped", span)
            distinct[span] = None
        return distinct

    def _trim(self, span: Entity) -> Entity | None:
        if span.end > len(self.text):
            return span
        covered = self.text[span.start : span.end]
        if covered.isspace():
            self._report("Spans of white space, dropped", span)
            return None
        start = span.end - len(covered.lstrip())
        trimmed = Entity(start, start + len(covered.strip()), span.label)
        if trimmed != span:
            self._report("Spans trimmed of white space", span)
        return trimmed

    def _fit(self, span: Entity, alignment: Alignment) -> Entity | None:
        if span.end > len(self.text):
            return None
        tokens = self.doc.char_span(span.start, span.end, alignment_mode=alignment)
        # Contracting may bare the white space between a cut token and a whole one.
        words = [token for token in tokens or () if not token.is_space]
        return Entity(words[0].idx, words[-1].idx + len(words[-1]), span.label) if words else None

    def _claim(self, span: Entity) -> bool:
        """Take a span's characters, unless another has any of them."""
        start, end = span.start, min(span.end, len(self.text))
        if self._taken.find(1, start, end) >= 0:
            is_nested = self._taken.find(0, start, end) < 0
            self._report(f"{'Nested' if is_nested else 'Overlapping'} spans, dropped", span)
            return False
        self._taken[start:end] = b"\1" * (end - start)
        return True

    def _tokens(self, span: Entity) -> range:
        """The tokens that a span touches."""
        end = min(span.end, len(self.text))
        if span.start >= end:
            return range(0)
        tokens = self.doc.char_span(span.start, end, alignment_mode="expand")
        return range(tokens.start, tokens.end) if tokens else range(0)

    def _report(self, kind: str, span: Entity) -> None:
        shown = self.text[span.start : min(span.end, span.start + 40)]
        self.summary.repairs[kind].add(f"{self.place}: {span.label} {shown!r}")
