"""What every method starts from, and what it gives back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from ..chain.arrays import Flags
from .examples import Examples
from .matrix import Indices, Matrix, Reals, one_in_each_row
from .views import CONTEXT_KINDS

NO_LABEL = -1

# A few seeds can make a very common feature look precise, and its rule then floods the labels.
_COMMON_SHARE, _NEVER_COMMON = 0.01, 100


class Outcome(NamedTuple):
    labels: Indices  # For each example, or NO_LABEL where the method is unsure.
    classify: Callable[[Matrix], Indices]  # Wanted labels, for examples with these columns.


class Task:
    """Examples, of which the seeds have labelled a few.

    The `wanted` labels come first, and the `others` only keep examples out of them. A `background`
    is a single other label without seeds.
    """

    def __init__(
        self, examples: Examples, seeded: Indices, wanted: int, others: int, background: bool
    ):
        self.examples, self.matrix = examples, examples.matrix
        self.wanted, self.label_count, self.background = wanted, wanted + others, background
        self.is_seed, self._seeded = seeded != NO_LABEL, seeded
        self.is_context = examples.has_kind(CONTEXT_KINDS)

        _, self._name, sizes = np.unique(examples.names(), return_inverse=True, return_counts=True)
        self.mentions = sizes[self._name].astype(float)  # How often each example's name occurs.
        self._by_name = one_in_each_row(self._name, len(sizes))
        self.is_shared = self._shared_features()

    def _shared_features(self) -> Flags:
        """The features of two names or more. Only they can carry a label to a new name."""
        names, columns = self._name[self.matrix.owners()], self.matrix.columns
        some_name = np.zeros(self.matrix.width, names.dtype)
        some_name[columns] = names
        return np.bincount(columns[some_name[columns] != names], minlength=self.matrix.width) > 0

    def without_others(self) -> "Task":
        """For co-training, whose hard choices let the other labels take over the wanted ones."""
        seeded = np.where(self._seeded < self.wanted, self._seeded, NO_LABEL)
        return Task(self.examples, seeded, self.wanted, others=0, background=False)

    def views(self) -> tuple[Flags, Flags]:
        """The columns of the context and of the spelling, without the rarest and commonest."""
        counts = np.bincount(self.matrix.columns, minlength=self.matrix.width)
        useful = (counts > 1) & (counts <= max(_COMMON_SHARE * self.matrix.height, _NEVER_COMMON))
        return useful & self.is_context, useful & ~self.is_context

    def with_seeds(self, labels: Indices | int = NO_LABEL) -> Indices:
        """The labels, overruled by the seeds."""
        return np.where(self.is_seed, self._seeded, labels)

    def one_hot(self, labels: Indices) -> Reals:
        return np.eye(self.label_count + 1, self.label_count)[labels]

    def pooled(self, values: Reals) -> Reals:
        """For each example, the sum of `values[example, label]` over all mentions of its name."""
        return self._by_name.totals(values)[self._name]

    def majority(self, labels: Indices) -> Indices:
        """For each example, the label that most labelled mentions of its name have, if any."""
        width = self.label_count + 1
        votes = np.bincount(self._name * width + labels + 1, minlength=self._by_name.width * width)
        votes = votes.reshape(-1, width)[:, 1:]
        names, winners = np.nonzero(2 * votes > (votes @ np.ones(width - 1, int))[:, None])
        by_name = np.full(len(votes), NO_LABEL)
        by_name[names] = winners
        return by_name[self._name]


def evened(counts: Reals, sizes: Reals) -> Reals:
    """Counts as if all labels were equally frequent. Otherwise the largest swallows the rest."""
    return counts * (sizes.mean(-1, keepdims=True) / np.where(sizes > 0, sizes, np.inf))


def rounds(count: int) -> "tqdm[int]":
    return tqdm(range(count), desc="Labelling", unit="round", disable=None, leave=False)
