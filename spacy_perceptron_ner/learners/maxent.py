"""Locally normalised models: a softmax over each token's tag, given one neighbour's tag or none.

A maximum-entropy Markov model (McCallum, Freitag and Pereira 2000) and a greedy classifier learn
the same weights. They differ in how `LocalDecoder` prepares the lattice for Viterbi.
"""

from dataclasses import dataclass

import numpy as np

from ..chain.arrays import Floats, Ints
from ..chain.states import FORBIDDEN, OUTSIDE
from ..chain.tagset import TagSet, tagset_of
from ..chain.viterbi import decode, guide_for
from ..chain.weights import TrainingWeights, Weights
from ..kernel import kernel
from .descent import Descent, Gradient, Step

# The order in which tags are decided. Each depends on the one decided before it.
FORWARDS, INDEPENDENT, BACKWARDS = 1, 0, -1


def _softmax(scores: Floats) -> tuple[Floats, float]:
    """Each row's probabilities, and the sum of the rows' log-normalisers."""
    tops = scores.max(axis=1, keepdims=True)
    potentials = np.exp(scores - tops)
    totals = potentials.sum(axis=1, keepdims=True)
    return potentials / totals, float((np.log(totals) + tops).sum(dtype=np.float64))


def _given_neighbour(tagset: TagSet, transitions: Floats, direction: int) -> Floats:
    """`[neighbour's tag, own tag]`"""
    between = tagset.between_tags(transitions)
    return np.ascontiguousarray(between.T) if direction == BACKWARDS else between


@dataclass(frozen=True)
class Maxent(Descent):
    """Multinomial logistic regression."""

    direction: int = FORWARDS

    def gradient(self, weights: TrainingWeights, step: Step) -> Gradient:
        tagset = tagset_of(weights.encoding, weights.label_count)
        scores, costs = step.scores[:, tagset.states], step.costs[:, tagset.states]
        is_allowed = (step.masks == 0) @ tagset.has_tag
        # An unknown neighbour has its tag on the best path that the annotation allows.
        path = np.empty(len(scores), np.int32)
        lattice = step.scores + step.masks
        decode(lattice, weights.transitions, guide_for(weights.transitions), lattice, path)
        neighbours = np.roll(tagset.of_state[path], self.direction)
        if self.direction:
            scores += _given_neighbour(tagset, weights.transitions, self.direction)[neighbours]
        allowed, allowed_total = _softmax(np.where(is_allowed, scores, FORBIDDEN))
        free, free_total = _softmax(scores + costs)
        changes, pairs = np.zeros_like(step.scores), np.zeros_like(weights.transitions)
        changes[:, tagset.states] = allowed - free
        if self.direction:
            np.add.at(pairs, tagset.states[neighbours], changes)
        return Gradient(
            free_total - allowed_total, changes, pairs.T if self.direction == BACKWARDS else pairs
        )


@kernel
def _choose_greedily(scores: Floats, given: Floats, states: Ints, of_state: Ints) -> None:
    """Forbid every state but those of the tag that wins, given the last winner."""
    neighbour = OUTSIDE
    for token in range(len(scores)):
        # Before a gap or a preset entity, which can only be outside, an entity must end.
        must_close = token + 1 == len(scores) or scores[token + 1, 1] == FORBIDDEN
        best, winner = FORBIDDEN, OUTSIDE
        for tag, state in enumerate(states):
            score = scores[token, state] + given[neighbour, tag]
            if score > best and not (must_close and given[tag, OUTSIDE] == FORBIDDEN):
                best, winner = score, tag
        for state, tag in enumerate(of_state):
            scores[token, state] = 0 if tag == winner else FORBIDDEN
        neighbour = winner


class LocalDecoder:
    """Rewrites scores so that Viterbi, under the same transitions, finds a local model's path."""

    def __init__(self, tagset: TagSet, weights: Weights, direction: int, is_greedy: bool) -> None:
        self._tagset, self._unit = tagset, weights.unit
        self._direction, self._is_greedy = direction, is_greedy
        self._transitions, self._guide = weights.transitions, guide_for(weights.transitions)
        self._given = _given_neighbour(tagset, weights.transitions, direction)

    def _normalised(self, scores: Floats) -> Floats:
        """Scores by which a path's total is its log-probability.

        A token's normaliser depends only on its neighbour's tag, so it is charged to that.
        """
        given = self._given * self._unit
        own = scores[:: self._direction][1:, self._tagset.states] * self._unit
        tops, top = own.max(axis=1, keepdims=True), given.max(axis=1)
        totals = np.exp(own - tops, dtype=np.float64) @ np.exp(given.T - top, dtype=np.float64)
        # Nothing can follow an open entity into a gap, and the transitions say so already.
        charges = (np.log(np.where(totals > 0, totals, 1)) + tops + top) / self._unit
        result = scores.copy()
        result[:: self._direction][:-1] -= charges[:, self._tagset.of_state]
        return result

    def _chosen(self, scores: Floats) -> Floats:
        chosen, tagset = scores.copy(), self._tagset
        _choose_greedily(chosen[:: self._direction], self._given, tagset.states, tagset.of_state)
        return chosen

    def decode(self, scores: Floats, path: Ints) -> None:
        """Write the path, and leave the scores as they are. The first and last places are gaps."""
        lattice = self._chosen(scores) if self._is_greedy else self._normalised(scores)
        decode(lattice, self._transitions, self._guide, lattice, path)
