"""The temperature at which a model's confidence matches how often it is right.

A model is only honest about text that it has not learned from, and all of that arrives in the
first epoch. So each new batch is tagged before it is learned, and the latest results are kept.
Scores keep growing in later epochs; the temperature follows their spread on a fixed sample.
"""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Flags, Floats, Hashes, Ints
from ..chain.posterior import Posterior
from ..chain.states import FORBIDDEN, spans_of
from ..chain.viterbi import best_path
from ..chain.weights import TrainingWeights
from ..learners.batch import Batch

# Fitted on the dev sets of six corpora: the best temperature is near 0.8 times the spread of the
# scores, and over 20 epochs it grows as the spread to the power of 0.75.
_USUAL_RATIO, _GROWTH = 0.8, 0.75
# The usual ratio counts for this many entities.
_PRIOR_ENTITIES = 20
_SAMPLE_TOKENS, _KEPT_TOKENS = 2_000, 50_000


class _Trial(NamedTuple):
    """A prediction for new text. Only some of its entities could be checked."""

    scores: Floats
    transitions: Floats
    path: Ints
    is_checked: Flags
    right: int
    spread: float


class Calibration:
    def __init__(self, inherited: float | None = None) -> None:
        """A model trained earlier may have seen the batches, so they only raise its temperature."""
        self._inherited = inherited
        self._first_spread = self._fitted = 0.0
        self._sample: tuple[Hashes, Ints] = np.zeros(0, np.uint32), np.zeros(2, np.int32)
        self._trials: deque[_Trial] = deque()
        self._tokens = self._kept_tokens = 0

    def _spread(self, weights: TrainingWeights) -> float:
        scores, transitions = weights.lattice(*self._sample)
        scores = scores[np.diff(self._sample[1]) > 0][:, transitions.max(axis=0) > FORBIDDEN]
        return float(scores.std(axis=1).mean()) if len(scores) else 0.0

    def observe(self, weights: TrainingWeights, batch: Batch) -> None:
        """Tag a batch that the weights have not learned from."""
        if len(self._sample[1]) < min(_SAMPLE_TOKENS, len(batch.offsets)):
            offsets = batch.offsets[:_SAMPLE_TOKENS].copy()
            self._sample = batch.keys[: offsets[-1]].copy(), offsets
        spread = self._spread(weights)
        self._first_spread = self._first_spread or spread
        self._tokens += len(batch.gold)
        self._fitted = 0.0
        if spread:
            self._trials.append(_try(weights, batch, spread))
            self._kept_tokens += len(self._trials[-1].path)
        while len(self._trials) > 1 and self._kept_tokens > min(_KEPT_TOKENS, self._tokens / 2):
            self._kept_tokens -= len(self._trials.popleft().path)

    def temperature(self, weights: TrainingWeights) -> float:
        """In the units of `weights`."""
        spread = self._spread(weights)
        if not spread:
            return self._inherited or 1.0
        usual = _USUAL_RATIO * spread
        if self._inherited:
            usual = self._inherited * (spread / (self._first_spread or spread)) ** _GROWTH
        count = sum(int(trial.is_checked.sum()) for trial in self._trials)
        if not count:
            return usual
        self._fitted = self._fitted or _fit(self._trials)
        factor = (self._fitted * spread**_GROWTH / usual) ** (count / (count + _PRIOR_ENTITIES))
        return usual * (max(factor, 1) if self._inherited else factor)


def _try(weights: TrainingWeights, batch: Batch, spread: float) -> _Trial:
    offsets = batch.offsets[: _KEPT_TOKENS + 1]
    scores, transitions = weights.lattice(batch.keys, offsets)
    gold = batch.gold[: len(scores)]
    scores[batch.gaps[: len(scores)], 1:] = FORBIDDEN
    path = best_path(scores, transitions)
    starts, ends, _ = spans_of(path).T
    unknown, wrong = (np.append(0, np.cumsum(x)) for x in (gold >= len(transitions), gold != path))
    checked = unknown[starts] == unknown[ends]
    right = np.count_nonzero(checked & (wrong[starts] == wrong[ends]))
    return _Trial(scores, transitions, path, checked, int(right), spread)


def _fit(trials: Sequence[_Trial]) -> float:
    """The temperature, at a spread of 1, that makes confidences add up to the right answers."""
    temperature, step = _USUAL_RATIO * trials[-1].spread ** (1 - _GROWTH), 4.0
    for _ in range(7):
        excess, step = 0.0, math.sqrt(step)
        for trial in trials:
            posterior = Posterior(trial.transitions, temperature * trial.spread**_GROWTH)
            confidences = posterior.entity_probabilities(trial.scores, trial.path)
            excess += confidences[trial.is_checked].sum() - trial.right
        temperature *= step if excess > 0 else 1 / step
    return temperature
