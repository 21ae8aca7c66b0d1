"""Decision lists, and DL-CoTrain (Collins and Singer 1999, section 3)."""

from typing import NamedTuple

import numpy as np

from .matrix import Indices, Matrix, Reals
from .task import NO_LABEL, Outcome, Task, evened, rounds

MIN_PRECISION = 0.95

_SMOOTHING = 0.1
_STEP, _MOST_RULES = 5, 2500


class DecisionList(NamedTuple):
    """An example gets the label of the first of these features that it has."""

    features: Indices
    labels: Indices

    def classify(self, matrix: Matrix) -> Indices:
        last = len(self.features)
        ranks = np.full(matrix.width, last, np.int32)
        ranks[self.features] = np.arange(last)
        return np.append(self.labels, NO_LABEL)[matrix.least(ranks, last)]


def strengths(counts: Reals) -> Reals:
    """For each row of `counts[feature, label]`, the smoothed share of its best label."""
    return (counts.max(1) + _SMOOTHING) / (counts.sum(1) + _SMOOTHING * counts.shape[1])


def strongest_first(counts: Reals, features: Indices) -> DecisionList:
    features = features[np.argsort(-strengths(counts[features]), kind="stable")]
    return DecisionList(features, counts[features].argmax(1))


def cautious_list(counts: Reals, size: int) -> DecisionList:
    """For each label, the `size` most frequent features that predict it precisely."""
    totals, chosen = counts @ np.ones(counts.shape[1]), []
    for column in counts.T:
        precise = np.flatnonzero(column > MIN_PRECISION * totals)
        chosen.append(precise[np.argsort(-totals[precise], kind="stable")[:size]])
    return strongest_first(counts, np.concatenate(chosen))


class _Tally:
    """A view's counts by label. A round changes few labels, so only those are counted again."""

    def __init__(self, task: Task, matrix: Matrix) -> None:
        self._task, self.matrix = task, matrix
        self._labels = np.full(matrix.height, NO_LABEL)
        self._counts, self._sizes = np.zeros((matrix.width, task.label_count)), 0

    def counts(self, labels: Indices) -> Reals:
        changed = np.flatnonzero(labels != self._labels)
        change = self._task.one_hot(labels[changed]) - self._task.one_hot(self._labels[changed])
        self._counts += self.matrix.rows(changed).totals(change)
        self._labels, self._sizes = labels, self._sizes + change.sum(0)
        return evened(self._counts, self._sizes)


def co_train(task: Task) -> Outcome:
    """The context and the spelling label examples for each other, with ever longer lists."""
    task = task.without_others()
    context, spelling = (_Tally(task, task.matrix.only(view)) for view in task.views())
    labels = task.with_seeds()
    for finished in rounds(_MOST_RULES // _STEP):
        size = _STEP * (finished + 1)
        by_context = cautious_list(context.counts(labels), size).classify(context.matrix)
        rules = cautious_list(spelling.counts(task.majority(by_context)), size)
        previous, labels = labels, task.with_seeds(rules.classify(spelling.matrix))
        if len(rules.features) < size and np.array_equal(labels, previous):
            break
    counts = _Tally(task, task.matrix).counts(labels)
    final = strongest_first(counts, np.flatnonzero(counts.any(1)))
    return Outcome(task.with_seeds(final.classify(task.matrix)), final.classify)
