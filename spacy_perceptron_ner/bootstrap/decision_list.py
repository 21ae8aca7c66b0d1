"""Decision lists, and DL-CoTrain (Collins and Singer 1999, section 3)."""

from typing import NamedTuple

import numpy as np

from .matrix import Indices, Matrix, Reals
from .task import NO_LABEL, Outcome, Task, evened, rounds

_SMOOTHING, _MIN_STRENGTH = 0.1, 0.9
# The rules for each label, round by round. The paper adds five each time, which takes 500 rounds.
_SIZES = np.unique(5 * np.geomspace(1, 500, 45).astype(int)).tolist()
_FINAL_SMOOTHING = 0.3


class DecisionList(NamedTuple):
    """An example gets the label of the first of these features that it has."""

    features: Indices
    labels: Indices

    def classify(self, matrix: Matrix) -> Indices:
        last = len(self.features)
        ranks = np.full(matrix.width, last, np.int32)
        ranks[self.features] = np.arange(last)
        return np.append(self.labels, NO_LABEL)[matrix.least(ranks, last)]


def strengths(counts: Reals, smoothing: float = _SMOOTHING) -> Reals:
    """For each row of `counts[feature, label]`, the smoothed share of its best label."""
    return (counts.max(1) + smoothing) / (counts.sum(1) + smoothing * counts.shape[1])


def strongest_first(counts: Reals, features: Indices, smoothing: float) -> DecisionList:
    features = features[np.argsort(-strengths(counts[features], smoothing), kind="stable")]
    return DecisionList(features, counts[features].argmax(1))


def cautious_list(counts: Reals, size: int) -> DecisionList:
    """For each label, the `size` most frequent features that predict it strongly."""
    totals, chosen = counts @ np.ones(counts.shape[1]), []
    needed = _MIN_STRENGTH * (totals + _SMOOTHING * counts.shape[1])
    for column in counts.T:
        strong = np.flatnonzero(column + _SMOOTHING > needed)
        chosen.append(strong[np.argsort(-totals[strong], kind="stable")[:size]])
    return strongest_first(counts, np.concatenate(chosen), _SMOOTHING)


class _Tally:
    """A view's counts by label. A round changes few labels, so only those are counted again."""

    def __init__(self, task: Task, matrix: Matrix, weights: Reals) -> None:
        self._task, self.matrix, self._weights = task, matrix, weights[:, None]
        self._labels = np.full(matrix.height, NO_LABEL)
        self._counts, self._sizes = np.zeros((matrix.width, task.label_count)), 0

    def counts(self, labels: Indices) -> Reals:
        changed = np.flatnonzero(labels != self._labels)
        change = self._task.one_hot(labels[changed]) - self._task.one_hot(self._labels[changed])
        change *= self._weights[changed]
        self._counts += self.matrix.rows(changed).totals(change)
        self._labels, self._sizes = labels, self._sizes + change.sum(0)
        return evened(self._counts, self._sizes)


def label_by_turns(task: Task, weights: Reals | float = 1.0) -> tuple[Indices, Indices]:
    """The context and the spelling label examples for each other, with ever longer lists.

    `weights` is what each example counts for. Return the last labels of each view.
    """
    in_prose = np.where(task.tables.is_row, 0.0, weights)
    context, spelling = (_Tally(task, task.matrix.only(view), in_prose) for view in task.views())
    by_spelling = task.with_seeds()
    for size in rounds(_SIZES):
        rules = cautious_list(context.counts(by_spelling), size)
        by_context = task.majority(rules.classify(context.matrix))
        rules = cautious_list(spelling.counts(by_context), size)
        by_spelling = task.with_seeds(rules.classify(spelling.matrix))
    return by_context, by_spelling


def co_train(task: Task) -> Outcome:
    """One list of both views, from the labels that they agree on."""
    task = task.without_others()
    by_context, labels = label_by_turns(task)
    labels = np.where((by_context == labels) | task.tables.is_row, labels, NO_LABEL)
    beliefs = task.one_hot(labels)
    counts = _Tally(task, task.matrix, task.weights).counts(task.with_teams(beliefs, labels))
    final = strongest_first(counts, np.flatnonzero(counts.any(1)), _FINAL_SMOOTHING)
    return Outcome(task.with_teams(beliefs, final.classify(task.matrix)), final.classify)
