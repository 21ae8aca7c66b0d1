"""What the counting learners share: the counts, and the way from probabilities to weights."""

from abc import ABC, abstractmethod

import numpy as np

from ..chain.arrays import Floats, Ints, enlarged
from ..chain.index import KeyIndex
from ..chain.states import OUTSIDE
from ..chain.tagset import TagSet
from ..chain.weights import TrainingWeights, Weights
from .batch import Batch

UNIT = 1 / 64

_LEAST_PROBABILITY = 1e-30


class Counting(ABC):
    """A learner that must see each document once. Only tokens that are known exactly count."""

    unit, margin = UNIT, 0.0

    def __init__(self) -> None:
        self._index = KeyIndex()
        self._features: Ints = np.zeros((1, 1), np.int32)  # [row, state]

    def learn(self, weights: TrainingWeights, batch: Batch, seed: int) -> float:
        """Count the batch. The weights only give the number of states, and the loss is 0."""
        state_count, key_counts = len(weights.transitions), np.diff(batch.offsets)
        is_counted = (batch.gold < state_count) & ~batch.gaps
        rows = self._index.add(batch.keys[np.repeat(is_counted, key_counts)])
        if self._features.shape != (self._index.capacity, state_count):
            self._features = enlarged(self._features, self._index.capacity, state_count)
        self._count(batch, rows, batch.gold[is_counted], key_counts[is_counted])
        return 0.0

    @abstractmethod
    def _count(self, batch: Batch, rows: Ints, states: Ints, key_counts: Ints) -> None:
        """Count tokens in these `states`, which have so many of the feature `rows` each."""

    @abstractmethod
    def estimate(self, tagset: TagSet) -> tuple[Weights, bytes]:
        """The weights, and whatever else a saved model should keep."""

    def _feature_counts(self, tagset: TagSet) -> Floats:
        """[row, tag]"""
        return by_tag(self._features[: self._index.size], tagset)


def by_tag(counts: Ints | Floats, tagset: TagSet) -> Floats:
    """Add up columns of states. A label that came after the counts has none."""
    return counts.astype(np.float32) @ tagset.has_tag[: counts.shape[1]].astype(np.float32)


def whole_logarithms(probabilities: Floats) -> Floats:
    """In multiples of UNIT."""
    return np.round(np.log(np.maximum(probabilities, _LEAST_PROBABILITY)) / np.float32(UNIT))


def frozen(index: KeyIndex, rows: Floats, transitions: Floats, tagset: TagSet) -> Weights:
    """Weights from whole logarithms, which have a column for each tag."""
    relative = (rows - rows[:, [OUTSIDE]]).astype(np.int16)
    relative[0] = 0
    by_state = enlarged(relative[:, tagset.of_state[1:]])
    return Weights(index.copy(), by_state, tagset.between_states(transitions), UNIT)
