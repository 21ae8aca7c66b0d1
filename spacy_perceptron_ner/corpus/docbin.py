"""Gold Docs from spaCy's own `.spacy` files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import InputError
from .docs import CHUNKS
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
    for doc in docs.get_docs(vocab):
        if CHUNKS in doc.user_data:  # Lists are stored as tuples.
            doc.user_data[CHUNKS] = list(doc.user_data[CHUNKS])
        summary.count(len(doc), [ent.label_ for ent in doc.ents])
        yield doc
