"""Between spaCy's Docs and the arrays that a recognizer reads and returns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from spacy.attrs import ENT_IOB, ORTH, SENT_START, SPACY, TAG
from spacy.strings import StringStore, hash_string
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..chain.arrays import Hashes, Ints, Longs
from ..corpus.docs import CHUNKS, IOB_BEGIN, IOB_INSIDE, IOB_MISSING
from ..errors import InputError
from ..features.spelling import Spellings, spellings_of
from ..features.tokens import ENTITY_IOB, WORD, Speller, Tokens
from ..kernel import kernel

# The columns of a token's row, in the order that `features.tokens` names.
TOKEN_ATTRIBUTES = [ORTH, SENT_START, ENT_IOB, SPACY]

Item = TypeVar("Item")


def runs_of(
    items: Iterable[Item],
    size: Callable[[], int],
    measure: Callable[[Any], tuple[int, Vocab]] = lambda doc: (len(doc), doc.vocab),
) -> Iterator[list[Item]]:
    """Runs of about `size()` tokens with one vocabulary. `measure` gives both, if not for Docs."""
    run: list[Item] = []
    room, vocab = 0, None
    for item in items:
        length, own_vocab = measure(item)
        if length > room or own_vocab is not vocab:
            if run:
                yield run
            run, room, vocab = [], size(), own_vocab
        run.append(item)
        room -= length + 1
    if run:
        yield run


def tokens_of(docs: Sequence[Doc], given: Sequence[str] = (), *, presets: bool = True) -> Tokens:
    """The tokens of Docs that share a vocabulary, with the `given` columns that a model reads."""
    arrays = [doc.to_array(TOKEN_ATTRIBUTES) for doc in docs]
    rows = arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
    if not presets:
        rows[:, ENTITY_IOB] = IOB_MISSING
    lengths = np.array(list(map(len, arrays)), np.int32)
    columns = {name: given_column(name, [column_of(doc, name) for doc in docs]) for name in given}
    return Tokens(rows, lengths, speller(rows[:, WORD], docs[0].vocab.strings), columns)


def speller(word_ids: Longs, strings: StringStore) -> Speller:
    def spell(tokens: Ints) -> Spellings:
        try:
            words = list(map(strings.__getitem__, word_ids[tokens].tolist()))
        except KeyError:  # spaCy would report it as a component that is not initialized.
            raise InputError(
                "A Doc's words are gone from the vocabulary: it has outlived its memory zone, or "
                "another thread has ended one. spaCy's memory zones are not thread-safe: give "
                "each thread its own pipeline, or share an EntityFinder, which needs no zone"
            ) from None
        return spellings_of(words)

    return spell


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
    """One column for several Docs, from `column_of` each."""
    present = [column for column in columns if column is not None]
    if len(present) < len(columns):
        raise InputError(f"This model has {name} features, and a Doc lacks {_SOURCES[name]}")
    return np.concatenate(present).astype(np.uint32)


@kernel
def mark_entities(spans: Ints, label_ids: Longs, iob: Longs, types: Longs) -> None:
    """Write spans into the columns ENT_IOB and ENT_TYPE, with any white space inside them."""
    for start, end, label in spans:
        for token in range(start, end):
            iob[token] = IOB_BEGIN if token == start else IOB_INSIDE
            types[token] = label_ids[label]
