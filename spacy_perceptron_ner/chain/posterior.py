"""Probabilities over a lattice, by the forward-backward algorithm.

A path's probability is proportional to exp(score / temperature). The sums run over potentials
instead of logarithms, rescaled at each token.
"""

import math
from typing import NamedTuple

import numpy as np

from ..kernel import inline_kernel, kernel
from .arrays import Floats, Ints, as_int
from .encoding import BEGIN, INSIDE, LAST
from .simd import (
    LANES,
    exp,
    lanes_above,
    largest,
    load,
    lowest_lane,
    maximum,
    splat,
    spread,
    store,
    total,
)
from .states import FORBIDDEN, OUTSIDE, role_of, spans_of
from .viterbi import sentence_around

# An allowed choice keeps at least this log-odds against the best, so that float32 cannot lose
# the only legal path.
_SCORE_FLOOR, _TRANSITION_FLOOR = -25.0, -15.0
# The outside state leads wherever a closed entity does, so one that adds less than this is ignored.
_NEGLIGIBLE = 3e-6


class Flow(NamedTuple):
    """Transition potentials for one direction of travel."""

    is_backward: bool
    matrix: Floats  # [from, to]
    # [2, to]: from the two states of the same label that keep an entity open.
    within: Floats
    # [1, from]: how many times the outside state's potential a closed entity has, at the most.
    reach: Floats
    likely: Ints  # Working space, for the states that leave an entity and are not negligible.


def flow_of(transitions: Floats, temperature: float, *, backward: bool) -> Flow:
    scaled = np.maximum((transitions - transitions.max()) / temperature, _TRANSITION_FLOOR)
    matrix = np.where(transitions > FORBIDDEN, np.exp(scaled), 0).astype(np.float32)
    matrix = np.ascontiguousarray(matrix.T if backward else matrix)
    states = np.arange(1, len(matrix))
    first = states - role_of(states)
    within = np.zeros((2, len(matrix)), np.float32)
    within[0, 1:] = matrix[first + (LAST if backward else BEGIN), states]
    within[1, 1:] = matrix[first + INSIDE, states]
    is_led_to, reach = matrix[OUTSIDE] > 0, np.zeros((1, len(matrix)), np.float32)
    reach[0, 1:] = (matrix[1:, is_led_to] / matrix[OUTSIDE, is_led_to]).max(axis=1)
    return Flow(backward, matrix, within, reach, np.empty(len(matrix), np.int32))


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


@inline_kernel
def _step(flow: Flow, here: Floats, inflow: Floats, token: int) -> None:
    """Carry the distribution `here[0]` across one transition into `inflow[token]`."""
    matrix, outside, count = flow.matrix, here[0, OUTSIDE], 0
    to_outside = outside * matrix[OUTSIDE, OUTSIDE]
    for first in range(1, len(matrix), LANES):
        most = load(here, 0, first) * load(flow.reach, 0, first)
        lanes = lanes_above(most, outside * _NEGLIGIBLE)
        while lanes:
            state, lanes = np.uint64(first + lowest_lane(lanes)), lanes & (lanes - 1)
            to_outside += here[0, state] * matrix[state, OUTSIDE]
            flow.likely[np.uint64(count)], count = state, count + 1
    inflow[token, OUTSIDE] = to_outside
    for lane in range(1, len(matrix), LANES):
        own = load(here, 0, lane)
        opened = spread(own, LAST) if flow.is_backward else spread(own, BEGIN)
        mass = splat(outside) * load(matrix, OUTSIDE, lane) + opened * load(flow.within, 0, lane)
        mass += spread(own, INSIDE) * load(flow.within, 1, lane)
        for position in range(count):
            state = np.uint64(flow.likely[position])
            mass += splat(here[0, state]) * load(matrix, state, lane)
        store(inflow, token, lane, mass)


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


@inline_kernel
def _probability(
    lattice: Floats, matrix: Floats, totals: Floats, path: Ints, start: int, end: int
) -> float:
    """Of the states on `path` from `start` to `end`, after both sweeps."""
    potentials, forward, backward, whole = lattice[0], lattice[1], lattice[2], 0.0
    for state in range(len(matrix)):
        whole += (
            np.float64(forward[start, state]) * potentials[start, state] * backward[start, state]
        )
    probability = forward[start, path[start]] / whole
    for token in range(start, end):
        state = path[token]
        probability *= np.float64(potentials[token, state]) * backward[token, state]
        if token > start:
            before = path[token - 1]
            probability *= matrix[before, state] / np.float64(totals[token])
            probability /= backward[token - 1, before]
    return 0.0 if math.isnan(probability) else min(probability, 1.0)


@kernel
def _entity_probabilities(
    scores: Floats,
    temperature: float,
    flows: tuple[Flow, Flow],
    path: Ints,
    spans: Ints,
    lattice: Floats,
    totals: Floats,
    probabilities: Floats,
) -> None:
    """Sweep only the sentences that have an entity."""
    low = high = 0
    for entity in range(len(spans)):
        start, end = as_int(spans[entity, 0]), as_int(spans[entity, 1])
        if start >= high:
            low, high = sentence_around(scores, start)
            potentials, here = lattice[0][: high - low], lattice[3]
            exponentiate(scores[low:high], temperature, potentials)
            sweep(potentials, flows[0], here, lattice[1], totals)
            sweep(potentials, flows[1], here, lattice[2], totals)
        probabilities[entity] = _probability(
            lattice, flows[0].matrix, totals, path[low:], start - low, end - low
        )


class Posterior:
    """The distribution over paths that some transitions and a temperature define."""

    def __init__(self, transitions: Floats, temperature: float) -> None:
        self._temperature = float(temperature)
        self._flows = (
            flow_of(transitions, temperature, backward=False),
            flow_of(transitions, temperature, backward=True),
        )

    def entity_probabilities(self, scores: Floats, path: Ints) -> Floats:
        """For each entity on `path`, the probability of exactly that entity."""
        spans, totals = spans_of(path), np.empty(len(scores), np.float32)
        # Potentials, both sweeps and a row to work in. Only a sentence's worth is ever touched.
        lattice = np.empty((4, *scores.shape), np.float32)
        probabilities = np.empty(len(spans), np.float32)
        _entity_probabilities(
            scores, self._temperature, self._flows, path, spans, lattice, totals, probabilities
        )
        return probabilities
