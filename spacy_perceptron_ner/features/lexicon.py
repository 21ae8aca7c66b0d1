"""Word classes learned from unlabelled text: what a model knows of words it never saw labelled.

A lexicon holds hashes of words and no text. A word is looked up as written, then folded.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..chain.arrays import Hashes
from ..chain.index import KeyIndex, find
from ..kernel import kernel
from ..storage import Fields, list_of, pack, pack_array, require, unpack, unpack_array
from .spelling import ATTRIBUTES, FORM, LOWER, attributes_of

Classes = NDArray[np.uint16]

_FIRST_CLASS = len(ATTRIBUTES)


@kernel
def _classify(buckets: Hashes, classes: Classes, attributes: Hashes, start: int, end: int) -> None:
    for word in range(start, end):
        row = find(buckets, attributes[FORM, word]) or find(buckets, attributes[LOWER, word])
        for column in range(classes.shape[1]):
            attributes[_FIRST_CLASS + column, word] = classes[row, column]


class Lexicon:
    """Columns of classes, and the feature templates that put them to use."""

    def __init__(self, data: bytes, source: object = "lexicon") -> None:
        self.data = data
        unpack("lexicon", data, self._read, source)

    def _read(self, fields: Fields) -> None:
        self.names = list_of(str, fields["names"])
        self.templates = list_of(str, fields["templates"])
        keys = unpack_array(fields["keys"], np.uint32, None)
        columns = unpack_array(fields["classes"], np.uint16, len(self.names), len(keys) + 1)
        self._index, self._classes = KeyIndex(keys), np.ascontiguousarray(columns.T)
        require(self._index.size == len(self._classes), "a word is listed twice")

    @classmethod
    def build(
        cls, words: list[str], names: Sequence[str], classes: Classes, templates: Sequence[str]
    ) -> "Lexicon":
        """`classes[word, column]` counts from 1, and 0 is none. Earlier words win a shared hash."""
        keys, rows = np.unique(attributes_of(words)[FORM], return_index=True)
        # With like words side by side, finest classes first, the file is over a quarter smaller.
        by_fineness = np.argsort(classes.max(axis=0, initial=0), kind="stable")
        order = np.lexsort(classes[rows].T[by_fineness])
        keys, rows = keys[order], rows[order]
        # Row 0, for unlisted words, has no classes.
        columns = np.pad(classes[rows].T.astype(np.uint16), ((0, 0), (1, 0)))
        fields = {"names": list(names), "templates": list(templates)}
        return cls(
            pack("lexicon", {**fields, "keys": pack_array(keys), "classes": pack_array(columns)})
        )

    def describe(self, attributes: Hashes, start: int, end: int) -> None:
        """Add the classes of the words from `start` to `end`, after their spelling."""
        _classify(self._index.buckets, self._classes, attributes, start, end)
