"""Lists of names, matched in any letter case as evidence for the model."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.util import minibatch

from ..chain.arrays import Hashes, Ints
from ..chain.encoding import BEGIN, INSIDE, LAST, ROLES, UNIT
from ..chain.index import KeyIndex, find, mix
from ..kernel import kernel
from ..storage import Fields, list_of, pack_array, require, unpack_array
from .spelling import GAP, LOWER, attributes_of

MAX_NAME_WORDS = 32


@kernel
def _prefix_keys(words: Hashes, ends: Ints) -> None:
    """Turn each word's hash into that of its name up to and including it."""
    start = 0
    for end in ends:
        key = np.uint32(1)
        for word in range(start, end):
            words[word] = key = mix(key, words[word])
        start = end


@kernel
def _match(buckets: Hashes, memberships: Ints, lower: Hashes, column: Hashes) -> None:
    """Mark the longest names, from left to right."""
    start = 0
    while start < len(lower):
        key, end, membership = np.uint32(1), start + 1, 0
        for word in range(start, min(start + MAX_NAME_WORDS, len(lower))):
            key = mix(key, lower[word])
            row = find(buckets, key)
            if not row or lower[word] == GAP:
                break
            if memberships[row]:
                end, membership = word + 1, int(memberships[row])
        for word in range(start, end if membership else start):
            role = BEGIN if word == start else LAST if word == end - 1 else INSIDE
            column[word] = 4 * membership + (UNIT if end - start == 1 else role)
        start = end


class Gazetteer:
    """Every prefix of a name has a row; a whole name's row says which set of lists it is on."""

    def __init__(self, index: KeyIndex, memberships: Ints, list_sets: list[str]) -> None:
        self._index, self._memberships, self._list_sets = index, memberships, list_sets

    @classmethod
    def build(cls, entries: Iterable[tuple[str, Sequence[str]]]) -> "Gazetteer":
        """From pairs of a list's name and the words of one entry."""
        index, rows_by_list = KeyIndex(), dict[str, list[int]]()
        for batch in minibatch((entry for entry in entries if entry[1]), 50_000):
            keys = attributes_of([word for _, words in batch for word in words])[LOWER]
            ends = np.cumsum([len(words) for _, words in batch], dtype=np.int32)
            _prefix_keys(keys, ends)
            for (name, _), row in zip(batch, index.add(keys)[ends - 1].tolist(), strict=True):
                rows_by_list.setdefault(name, []).append(row)
        memberships, list_sets = np.zeros(index.size, np.int32), [""]
        for name, rows in rows_by_list.items():
            earlier, position = np.unique(memberships[rows], return_inverse=True)
            memberships[rows] = len(list_sets) + position
            list_sets += [f"{list_sets[old]}+{name}" if old else name for old in earlier]
        return cls(index, memberships, list_sets)

    def match(self, lower: Hashes, column: Hashes) -> None:
        _match(self._index.buckets, self._memberships, lower, column)

    def describe(self, value: int) -> str:
        """A value of the matched column, in words."""
        membership, role = divmod(value, len(ROLES))
        return f"{'BILU'[role]}-{self._list_sets[membership]}"

    def to_fields(self) -> Fields:
        return {
            "keys": pack_array(self._index.keys[1 : self._index.size]),
            "memberships": pack_array(self._memberships),
            "list_sets": self._list_sets,
        }

    @classmethod
    def from_fields(cls, fields: Fields) -> "Gazetteer":
        index = KeyIndex(unpack_array(fields["keys"], np.uint32, None))
        memberships = unpack_array(fields["memberships"], np.int32, index.size)
        list_sets = list_of(str, fields["list_sets"])
        require(0 <= memberships.min() <= memberships.max() < len(list_sets), "bad gazetteer")
        return cls(index, memberships, list_sets)
