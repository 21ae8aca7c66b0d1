"""Word vectors from raw text: the mutual information of words and their neighbours, factorised.

This follows Levy, Goldberg and Dagan (2015), with a context for each position, since the word
just before a name says more about its kind than the topic does.
"""

from array import array
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..chain.arrays import Floats, Ints
from ..errors import InputError
from ..kernel import kernel
from .clustering import DIMENSIONS
from .sources import WordList

_OFFSETS = (-2, -1, 1, 2)
_CONTEXT_WORDS = 10_000
_CONTEXT_SMOOTHING = 0.75
_MIN_COUNT = 2
_POWER_ITERATIONS = 2


class Text(NamedTuple):
    words: list[str]
    tokens: Ints  # Positions in `words`. A line break ends each document.


def number_words(docs: Iterable[Doc]) -> Text:
    numbers: dict[str, int] = {}
    tokens = array("i")
    for doc in docs:
        words = [token.text for token in doc if not token.is_space]
        tokens.extend(numbers.setdefault(word, len(numbers)) for word in (*words, "\n"))
    return Text(list(numbers), np.array(tokens, np.int32))


def _associations(tokens: Ints, contexts: Ints, offset: int) -> tuple[Ints, Ints, Floats]:
    """Words, contexts at `offset` from them, and their mutual information where it is positive."""
    pairs = tokens.astype(np.int64) * _CONTEXT_WORDS + np.roll(contexts, -offset)
    pairs, counts = np.unique(pairs, return_counts=True)
    word, context = (part.astype(np.int32) for part in np.divmod(pairs, _CONTEXT_WORDS))
    chance = np.bincount(context, counts) ** _CONTEXT_SMOOTHING
    expected = np.bincount(word, counts)[word] * (chance / chance.sum())[context]
    keep = counts > expected
    return word[keep], context[keep], np.log(counts / expected)[keep].astype(np.float32)


@kernel
def _add_product(rows: Ints, columns: Ints, values: Floats, dense: Floats, result: Floats) -> None:
    """Add the product of a sparse and a dense matrix to `result`."""
    for cell in range(len(values)):
        target, source = result[rows[cell]], dense[columns[cell]]
        for dimension in range(len(target)):
            target[dimension] += values[cell] * source[dimension]


def _factorise(rows: Ints, columns: Ints, values: Floats, height: int, width: int) -> Floats:
    """A sparse matrix's rows along its leading singular vectors (Halko and others, 2011)."""

    def product(rows: Ints, columns: Ints, dense: Floats, length: int) -> Floats:
        result = np.zeros((length, dense.shape[1]), np.float32)
        _add_product(rows, columns, values, np.ascontiguousarray(dense), result)
        return result

    basis = np.random.default_rng(0).standard_normal((width, DIMENSIONS), np.float32)
    for _ in range(_POWER_ITERATIONS):
        image = product(columns, rows, product(rows, columns, basis, height), width)
        basis = np.linalg.svd(image, full_matrices=False)[0]
    return product(rows, columns, basis, height)


def induce_vectors(text: Text) -> WordList:
    counts = np.bincount(text.tokens)
    is_frequent = counts >= _MIN_COUNT
    if is_frequent.sum() < 2:
        raise InputError("`text`: too short to learn from, since hardly a word occurs twice")
    # As contexts, all but the commonest words count as one.
    ranks = np.argsort(np.argsort(-counts, kind="stable")).astype(np.int32)
    contexts = np.minimum(ranks, _CONTEXT_WORDS - 1)[text.tokens]
    words, neighbours, values = zip(
        *(_associations(text.tokens, contexts, offset) for offset in _OFFSETS), strict=True
    )
    columns = [part + position * _CONTEXT_WORDS for position, part in enumerate(neighbours)]
    vectors = _factorise(
        np.concatenate(words),
        np.concatenate(columns),
        np.concatenate(values),
        height=len(counts),
        width=len(_OFFSETS) * _CONTEXT_WORDS,
    )
    kept = list(compress(text.words, is_frequent))
    return WordList(kept, counts[is_frequent].astype(np.float64), vectors[is_frequent])
