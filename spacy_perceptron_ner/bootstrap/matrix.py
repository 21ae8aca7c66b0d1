"""Which features each example has: a sparse matrix of ones, and the products that learners need."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..chain.arrays import Flags, Ints
from ..kernel import kernel

Reals = NDArray[np.float64]
Indices = NDArray[np.integer]


@kernel
def _add_rows(offsets: Ints, columns: Ints, values: Reals, sums: Reals) -> None:
    for row in range(len(sums)):
        for column in columns[offsets[row] : offsets[row + 1]]:
            for label in range(sums.shape[1]):
                sums[row, label] += values[column, label]


@kernel
def _add_columns(offsets: Ints, columns: Ints, values: Reals, sums: Reals) -> None:
    for row in range(len(values)):
        for column in columns[offsets[row] : offsets[row + 1]]:
            for label in range(sums.shape[1]):
                sums[column, label] += values[row, label]


@kernel
def _lower_rows(offsets: Ints, columns: Ints, values: Ints, least: Ints) -> None:
    for row in range(len(least)):
        for column in columns[offsets[row] : offsets[row + 1]]:
            if values[column] < least[row]:
                least[row] = values[column]


class Matrix(NamedTuple):
    """Row `i` has ones in `columns[offsets[i] : offsets[i + 1]]`."""

    offsets: Ints
    columns: Ints
    width: int

    @property
    def height(self) -> int:
        return len(self.offsets) - 1

    def row(self, i: int) -> Ints:
        return self.columns[self.offsets[i] : self.offsets[i + 1]]

    def owners(self) -> Ints:
        """The row of each entry in `columns`."""
        return np.repeat(np.arange(self.height, dtype=np.int32), np.diff(self.offsets))

    def rows(self, chosen: Indices) -> "Matrix":
        sizes = self.offsets[chosen + 1] - self.offsets[chosen]
        offsets = offsets_of(sizes)
        places = np.repeat(self.offsets[chosen] - offsets[:-1], sizes) + np.arange(offsets[-1])
        return Matrix(offsets, self.columns[places], self.width)

    def only(self, is_kept: Flags) -> "Matrix":
        """The columns that are kept, numbered afresh."""
        kept, numbers = is_kept[self.columns], offsets_of(is_kept)
        return Matrix(offsets_of(kept)[self.offsets], numbers[self.columns[kept]], int(numbers[-1]))

    def transposed(self) -> "Matrix":
        sizes = np.bincount(self.columns, minlength=self.width)
        order = np.argsort(self.columns, kind="stable")
        return Matrix(offsets_of(sizes), self.owners()[order], self.height)

    def times(self, values: Reals) -> Reals:
        """The product with `values[column, label]`."""
        sums = np.zeros((self.height, values.shape[1]))
        _add_rows(self.offsets, self.columns, values, sums)
        return sums

    def totals(self, values: Reals) -> Reals:
        """For each column, the sum of `values[row, label]` over the rows that have it."""
        sums = np.zeros((self.width, values.shape[1]))
        _add_columns(self.offsets, self.columns, values, sums)
        return sums

    def least(self, values: Ints, ceiling: int) -> Ints:
        """The least of `values[column]` in each row."""
        least = np.full(self.height, ceiling, np.int32)
        _lower_rows(self.offsets, self.columns, values, least)
        return least


def one_in_each_row(columns: ArrayLike, width: int) -> Matrix:
    ones = np.asarray(columns, np.int32)
    return Matrix(np.arange(len(ones) + 1, dtype=np.int32), ones, width)


def offsets_of(sizes: ArrayLike) -> Ints:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)
