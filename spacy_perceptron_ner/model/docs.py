"""Docs as the arrays that kernels read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from spacy.attrs import ENT_IOB, ORTH, SENT_START, TAG
from spacy.strings import hash_string
from spacy.tokens import Doc

from ..chain.arrays import Hashes, Longs
from ..corpus import CHUNKS
from ..errors import InputError
from ..settings import MAX_TOKENS, MAX_TOKENS_TIMES_LABELS

# The columns of a token array, in the order that `features.layout` names.
TOKEN_ATTRIBUTES = [ORTH, SENT_START, ENT_IOB]

Item = TypeVar("Item")


def batches(
    items: Iterable[Item], doc_of: Callable[[Item], Doc], size: Callable[[], int]
) -> Iterator[list[Item]]:
    """Runs of about `size()` tokens whose Docs share a vocabulary."""
    batch: list[Item] = []
    room, vocab = 0, None
    for item in items:
        doc = doc_of(item)
        length = len(doc)
        if length > room or doc.vocab is not vocab:
            if batch:
                yield batch
            batch, room, vocab = [], size(), doc.vocab
        batch.append(item)
        room -= length + 1
    if batch:
        yield batch


def check_length(tokens: int, labels: int) -> None:
    if tokens > MAX_TOKENS or tokens * labels > MAX_TOKENS_TIMES_LABELS:
        limit = min(MAX_TOKENS, MAX_TOKENS_TIMES_LABELS // max(labels, 1))
        raise InputError(f"A Doc has {tokens:,} tokens, and the limit is {limit:,}")


def token_array(docs: Sequence[Doc]) -> Longs:
    if len(docs) == 1:
        return docs[0].to_array(TOKEN_ATTRIBUTES)
    return np.concatenate([doc.to_array(TOKEN_ATTRIBUTES) for doc in docs])


def column_of(doc: Doc, name: str) -> Longs | None:
    """The "pos" or "chunk" value of each token, unless the Doc has none."""
    if name == "pos":
        return doc.to_array(TAG) if doc.has_annotation(TAG) else None
    chunks = doc.user_data.get(CHUNKS, ())
    return np.fromiter(map(hash_string, chunks), np.uint64) if len(chunks) == len(doc) else None


_SOURCES = {
    "pos": "token.tag_: put a tagger before the component, or give a POS column",
    "chunk": f"doc.user_data[{CHUNKS!r}], one for each token: give a chunk column",
}


def given_column(name: str, columns: Sequence[Longs | None]) -> Hashes:
    """One column for a batch, from `column_of` each Doc."""
    present = [column for column in columns if column is not None]
    if len(present) < len(columns):
        raise InputError(f"This model has {name} features, and a Doc lacks {_SOURCES[name]}")
    return np.concatenate(present).astype(np.uint32)
