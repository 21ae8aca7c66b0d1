"""Fitting entities given by character offsets to a Doc's tokens."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .docs import MISALIGNED, set_entities
from .groups import set_group
from .nesting import outermost
from .options import Alignment
from .places import Place
from .summary import Summary
from .tags import Entity

if TYPE_CHECKING:
    from spacy.tokens import Doc

_FITTED = {"expand": "expanded", "contract": "contracted"}


class SpanFitter:
    """Annotates one Doc. Where spans overlap, the longest is the entity."""

    def __init__(self, doc: Doc, text: str, place: Place | str, summary: Summary) -> None:
        self.doc = doc
        self.text = text
        self.place = place
        self.summary = summary
        self._in_tokens: dict[Entity, Entity] = {}  # Of each span that was fitted.

    def annotate(
        self,
        spans: list[Entity],
        unknown: list[Entity],
        alignment: Alignment,
        spans_key: str | None = None,
    ) -> None:
        entities, kept, misaligned = (
            self._sort(spans, alignment, spans_key) if spans else ([], [], [])
        )
        unknown_tokens = [i for span in unknown + misaligned for i in self._tokens(span)]
        set_entities(self.doc, entities, unknown_tokens)
        if spans_key is not None:
            set_group(self.doc, spans_key, kept)
        self.summary.count(len(self.doc), [span.label for span in kept])

    def _sort(
        self, spans: list[Entity], alignment: Alignment, spans_key: str | None
    ) -> tuple[list[Entity], list[Entity], list[Entity]]:
        """In tokens, the outermost spans and all that are kept; in characters, the misaligned."""
        fitted, misaligned = self._fit_all(spans, alignment)
        # A span that fits no tokens still hides those within it, whose tokens are then unknown.
        beyond = len(self.text) + 1
        within = {span: span._replace(end=min(span.end, beyond)) for span in misaligned}
        rivals = fitted + [span for span in within.values() if span.start < span.end]
        outer = set(outermost(rivals, self._report, are_kept=spans_key is not None))
        if spans_key is None:
            fitted = [span for span in fitted if span in outer]
            misaligned = [s for s in within if within[s] in outer or s.start >= beyond]
        for span in misaligned:
            self._report("Misaligned spans, left unknown (see `alignment`)", span)
        if misaligned:
            self.doc.user_data[MISALIGNED] = sorted(set(map(tuple, misaligned)))

        kept = {span: self._in_tokens[span] for span in fitted}
        entities = [tokens for span, tokens in kept.items() if span in outer]
        return entities, list(kept.values()), misaligned

    def _fit_all(
        self, spans: list[Entity], alignment: Alignment
    ) -> tuple[list[Entity], list[Entity]]:
        """The spans with their edges on those of tokens, and the ones for which that fails."""
        fitted, misaligned = [], []
        for span in filter(None, map(self._trim, spans)):
            if (fit := self._fit(span, alignment)) is None:
                misaligned.append(span)
                continue
            if fit != span:
                self._report(f"Misaligned spans, {_FITTED[alignment]}", span)
            fitted.append(fit)
        return fitted, misaligned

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
        if tokens and alignment == "strict":
            self._in_tokens[span] = Entity(tokens.start, tokens.end, span.label)
            return span
        # Contracting may bare the white space between a cut token and a whole one.
        words = [token for token in tokens or () if not token.is_space]
        if not words:
            return None
        fitted = Entity(words[0].idx, words[-1].idx + len(words[-1]), span.label)
        self._in_tokens[fitted] = Entity(words[0].i, words[-1].i + 1, span.label)
        return fitted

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
