"""K-means over word vectors. Frequent words come first, and a zero row means no vector."""

import numpy as np
from numpy.typing import NDArray

from ..chain.arrays import Floats
from ..errors import InputError

DIMENSIONS = 150

_ROUNDS = 12
_SAMPLE = 16_000
# Samples favour this many frequent words, which make up most of any text.
_COMMON_WORDS = 30_000
_BATCH = 2048


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-12)[:, None]


def _samples(vectors: Floats, count: int, random: np.random.Generator) -> NDArray[np.intp]:
    """The rows of `count` samples of the words that have a vector."""
    rows = np.flatnonzero(vectors.any(axis=1))
    if not len(rows):
        raise InputError("Too few words have distinct vectors to be divided into classes")
    weights = 1 / (np.arange(len(rows)) + _COMMON_WORDS)
    return random.choice(rows, (count, _SAMPLE), p=weights / weights.sum())


def principal_directions(vectors: Floats, random: np.random.Generator) -> Floats:
    """Unit vectors, centred and cut down to the axes along which words differ most."""
    vectors = unit(vectors)
    sample = vectors[_samples(vectors, 4, random).ravel()]
    mean = sample.mean(axis=0)
    sample -= mean
    axes = np.linalg.eigh(sample.T @ sample)[1][:, -DIMENSIONS:]
    return unit(vectors @ axes - mean @ axes) * vectors.any(axis=1, keepdims=True)


def _nearest(vectors: Floats, centres: Floats) -> NDArray[np.intp]:
    starts = range(0, len(vectors), _BATCH)
    return np.concatenate([(vectors[at : at + _BATCH] @ centres.T).argmax(1) for at in starts])


def cluster(vectors: Floats, count: int, random: np.random.Generator) -> NDArray[np.intp]:
    """The class of each unit vector by angle, from 1 to at most `count`, or 0 for a zero row."""
    seeds, *samples = _samples(vectors, 1 + _ROUNDS, random)
    centres = vectors[list(dict.fromkeys(seeds.tolist()))[:count]]
    for rows in samples:
        sample = vectors[rows]
        nearest = _nearest(sample, centres)
        order = np.argsort(nearest)
        used, starts = np.unique(nearest[order], return_index=True)
        centres[used] = unit(np.add.reduceat(sample[order], starts))
    return (1 + _nearest(vectors, centres)) * vectors.any(axis=1)
