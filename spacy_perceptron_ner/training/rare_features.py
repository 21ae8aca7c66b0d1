"""Leaving out features that are rare in the training data."""

import numpy as np

from ..chain.arrays import Ints, enlarged
from ..chain.index import KeyIndex
from ..learners.batch import Batch


class FeatureCounts:
    def __init__(self, minimum: int) -> None:
        self._minimum = minimum
        self._index = KeyIndex()
        self._counts: Ints = np.zeros(1, np.int32)

    def count(self, batch: Batch) -> None:
        rows = self._index.add(batch.keys)
        if len(self._counts) < self._index.size:
            self._counts = enlarged(self._counts, self._index.capacity)
        np.add.at(self._counts, rows, np.int32(1))

    def without_rare(self, batch: Batch) -> Batch:
        common = self._counts[self._index.find(batch.keys)] >= self._minimum
        kept_before = np.append(0, np.cumsum(common)).astype(np.int32)
        return batch._replace(keys=batch.keys[common], offsets=kept_before[batch.offsets])
