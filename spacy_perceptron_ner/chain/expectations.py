"""How often a lattice expects each state and transition, for gradients and for Baum-Welch."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats
from .posterior import exponentiate, flow_of, sweep
from .states import OUTSIDE

_TINY = np.finfo(np.float32).tiny


class Expectations(NamedTuple):
    log_total: float  # The logarithm of the sum of exp(score) over all paths.
    states: Floats  # [token, state]
    transitions: Floats  # [from, to], summed over the tokens.


class ForwardBackward:
    def __init__(self, transitions: Floats) -> None:
        self._forward = flow_of(transitions, 1.0, backward=False)
        self._backward = flow_of(transitions, 1.0, backward=True)
        self._top_transition = float(transitions.max())

    def __call__(self, scores: Floats) -> Expectations:
        """The last token must be a gap: it stands for the outside state that ends every path."""
        potentials, forward, backward = np.empty((3, *scores.shape), np.float32)
        here, totals = np.empty((1, scores.shape[1]), np.float32), np.empty(len(scores), np.float32)
        exponentiate(scores, 1.0, potentials)
        sweep(potentials, self._backward, here, backward, totals)
        sweep(potentials, self._forward, here, forward, totals)
        ahead = potentials * backward
        ahead /= np.maximum(np.einsum("ts,ts->t", forward, ahead), _TINY)[:, None]
        behind = forward[:-1] * potentials[:-1] / totals[:-1, None]
        pairs = behind.T @ ahead[1:]
        pairs[OUTSIDE] += ahead[0]
        # Potentials are relative to each token's best state and to the best transition.
        log_total = (np.log(totals) + scores.max(axis=1)).sum(dtype=np.float64)
        log_total += len(scores) * self._top_transition
        return Expectations(float(log_total), forward * ahead, pairs * self._forward.matrix)
