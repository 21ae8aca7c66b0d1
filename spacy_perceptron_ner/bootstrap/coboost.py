"""CoBoost (Collins and Singer 1999, section 4): two boosted classifiers that learn to agree.

A rule has one feature, votes for one label, and abstains without the feature. An example's loss is
the sum over wrong labels of exp(their score - the right label's score).
"""

import numpy as np

from .matrix import Indices, Matrix, Reals
from .task import NO_LABEL, Outcome, Task, evened, rounds

# How many rules each round adds for each label, so that one pass over the data finds many.
_SIZES, _FINAL_SIZES = range(6, 73, 6), [200] * 3
_SMOOTHING = 0.5
# A classifier passes a label on once it leads by this much.
_MARGIN = 2.0


class _Booster:
    def __init__(self, task: Task, matrix: Matrix, weights: Reals) -> None:
        self._task, self._matrix, self._weights = task, matrix, weights
        self._examples_with = self._matrix.transposed()
        self.votes = np.zeros((self._matrix.width, task.label_count))
        self.scores = np.zeros((self._matrix.height, task.label_count))

    def boost(self, labels: Indices, size: int) -> None:
        """Add the `size` rules for each label that promise to lower the loss the most."""
        truth = self._task.one_hot(labels)
        weights = self._weights * (truth @ evened(np.ones(truth.shape[1]), self._weights @ truth))
        right, wrong = map(self._matrix.totals, _losses(self.scores, truth, weights))
        gains = np.sqrt(right) - np.sqrt(wrong)
        best = np.argsort(-gains, axis=0, kind="stable")[:size]
        rules = [(feature, label) for row in best for label, feature in enumerate(row)]
        for feature, label in sorted(rules, key=lambda rule: -gains[rule]):
            rows = self._examples_with.row(feature)
            right, wrong = _losses(self.scores[rows], truth[rows], weights[rows])
            odds = (right[:, label].sum() + _SMOOTHING) / (wrong[:, label].sum() + _SMOOTHING)
            vote = np.log(max(odds, 1)) / 2
            self.votes[feature, label] += vote
            self.scores[rows, label] += vote


def _losses(scores: Reals, truth: Reals, weights: Reals) -> tuple[Reals, Reals]:
    """The loss that a vote for each label would shrink, and the loss that it would grow."""
    leads = scores - (scores * truth).sum(1, keepdims=True)
    wrong = np.exp(leads) * (1 - truth) * weights[:, None]
    return truth * wrong.sum(1, keepdims=True), wrong


def _clear_winners(scores: Reals) -> Indices:
    second, first = np.sort(scores)[:, -2:].T
    return np.where(first - second > _MARGIN, scores.argmax(1), NO_LABEL)


def co_boost(task: Task) -> Outcome:
    """Each classifier learns from the seeds and the other's labels; then one learns from both."""
    task, in_prose = task.without_others(), np.where(task.tables.is_row, 0.0, 1.0)
    context, spelling = (_Booster(task, task.matrix.only(view), in_prose) for view in task.views())
    for size in rounds(_SIZES):
        context.boost(task.with_seeds(_clear_winners(spelling.scores)), size)
        by_context = task.pooled(context.scores) / np.sqrt(task.mentions)[:, None]
        spelling.boost(task.with_seeds(_clear_winners(by_context)), size)
    labels = _clear_winners(context.scores + by_context / 2 + spelling.scores)
    beliefs, final = task.one_hot(labels), _Booster(task, task.matrix, task.weights)
    for size in rounds(_FINAL_SIZES):
        final.boost(task.with_teams(beliefs, labels), size)
    labels = task.with_teams(beliefs, _clear_winners(final.scores))
    return Outcome(labels, lambda matrix: matrix.times(final.votes).argmax(1))
