"""Gold Docs from spaCy's own `.spacy` files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import InputError
from .docs import CHUNKS, MISALIGNED, set_entities, unknown_tokens
from .groups import set_group, spans_of
from .nesting import outermost
from .places import set_origin
from .sources import Source
from .summary import Summary

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab


def read_docbin(source: Source, vocab: Vocab, summary: Summary) -> Iterator[Doc]:
    from spacy.tokens import DocBin

    data = source.read_bytes()
    try:
        docs = DocBin(store_user_data=True).from_bytes(data)
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{source.name}: not a .spacy file, or a damaged one") from None
    if not len(docs):
        raise InputError(f"{source.name}: holds no documents")
    for number, doc in enumerate(docs.get_docs(vocab), 1):
        if CHUNKS in doc.user_data:  # Lists are stored as tuples.
            doc.user_data[CHUNKS] = list(doc.user_data[CHUNKS])
        set_origin(doc, source.place(number))
        key = source.options.spans_key
        if key is not None and key in doc.spans:
            _fill_entities(doc, key, f"{source.name}, document {number}", summary)
        elif not doc.ents and (others := [name for name, group in doc.spans.items() if group]):
            groups = ", ".join(map(repr, others))
            summary.remark(f"The span group {groups} is not read as entities (see `spans_key`)")
        elif key is not None:
            set_group(doc, key, spans_of(doc, None))
        summary.count(len(doc), [span.label for span in spans_of(doc, key)])
        yield doc


def _fill_entities(doc: Doc, spans_key: str, place: str, summary: Summary) -> None:
    """A Doc without entities gets the outermost spans of its group."""
    spans = [span for span in spans_of(doc, spans_key) if span.label and span.start < span.end]
    entities = outermost(spans, lambda kind, _: summary.repairs[kind].add(place), are_kept=True)
    # A Doc that the reader wrote has its entities, or else its reasons for unknown tokens.
    if not doc.ents and MISALIGNED not in doc.user_data:
        set_entities(doc, entities, unknown_tokens(doc) if doc.has_annotation("ENT_IOB") else ())
