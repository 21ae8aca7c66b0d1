"""Word classes learned from unlabelled text: what a model knows of words it never saw labelled.

A lexicon holds hashes of words and no text. A word is looked up as written, then folded. One that
is still missing may borrow from its longest listed part, which is the stem of an inflected name
or the head of a compound.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..chain.arrays import Hashes, Integer, Wide
from ..chain.index import KeyIndex, find
from ..kernel import kernel
from ..storage import Fields, list_of, pack, pack_array, require, unpack, unpack_array
from .spelling import ATTRIBUTES, CHARACTERS, FORM, LOWER, Spellings, attributes_of, folded_key

Classes = NDArray[np.uint16]

_KIND = "lexicon"
# Shorter parts match by chance, and longer words are addresses and codes.
_SHORTEST_PART, _LONGEST_WORD = 4, 32
_OWN = "own_"  # Tells a lexicon's columns from those of its base.


@kernel
def _find_part(buckets: Hashes, codes: Hashes, characters: Hashes) -> Integer:
    """The row of a word's longest listed ending or beginning, or 0."""
    for length in range(len(codes) - 1, _SHORTEST_PART - 1, -1):
        for start in (len(codes) - length, 0):
            row = find(buckets, folded_key(codes[start : start + length], characters))
            if row:
                return row
    return np.uint32(0)


@kernel
def _classify(
    buckets: Hashes,
    classes: Classes,
    borrowed: int,
    codes: Hashes,
    starts: Wide,
    ends: Wide,
    characters: Hashes,
    attributes: Hashes,
    first_column: int,
    first: int,
) -> None:
    for at in range(len(starts)):
        word, count = first + at, classes.shape[1]
        row = find(buckets, attributes[FORM, word]) or find(buckets, attributes[LOWER, word])
        if not row and borrowed and ends[at] - starts[at] <= _LONGEST_WORD:
            row, count = _find_part(buckets, codes[starts[at] : ends[at]], characters), borrowed
        for column in range(count):
            attributes[first_column + column, word] = classes[row, column]


class _Table:
    """One list of words. An unlisted word borrows the first `borrowed` classes of a part."""

    def __init__(self, fields: Fields) -> None:
        self.names = list_of(str, fields["names"])
        self.templates = list_of(str, fields["templates"])
        self.borrowed = int(fields["borrowed"])
        keys = unpack_array(fields["keys"], np.uint32, None)
        columns = unpack_array(fields["classes"], np.uint16, len(self.names), len(keys) + 1)
        self.index, self.classes = KeyIndex(keys), np.ascontiguousarray(columns.T)
        require(self.index.size == len(self.classes), "a word is listed twice")
        require(0 <= self.borrowed <= len(self.names), "a borrowed column is missing")


class Lexicon:
    """Columns of classes, and the feature templates that put them to use.

    It may hold the file of another lexicon, its base, whose columns come first.
    """

    def __init__(self, data: bytes, source: object = "lexicon") -> None:
        self.data = data
        self._tables = unpack(_KIND, data, _tables_of, source)
        self.names = [name for table in self._tables for name in table.names]
        self.templates = [template for table in self._tables for template in table.templates]

    @classmethod
    def build(
        cls,
        words: list[str],
        names: Sequence[str],
        classes: Classes,
        templates: Sequence[str],
        borrowed: int = 0,
    ) -> "Lexicon":
        """`classes[word, column]` counts from 1, and 0 is none. Earlier words win a shared hash."""
        keys, rows = np.unique(attributes_of(words)[FORM], return_index=True)
        # With like words side by side, finest classes first, the file is over a quarter smaller.
        by_fineness = np.argsort(classes.max(axis=0, initial=0), kind="stable")
        order = np.lexsort(classes[rows].T[by_fineness])
        keys, rows = keys[order], rows[order]
        # Row 0, for unlisted words, has no classes.
        columns = np.pad(classes[rows].T.astype(np.uint16), ((0, 0), (1, 0)))
        fields = {"names": list(names), "templates": list(templates), "borrowed": borrowed}
        arrays = {"keys": pack_array(keys), "classes": pack_array(columns)}
        return cls(pack(_KIND, fields | arrays | {"base": None}))

    def on_top_of(self, base: "Lexicon") -> "Lexicon":
        """The columns of both. Neither may have a base already."""
        fields = unpack(_KIND, self.data, dict, _KIND)
        column = re.compile(rf"\b(?=(?:{'|'.join(map(re.escape, self.names))})\b)")
        for key in ("names", "templates"):
            fields[key] = [column.sub(_OWN, each) for each in fields[key]]
        return Lexicon(pack(_KIND, fields | {"base": base.data}))

    def holds(self, data: bytes) -> bool:
        """Whether this lexicon, or its base, is that file."""
        return data in self.data

    def describe(self, words: Spellings, attributes: Hashes, first: int = 0) -> None:
        """Add the words' classes to what `spelling.describe` wrote. `words` is its result."""
        column = len(ATTRIBUTES)
        for table in self._tables:
            listed = table.index.buckets, table.classes, table.borrowed
            _classify(*listed, *words, CHARACTERS, attributes, column, first)
            column += len(table.names)


def _tables_of(fields: Fields) -> list[_Table]:
    if fields["base"] is None:
        return [_Table(fields)]
    return [unpack(_KIND, bytes(memoryview(fields["base"])), _Table, "its base"), _Table(fields)]
