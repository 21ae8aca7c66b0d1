"""Probabilities over a lattice, by the forward-backward algorithm.

A path's probability is proportional to exp(score / temperature). The sums run over potentials
instead of logarithms, rescaled at each token.
"""

import math
from typing import NamedTuple

import numpy as np

from ..kernel import kernel
from .arrays import Floats, Ints
from .encoding import BEGIN, INSIDE, LAST, UNIT
from .simd import LANES, exp, largest, load, maximum, splat, spread, store, total
from .states import FORBIDDEN, OUTSIDE, role_of, spans_of

# An allowed choice keeps at least this log-odds against the best, so that float32 cannot lose
# the only legal path.
_SCORE_FLOOR, _TRANSITION_FLOOR = -25.0, -15.0
# The outside state leads wherever a closed entity does, so one this much less likely adds nothing.
_NEGLIGIBLE = 1e-7


class Flow(NamedTuple):
    """Transition potentials for one direction of travel."""

    is_backward: bool
    matrix: Floats  # [from, to]
    # [2, to]: from the two states of the same label that keep an entity open.
    within: Floats


def flow_of(transitions: Floats, temperature: float, *, backward: bool) -> Flow:
    scaled = np.maximum((transitions - transitions.max()) / temperature, _TRANSITION_FLOOR)
    matrix = np.where(transitions > FORBIDDEN, np.exp(scaled), 0).astype(np.float32)
    matrix = np.ascontiguousarray(matrix.T if backward else matrix)
    states = np.arange(1, len(matrix))
    first = states - role_of(states)
    within = np.zeros((2, len(matrix)), np.float32)
    within[0, 1:] = matrix[first + (LAST if backward else BEGIN), states]
    within[1, 1:] = matrix[first + INSIDE, states]
    return Flow(backward, matrix, within)


@kernel
def exponentiate(scores: Floats, temperature: float, potentials: Floats) -> None:
    """Each token's potentials, relative to its best state."""
    for token in range(len(scores)):
        tops = splat(scores[token, OUTSIDE])
        for lane in range(1, scores.shape[1], LANES):
            tops = maximum(load(scores, token, lane), tops)
        top = splat(largest(tops))
        # The first vector only serves the outside state; the second overwrites its other lanes.
        for lane in range(1 - LANES, scores.shape[1], LANES):
            power = (load(scores, token, max(lane, 0)) - top) * splat(1 / temperature)
            floor = splat(_SCORE_FLOOR) + power * splat(0)  # NaN, so no floor, if forbidden.
            store(potentials, token, max(lane, 0), exp(maximum(floor, power)))


@kernel
def _step(flow: Flow, here: Floats, inflow: Floats, token: int) -> None:
    """Carry the distribution `here[0]` across one transition into `inflow[token]`."""
    matrix, outside = flow.matrix, here[0, OUTSIDE]
    inflow[token, OUTSIDE] = outside * matrix[OUTSIDE, OUTSIDE]
    for lane in range(1, len(matrix), LANES):
        own = load(here, 0, lane)
        opened = spread(own, LAST) if flow.is_backward else spread(own, BEGIN)
        mass = splat(outside) * load(matrix, OUTSIDE, lane) + opened * load(flow.within, 0, lane)
        store(inflow, token, lane, mass + spread(own, INSIDE) * load(flow.within, 1, lane))
    for first in range(1, len(matrix), 4):
        longer, unit = first + (BEGIN if flow.is_backward else LAST), first + UNIT
        if here[0, longer] + here[0, unit] <= outside * _NEGLIGIBLE:
            continue
        inflow[token, OUTSIDE] += (
            here[0, longer] * matrix[longer, OUTSIDE] + here[0, unit] * matrix[unit, OUTSIDE]
        )
        of_longer, of_unit = splat(here[0, longer]), splat(here[0, unit])
        for lane in range(1, len(matrix), LANES):
            mass = of_longer * load(matrix, longer, lane) + of_unit * load(matrix, unit, lane)
            store(inflow, token, lane, load(inflow, token, lane) + mass)


@kernel
def sweep(potentials: Floats, flow: Flow, here: Floats, inflow: Floats, totals: Floats) -> None:
    """Sum over paths from one end. `here` is one row of working space.

    `inflow[token, state]` becomes the weight of all ways to reach a state, before the token's own
    potentials, and `totals[token]` the sum by which it is divided after them.
    """
    for state in range(here.shape[1]):
        here[0, state] = state == OUTSIDE
    for step in range(len(potentials)):
        token = len(potentials) - 1 - step if flow.is_backward else step
        _step(flow, here, inflow, token)
        outside, mass = inflow[token, OUTSIDE] * potentials[token, OUTSIDE], splat(0)
        for lane in range(1, here.shape[1], LANES):
            mass += load(inflow, token, lane) * load(potentials, token, lane)
        totals[token] = outside + total(mass)
        here[0, OUTSIDE], share = outside / totals[token], splat(1 / totals[token])
        for lane in range(1, here.shape[1], LANES):
            store(here, 0, lane, load(inflow, token, lane) * load(potentials, token, lane) * share)


@kernel
def _entity_probabilities(
    potentials: Floats,
    matrix: Floats,
    forward: Floats,
    backward: Floats,
    backward_totals: Floats,
    path: Ints,
    spans: Ints,
    probabilities: Floats,
) -> None:
    for entity in range(len(spans)):
        start, whole = spans[entity, 0], 0.0
        for state in range(len(matrix)):
            behind = np.float64(forward[start, state]) * potentials[start, state]
            whole += behind * backward[start, state]
        probability = forward[start, path[start]] / whole
        for token in range(start, spans[entity, 1]):
            state = path[token]
            probability *= np.float64(potentials[token, state]) * backward[token, state]
            if token > start:
                before = path[token - 1]
                probability *= matrix[before, state] / np.float64(backward_totals[token])
                probability /= backward[token - 1, before]
        probabilities[entity] = 0 if math.isnan(probability) else min(probability, 1.0)


class Posterior:
    """The distribution over paths that some transitions and a temperature define."""

    def __init__(self, transitions: Floats, temperature: float) -> None:
        self._temperature = temperature
        self._forward = flow_of(transitions, temperature, backward=False)
        self._backward = flow_of(transitions, temperature, backward=True)

    def entity_probabilities(self, scores: Floats, path: Ints) -> Floats:
        """For each entity on `path`, the probability of exactly that entity."""
        potentials, forward, backward = np.empty((3, *scores.shape), np.float32)
        here = np.empty((1, scores.shape[1]), np.float32)
        totals, spans = np.empty(len(scores), np.float32), spans_of(path)
        probabilities = np.empty(len(spans), np.float32)
        exponentiate(scores, self._temperature, potentials)
        sweep(potentials, self._forward, here, forward, totals)
        sweep(potentials, self._backward, here, backward, totals)
        matrix = self._forward.matrix
        _entity_probabilities(
            potentials, matrix, forward, backward, totals, path, spans, probabilities
        )
        return probabilities
