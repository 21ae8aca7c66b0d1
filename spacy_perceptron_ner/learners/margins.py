"""What a learner changes in the lattice: dropout, a margin, and the limits of the annotation."""

import numpy as np

from ..chain.arrays import Floats, Hashes, Ints
from ..chain.index import mix
from ..chain.states import FORBIDDEN
from ..chain.weights import TrainingWeights
from ..kernel import kernel
from .batch import Batch


@kernel
def drop_features(
    batch: Batch, start: int, dropout: float, seed: int, keys: Hashes, offsets: Ints
) -> None:
    """List from `offsets[0]` on the features that `len(offsets) - 1` tokens from `start` keep."""
    threshold, kept = np.uint32(dropout * 0xFFFFFFFF), np.uint32(offsets[0])
    for token in range(len(offsets) - 1):
        for position in range(batch.offsets[start + token], batch.offsets[start + token + 1]):
            key = batch.keys[np.uint32(position)]
            keys[kept] = key
            kept += np.uint32(mix(key + seed, position) >= threshold)
        offsets[token + 1] = kept


def masks_of(batch: Batch) -> Floats:
    """For each value of `batch.gold`, scores that forbid what the annotation rules out."""
    return np.where(batch.allowed, np.float32(0), FORBIDDEN)


def costs_of(batch: Batch, weights: TrainingWeights, margin: float) -> Floats:
    """For each value of `batch.gold`, scores that give every wrong tag a head start."""
    right_tag = batch.allowed.copy()
    right_tag[: len(weights.tied)] = weights.tied
    return np.where(right_tag, np.float32(0), np.float32(margin))
