"""The best few paths through a lattice, in order, with their probabilities.

Each path after the first follows an earlier one back from the end, leaves it at one token, and
takes the best way from there to the start. So one forward pass serves them all.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints
from .states import OUTSIDE

Scores = NDArray[np.float64]


def _forward(scores: Scores, transitions: Scores, combine: Callable[..., Scores]) -> Scores:
    """`[token, state]`: the combined scores of all ways to arrive there, its own included."""
    prefixes = scores.copy()
    prefixes[0] += transitions[OUTSIDE]
    for token in range(1, len(scores)):
        alive = np.isfinite(prefixes[token - 1])
        prefixes[token] += combine(prefixes[token - 1, alive, None] + transitions[alive], axis=0)
    return prefixes


def best_paths(
    scores: Floats, transitions: Floats, temperature: float, most: int
) -> Iterator[tuple[Ints, float]]:
    """Up to `most` legal paths. A path's probability goes with exp(score / temperature)."""
    own, steps = scores.astype(np.float64), transitions.astype(np.float64)
    best = _forward(own, steps, np.max)
    sums = _forward(own / temperature, steps / temperature, np.logaddexp.reduce)
    log_total = np.logaddexp.reduce(sums[-1] + steps[:, OUTSIDE] / temperature)
    # An entry is minus a path's score, its turn among equals, and its states from some token on.
    turns = count()
    waiting = [(-(best[-1] + steps[:, OUTSIDE]).max(), next(turns), np.full(1, OUTSIDE, np.int32))]
    for _ in range(most):
        if not waiting:
            return
        cost, _, ending = heapq.heappop(waiting)
        free = len(scores) + 1 - len(ending)
        path = np.pad(ending, (free, 0))
        losses = np.empty((free, len(steps)))
        for token in reversed(range(free)):
            options = best[token] + steps[:, path[token + 1]]
            path[token] = options.argmax()
            losses[token] = options.max() - options
            losses[token, path[token]] = np.inf
        yield path[:-1], min(math.exp(-cost / temperature - log_total), 1.0)
        for cell in np.argsort(losses, axis=None, kind="stable")[:most].tolist():
            token, state = divmod(cell, len(steps))
            if np.isfinite(loss := losses[token, state]):
                ending = np.insert(path[token + 1 :], 0, state)
                heapq.heappush(waiting, (cost + loss, next(turns), ending))
        waiting = heapq.nsmallest(most, waiting)
