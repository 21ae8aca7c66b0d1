"""Span groups, which hold a Doc's nested entities."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .docs import entities_of
from .nesting import outer_first
from .tags import Entity

if TYPE_CHECKING:
    from spacy.tokens import Doc


def set_group(doc: Doc, spans_key: str, spans: Iterable[Entity]) -> list[Entity]:
    """Returns what the group holds. A Doc with only unknown tokens gets no empty group."""
    from spacy.tokens import Span

    spans = outer_first(spans)
    if spans or doc.has_annotation("ENT_IOB"):
        doc.spans[spans_key] = [Span(doc, *span) for span in spans]
    return spans


def spans_of(doc: Doc, spans_key: str | None) -> list[Entity]:
    """The spans of a group, in tokens, or the entities of a Doc that has no such group."""
    if spans_key is None or spans_key not in doc.spans:
        return entities_of(doc)
    return [Entity(span.start, span.end, span.label_) for span in doc.spans[spans_key]]
