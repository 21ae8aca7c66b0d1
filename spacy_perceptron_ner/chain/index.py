"""A hash table from 32-bit keys to row numbers, built for look-ups that overlap in memory.

A bucket is one cache line: seven keys, their count, seven rows and a zero. One vector comparison
searches it, and a missing key selects the zero, so a look-up has no branch to mispredict.
Rows count from 1 in order of insertion; row 0 stands for every missing key.
"""

import numpy as np

from ..kernel import inline_kernel, kernel
from .arrays import Hashes, Integer, Ints, Longs, aligned_zeros, as_int, enlarged
from .simd import first_match

_SLOTS = _COUNT = 7
_ROWS = 8
_MEAN_LOAD = 3


@kernel
def mix(state: Integer, value: Integer) -> Integer:
    """Fold a value into a 32-bit hash."""
    product = np.uint32((np.uint32(state) ^ np.uint32(value)) * np.uint32(0x9E3779B1))
    return np.uint32(product ^ (product >> np.uint32(15)))


@kernel
def find(buckets: Hashes, key: Integer) -> Integer:
    bucket = as_int(key)
    while True:
        bucket &= len(buckets) - 1
        row = buckets[bucket, _ROWS + first_match(buckets, bucket, 0, key)]
        if buckets[bucket, _COUNT] < _SLOTS or row:
            return row
        bucket += 1


@kernel
def insert(buckets: Hashes, keys: Hashes, row: Integer, key: Integer) -> None:
    """Give `row` to a key that is not in the table."""
    bucket = as_int(key) & (len(buckets) - 1)
    while buckets[bucket, _COUNT] == _SLOTS:
        bucket = (bucket + 1) & (len(buckets) - 1)
    slot = buckets[bucket, _COUNT]
    buckets[bucket, slot] = key
    buckets[bucket, _ROWS + slot] = row
    buckets[bucket, _COUNT] = slot + 1
    keys[row] = key


@kernel
def _add_all(buckets: Hashes, keys: Hashes, size: int, wanted: Hashes, rows: Ints) -> int:
    for position in range(len(wanted)):
        rows[position] = find(buckets, wanted[position])
        if not rows[position]:
            rows[position] = size
            insert(buckets, keys, size, wanted[position])
            size += 1
    return size


@kernel
def _find_all(buckets: Hashes, wanted: Hashes, rows: Ints) -> None:
    for position in range(len(wanted)):
        rows[position] = find(buckets, wanted[position])


class KeyIndex:
    """The table and the key of each row. `size` counts row 0."""

    def __init__(self, keys: Hashes | None = None) -> None:
        self.size = 1
        self.keys = np.zeros(1, np.uint32)
        self.buckets = aligned_zeros((1, 16), np.uint32)
        if keys is not None:
            self.add(keys)

    @property
    def capacity(self) -> int:
        return len(self.keys)

    def copy(self) -> "KeyIndex":
        twin = KeyIndex()
        twin.size, twin.keys, twin.buckets = self.size, self.keys.copy(), enlarged(self.buckets)
        return twin

    def reserve(self, extra: int) -> None:
        """Make room for kernels to insert `extra` more keys."""
        if self.size + extra <= self.capacity:
            return
        count = 1 << ((self.size + extra) // _MEAN_LOAD).bit_length()
        held = self.keys[1 : self.size]
        self.buckets = aligned_zeros((count, 16), np.uint32)
        self.keys = enlarged(self.keys, count * _MEAN_LOAD)
        _add_all(self.buckets, self.keys, 1, held, np.empty(len(held), np.int32))

    def add(self, keys: Hashes) -> Ints:
        """The row of each key, new if need be."""
        self.reserve(len(keys))
        rows = np.empty(len(keys), np.int32)
        self.size = _add_all(self.buckets, self.keys, self.size, keys, rows)
        return rows

    def find(self, keys: Hashes) -> Ints:
        rows = np.empty(len(keys), np.int32)
        _find_all(self.buckets, keys, rows)
        return rows


_ID, _NUMBER = range(2)


@inline_kernel
def mix_id(state: Integer, value: Integer) -> Integer:
    """Fold a value into a 64-bit hash."""
    product = (state ^ np.uint64(value)) * np.uint64(0x9E3779B97F4A7C15)
    return product ^ (product >> np.uint64(29))


@inline_kernel
def _slot_of(table: Longs, wanted: Integer) -> Integer:
    slot = as_int(mix(wanted >> np.uint64(32), wanted)) & (len(table) - 1)
    while table[slot, _NUMBER] and table[slot, _ID] != wanted:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@inline_kernel
def look_up(table: Longs, wanted: Integer) -> Integer:
    """An id's number, or 0."""
    return as_int(table[_slot_of(table, wanted), _NUMBER])


@inline_kernel
def number_of(table: Longs, wanted: Integer, new_number: Integer) -> Integer:
    """An id's number. An id that has none is given `new_number`."""
    slot = _slot_of(table, np.uint64(wanted))
    if not table[slot, _NUMBER]:
        table[slot, _ID], table[slot, _NUMBER] = wanted, new_number
    return as_int(table[slot, _NUMBER])


@kernel
def _copy_ids(old: Longs, limit: int, table: Longs) -> None:
    for slot in range(len(old)):
        if 0 < old[slot, _NUMBER] < limit:
            number_of(table, old[slot, _ID], old[slot, _NUMBER])


class IdIndex:
    """Numbers for 64-bit ids. Caches use it, where a 32-bit collision would change a result."""

    def __init__(self) -> None:
        self._table: Longs = np.zeros((1, 2), np.uint64)

    @classmethod
    def of(cls, ids: Longs, numbers: Longs | None = None) -> Longs:
        """A table for `look_up` that has these ids, by default with the number 1."""
        index = cls()
        if len(ids):
            index._table = np.column_stack([ids, np.ones_like(ids) if numbers is None else numbers])
            index._rebuild(4 << len(ids).bit_length(), 2**62)
        return index._table

    def with_room(self, count: int) -> Longs:
        """The table for `number_of`, large enough for `count` ids in all."""
        if 2 * count >= len(self._table):
            self._rebuild(4 << count.bit_length(), count)
        return self._table

    def truncate(self, limit: int) -> None:
        """Forget the ids whose numbers are `limit` or more."""
        self._rebuild(len(self._table), limit)

    def _rebuild(self, slots: int, limit: int) -> None:
        table = np.zeros((slots, 2), np.uint64)
        _copy_ids(self._table, limit, table)
        self._table = table
