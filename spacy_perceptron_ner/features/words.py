"""Word types: each distinct word is described once, and tokens refer to it by number."""

from collections.abc import Container

import numpy as np

from ..chain.arrays import Hashes, Ints, Longs, enlarged, lazy_zeros
from ..chain.index import IdIndex, number_of
from ..kernel import kernel
from . import spelling
from .lexicon import Lexicon
from .roles import BREAKS
from .tokens import WORD, Tokens

# The type of the padding between sentences.
GAP_TYPE = 0
# Then a pause for each kind of break: a comma, but for its attribute "pause".
PAUSE_TYPES = slice(1, 1 + len(BREAKS))
FIRST_PAUSE_TYPE = PAUSE_TYPES.start
# Then the two words that some conventions count as part of a name.
ARTICLE_TYPE, POSSESSIVE_TYPE = PAUSE_TYPES.stop, PAUSE_TYPES.stop + 1
_RESERVED = [*[","] * len(BREAKS), "the", "'s"]


@kernel
def _intern(rows: Longs, table: Longs, size: int, types: Ints, first_tokens: Ints) -> int:
    """List the first token of each new word, and return their number."""
    new = 0
    for token in range(len(rows)):
        types[token] = number_of(table, rows[token, WORD], size + new)
        if types[token] == size + new:
            first_tokens[new] = token
            new += 1
    return new


class WordTable:
    """`attributes[attribute, type]` for the words seen so far."""

    def __init__(
        self, lexicon: Lexicon | None, room: int = 100_000, kept: Container[str] = ()
    ) -> None:
        """The table grows past `room` words if it must. Those in `kept` keep their spelling."""
        self._lexicon, self._index, self._size = lexicon, IdIndex(), 1 + len(_RESERVED)
        self._kept = kept
        count = len(spelling.ATTRIBUTES) + (len(lexicon.names) if lexicon else 0)
        self.attributes: Hashes = lazy_zeros((count, room), np.uint32)
        self.attributes[: spelling.LENGTH, GAP_TYPE] = spelling.GAP
        self._describe(spelling.spellings_of(_RESERVED), FIRST_PAUSE_TYPE, self._size)
        self.attributes[spelling.PAUSE, PAUSE_TYPES] = range(FIRST_PAUSE_TYPE, PAUSE_TYPES.stop)

    def __len__(self) -> int:
        return self._size

    def types_of(self, tokens: Tokens) -> Ints:
        """The type of each token."""
        known, count = self._size, len(tokens.rows)
        table = self._index.with_room(known + count)
        types, first_tokens = np.empty(count, np.int32), np.empty(count, np.int32)
        try:
            if new := _intern(tokens.rows, table, known, types, first_tokens):
                self._describe(tokens.spell(first_tokens[:new]), known, known + new)
                self._size += new
        except BaseException:
            # Even after Ctrl-C, no word may stay in the table without its attributes.
            self._index.truncate(self._size)
            self.attributes[:, self._size : known + count] = 0
            raise
        return types

    def _describe(self, words: spelling.Spellings, first: int, end: int) -> None:
        if end > self.attributes.shape[1]:
            self.attributes = enlarged(self.attributes, len(self.attributes), 2 * end)
        words = spelling.describe(words, self.attributes, first, self._kept)
        if self._lexicon:
            self._lexicon.describe(words, self.attributes, first)
