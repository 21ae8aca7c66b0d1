"""Multinomial naive Bayes: each tag draws a token's features independently."""

import numpy as np

from ..chain.arrays import Ints
from ..chain.tagset import TagSet
from ..chain.weights import Weights
from .backoff import normalised
from .batch import Batch
from .counts import Counting, frozen, whole_logarithms

# Imagined sightings of each feature. Tags share them in proportion to their size, so that a rare
# feature is no evidence for a rare tag.
_SMOOTHING = 0.1


class NaiveBayes(Counting):
    def _count(self, batch: Batch, rows: Ints, states: Ints, key_counts: Ints) -> None:
        np.add.at(self._features, (rows, np.repeat(states, key_counts)), 1)
        # No feature has row 0, so it counts the tokens.
        np.add.at(self._features[0], states, 1)

    def estimate(self, tagset: TagSet) -> tuple[Weights, bytes]:
        counts = self._feature_counts(tagset)
        tokens, features = counts[0] + 1, counts[1:]
        features += _SMOOTHING * normalised(features.sum(axis=0) + 1)
        counts[1:] = normalised(features, axis=0)
        # The prior is the same after every tag.
        priors = np.tile(whole_logarithms(normalised(tokens)), (len(tokens), 1))
        return frozen(self._index, whole_logarithms(counts), priors, tagset), b""
