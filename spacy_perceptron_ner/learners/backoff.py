"""How likely each tag is to emit a word, whether or not the word was seen.

Symbols form a tree. Its leaves are the known words. Above them stand ever shorter suffixes, then
the word's capitalisation, then the root, which is symbol 0. An unknown word is emitted as the
deepest symbol that describes it, whose tags are learned from the rare words below (Brants 2000).
"""

import numpy as np

from ..chain.arrays import Floats, Ints
from ..kernel import kernel

# Words seen more often than this are unlike unknown ones.
RARE = 10
# How many sightings a parent's estimate is worth, to a suffix and to a word.
_SUFFIX_PRIOR, _WORD_PRIOR = 10.0, 1.0


@kernel
def _add_to_ancestors(parents: Ints, counts: Floats) -> None:
    for symbol in range(len(parents) - 1, 0, -1):
        for tag in range(counts.shape[1]):
            counts[parents[symbol], tag] += counts[symbol, tag]


@kernel
def _smooth(parents: Ints, priors: Floats, counts: Floats) -> None:
    """Turn each row into a distribution that leans towards its parent's. Row 0 is one already."""
    for symbol in range(1, len(parents)):
        total = counts[symbol].sum() + priors[symbol]
        for tag in range(counts.shape[1]):
            inherited = priors[symbol] * counts[parents[symbol], tag]
            counts[symbol, tag] = (counts[symbol, tag] + inherited) / total


def tags_given_symbol(counts: Floats, parents: Ints) -> Floats:
    """P(tag | symbol), from `counts[symbol, tag]` of the words. A parent precedes its children."""
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts * (totals <= RARE) / np.maximum(totals, 1)
    _add_to_ancestors(parents, shares)
    shares = np.where(totals > 0, counts, shares)
    shares[0] = normalised(shares[0] + normalised(counts.sum(axis=0) + 1))
    priors = np.where(totals[:, 0] > 0, _WORD_PRIOR, _SUFFIX_PRIOR).astype(np.float32)
    _smooth(parents, priors, shares)
    return shares


def emissions(counts: Floats, shares: Floats) -> Floats:
    """P(symbol | tag), by Bayes' rule from `shares`, which is P(tag | symbol)."""
    totals = counts.sum(axis=1, keepdims=True)
    # Unknown words are as common as words seen once (Good 1953).
    unknown = (np.count_nonzero(totals == 1) + 1) / np.count_nonzero(totals == 0)
    return normalised(shares * np.where(totals > 0, totals, np.float32(unknown)), axis=0)


def normalised(counts: Floats, axis: int = -1) -> Floats:
    """Distributions along an axis; zeros where there is nothing to share out."""
    totals = counts.sum(axis=axis, keepdims=True, dtype=np.float64)
    return counts * (1 / np.where(totals > 0, totals, 1)).astype(np.float32)
