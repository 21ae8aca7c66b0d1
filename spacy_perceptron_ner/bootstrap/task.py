"""What every method starts from, and what it gives back."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from ..chain.arrays import Flags
from .english import ORGANISATION_LABELS, PLACE_LABELS
from .examples import Examples
from .matrix import Indices, Matrix, Reals, one_in_each_row
from .tables import Tables
from .views import CONTEXT_KINDS

NO_LABEL = -1

# A feature of so few examples is not common, however small the corpus.
_NEVER_COMMON = 100
# A few seeds can make a very common feature look precise, and its rule then floods the labels.
_COMMON_SHARE = 0.01


class Outcome(NamedTuple):
    labels: Indices  # For each example, or NO_LABEL where the method is unsure.
    classify: Callable[[Matrix], Indices]  # Wanted labels, for examples with these columns.


class Task:
    """Examples, of which the seeds have labelled a few.

    The `wanted` labels come first, and the `others` only keep examples out of them. A `background`
    is a single other label without seeds.
    """

    def __init__(
        self, examples: Examples, seeded: Indices, wanted: list[str], others: int, background: bool
    ):
        self.examples, self.matrix, self.tables = examples, examples.matrix, Tables(examples)
        self.wanted, self.label_count, self.background = wanted, len(wanted) + others, background
        self.is_seed, self._seeded = seeded != NO_LABEL, seeded
        self.is_context = examples.has_kind(CONTEXT_KINDS)

        _, self._name, sizes = np.unique(examples.names(), return_inverse=True, return_counts=True)
        self.mentions = sizes[self._name].astype(float)  # How often each example's name occurs.
        # A name counts as the root of its mentions, so that a few frequent ones do not dominate.
        self.weights = self.mentions**-0.5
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
        task, seeded = copy(self), np.where(self._seeded < len(self.wanted), self._seeded, NO_LABEL)
        task.label_count, task.is_seed, task._seeded = len(self.wanted), seeded != NO_LABEL, seeded
        return task

    def views(self) -> tuple[Flags, Flags]:
        """The columns of the context and of the spelling that recur, and are not very common."""
        counts = np.bincount(self.matrix.columns, minlength=self.matrix.width)
        useful = (counts > 1) & (counts <= max(_COMMON_SHARE * self.matrix.height, _NEVER_COMMON))
        return useful & self.is_context, useful & ~self.is_context

    def with_seeds(self, labels: Indices | int = NO_LABEL) -> Indices:
        """The labels, overruled by the seeds."""
        return np.where(self.is_seed, self._seeded, labels)

    def with_teams(self, beliefs: Reals, labels: Indices | int = NO_LABEL) -> Indices:
        """The labels, overruled by the seeds and by the tables under `beliefs[example, label]`."""
        places, organisations = (
            [number for number, label in enumerate(self.wanted) if label.upper() in names]
            for names in (PLACE_LABELS, ORGANISATION_LABELS)
        )
        if organisations:
            is_team = self.tables.teams(beliefs[:, places].sum(1), beliefs[:, organisations[0]])
            labels = np.where(is_team, organisations[0], labels)
        return self.with_seeds(labels)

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


def rounds(steps: Iterable[int]) -> Iterable[int]:
    return tqdm(steps, desc="Labelling", unit="round", disable=None, leave=False)
