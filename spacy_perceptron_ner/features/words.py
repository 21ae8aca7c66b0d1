"""Word types: each distinct word is described once, and tokens refer to it by number."""

from collections.abc import Callable

import numpy as np

from ..chain.arrays import Hashes, Ints, Longs, enlarged, lazy_zeros
from ..chain.index import KeyIndex, find, insert, mix
from ..kernel import kernel
from . import spelling
from .lexicon import Lexicon

# The type of the padding between sentences.
GAP_TYPE = 0

Speller = Callable[[int], str]


@kernel
def _intern(
    tokens: Longs, buckets: Hashes, keys: Hashes, ids: Longs, size: int, types: Ints
) -> int:
    for token in range(len(tokens)):
        word_id = tokens[token, 0]
        key = mix(word_id >> np.uint64(32), word_id)
        word = find(buckets, key)
        # Two words may share a 32-bit key. Telling them apart keeps the cache from mattering.
        while word and ids[word] != word_id:
            key = np.uint32(key + 1)
            word = find(buckets, key)
        if not word:
            word, size = np.uint32(size), size + 1
            insert(buckets, keys, word, key)
            ids[word] = word_id
        types[token] = word
    return size


class WordTable:
    """`attributes[attribute, type]` for the words seen so far."""

    def __init__(self, lexicon: Lexicon | None, room: int = 100_000) -> None:
        """The table grows past `room` words if it must."""
        self._lexicon = lexicon
        self._index = KeyIndex()
        self._ids = np.zeros(1, np.uint64)
        count = len(spelling.ATTRIBUTES) + (len(lexicon.names) if lexicon else 0)
        self.attributes: Hashes = lazy_zeros((count, room), np.uint32)
        self.attributes[: spelling.LENGTH, GAP_TYPE] = spelling.GAP

    def __len__(self) -> int:
        return self._index.size

    def types_of(self, tokens: Longs, spell: Speller) -> Ints:
        """The type of each row of `tokens`, which starts with a word's id. `spell` reads an id."""
        index, known = self._index, self._index.size
        if known + len(tokens) > len(self._ids):
            index.reserve(len(tokens))
            self._ids = enlarged(self._ids, index.capacity)
        types = np.empty(len(tokens), np.int32)
        try:
            index.size = _intern(tokens, index.buckets, index.keys, self._ids, known, types)
            if index.size > known:
                self._describe(list(map(spell, self._ids[known : index.size].tolist())), known)
        except BaseException:
            # Even after Ctrl-C, no word may stay in the table without its attributes.
            self._index, self._ids = KeyIndex(index.keys[1:known]), self._ids[:known]
            self.attributes[:, known : index.size] = 0
            raise
        return types

    def _describe(self, words: list[str], first: int) -> None:
        end = first + len(words)
        if end > self.attributes.shape[1]:
            self.attributes = enlarged(self.attributes, len(self.attributes), 2 * end)
        spelling.describe(words, self.attributes, first)
        if self._lexicon:
            self._lexicon.describe(self.attributes, first, end)
