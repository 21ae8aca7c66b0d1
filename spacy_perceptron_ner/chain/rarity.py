"""Leaving out features that are rare in the training data."""

import numpy as np

from .arrays import Ints, enlarged
from .index import KeyIndex
from .lesson import Lesson


class FeatureCounts:
    def __init__(self, minimum: int) -> None:
        self._minimum = minimum
        self._index = KeyIndex()
        self._counts: Ints = np.zeros(1, np.int32)

    def count(self, lesson: Lesson) -> None:
        rows = self._index.add(lesson.keys)
        if len(self._counts) < self._index.size:
            self._counts = enlarged(self._counts, self._index.capacity)
        np.add.at(self._counts, rows, np.int32(1))

    def without_rare(self, lesson: Lesson) -> Lesson:
        common = self._counts[self._index.find(lesson.keys)] >= self._minimum
        kept_before = np.append(0, np.cumsum(common)).astype(np.int32)
        return lesson._replace(keys=lesson.keys[common], offsets=kept_before[lesson.offsets])
