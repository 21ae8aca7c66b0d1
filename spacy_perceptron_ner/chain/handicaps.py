"""What a learner changes in the lattice: dropout, a margin, and the limits of the annotation."""

import numpy as np

from ..kernel import kernel
from .arrays import Floats, Hashes, Ints
from .index import mix
from .lesson import Lesson
from .states import FORBIDDEN
from .weights import Weights


@kernel
def drop_features(
    lesson: Lesson, start: int, dropout: float, seed: int, keys: Hashes, offsets: Ints
) -> None:
    """List from `offsets[0]` on the features that `len(offsets) - 1` tokens from `start` keep."""
    threshold, kept = np.uint32(dropout * 0xFFFFFFFF), np.uint32(offsets[0])
    for token in range(len(offsets) - 1):
        for position in range(lesson.offsets[start + token], lesson.offsets[start + token + 1]):
            key = lesson.keys[np.uint32(position)]
            keys[kept] = key
            kept += np.uint32(mix(key + seed, position) >= threshold)
        offsets[token + 1] = kept


def masks_of(lesson: Lesson) -> Floats:
    """For each value of `lesson.gold`, scores that forbid what the annotation rules out."""
    return np.where(lesson.allowed, np.float32(0), FORBIDDEN)


def costs_of(lesson: Lesson, weights: Weights, margin: float) -> Floats:
    """For each value of `lesson.gold`, scores that give every wrong tag a head start."""
    right_tag = lesson.allowed.copy()
    right_tag[: len(weights.tied)] = weights.tied
    return np.where(right_tag, np.float32(0), np.float32(margin))
