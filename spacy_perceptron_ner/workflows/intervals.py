"""How far an F1 depends on which documents happened to be scored."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Floats

RESAMPLES = 1_000
# A score from fewer gold entities is printed with its interval.
FEW_ENTITIES = 1_000
_PERCENTILES, _Z = (2.5, 97.5), 1.96

# How many documents have each row of counts: entities that are correct, found and in the gold.
Documents = Counter[tuple[int, ...]]


class Interval(NamedTuple):
    """A 95% interval, in points of F1."""

    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:.2f} to {self.high:.2f}"


def f1_interval(documents: Documents) -> Interval:
    """The wider ends of two intervals.

    Resampling whole documents allows for names that recur in them, but is too narrow where there
    are few documents or no mistakes. Wilson's interval, which counts entities, holds there.
    """
    if not documents:
        return Interval(0.0, 100.0)
    correct, found, gold = (np.array([*documents.values()]) @ np.array([*documents])).tolist()
    low, high = _middle(_f1(_resampled(documents)))
    wilson = _wilson(correct, found + gold - correct)
    return Interval(min(low, wilson.low), max(high, wilson.high))


def gain_interval(documents: Documents) -> Interval:
    """For the difference between two models. Each row has the first's counts, then the second's."""
    before, after = np.hsplit(_resampled(documents), 2)
    return _middle(_f1(after) - _f1(before))


def _resampled(documents: Documents) -> Floats:
    rows, times = map(np.array, zip(*sorted(documents.items()), strict=True))
    draws = np.random.default_rng(0).multinomial(times.sum(), times / times.sum(), RESAMPLES)
    return draws @ rows


def _f1(totals: Floats) -> Floats:
    """A draw without entities has no score."""
    correct, found, gold = totals.T
    return 200 * correct / np.where(found + gold, found + gold, np.nan)


def _middle(scores: Floats) -> Interval:
    scores = scores[~np.isnan(scores)]
    return Interval(*np.percentile(scores, _PERCENTILES).tolist() if len(scores) else (0.0, 100.0))


def _wilson(correct: int, distinct: int) -> Interval:
    """F1 is 2p / (1 + p), where p is the share of all distinct entities that both sides have."""
    reach = _Z * math.sqrt(correct * (distinct - correct) / max(distinct, 1) + _Z**2 / 4)
    shares = [(correct + _Z**2 / 2 + side) / (distinct + _Z**2) for side in (-reach, reach)]
    return Interval(*(min(max(200 * share / (1 + share), 0.0), 100.0) for share in shares))
