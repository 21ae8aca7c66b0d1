"""Averaged stochastic gradient descent, for the learners that maximise a likelihood.

Scores are natural logarithms. Three things regularise: feature dropout, an L2 penalty, and a
margin that is added to wrong tags inside the normaliser (Gimpel and Smith 2010).
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, NamedTuple

import numpy as np

from ..chain.arrays import Flags, Floats, Hashes, Ints
from ..chain.simd import LANES, load, splat, store
from ..chain.states import FORBIDDEN, OUTSIDE
from ..chain.weights import TrainingWeights, add_rows, find_rows
from ..kernel import kernel
from .batch import Batch
from .margins import costs_of, drop_features, masks_of

_STEP_TOKENS = 200
# A token with no larger gradient is passed over, which saves most of the time and of the rows.
_NEGLIGIBLE = 0.02
# Forward-backward is only exact while transitions differ by less than its floor.
_MAX_TRANSITION = 6
# The penalty touches every row, so it is paid in instalments.
_PENALTY_STEPS = 500


class Step(NamedTuple):
    """Sequences to learn from at once, each followed by a gap. Arrays are [token, state]."""

    scores: Floats
    masks: Floats  # FORBIDDEN where the annotation rules a state out, else 0.
    costs: Floats  # The margin where it rules a tag out, else 0.


class Gradient(NamedTuple):
    """A negative log-likelihood, and the direction in which it falls fastest."""

    loss: float
    scores: Floats
    transitions: Floats


class _Queue(NamedTuple):
    """A batch's pieces in their order, after dropout, with a gap after each."""

    keys: Hashes
    offsets: Ints
    gold: Ints
    gaps: Flags


@kernel
def _line_up(batch: Batch, dropout: float, seed: int, queue: _Queue) -> None:
    place = 0
    for piece in range(len(batch.pieces)):
        start, length = batch.pieces[piece, 0], batch.pieces[piece, 1] - batch.pieces[piece, 0]
        drop_features(batch, start, dropout, seed, queue.keys, queue.offsets[place:][: length + 1])
        for token in range(length):
            queue.gold[place + token] = batch.gold[start + token]
        place += length + 1
        queue.offsets[place], queue.gaps[place - 1] = queue.offsets[place - 1], True


def _queue_of(batch: Batch, dropout: float, seed: int) -> _Queue:
    size = np.diff(batch.pieces).sum() + len(batch.pieces)
    queue = _Queue(
        keys=np.empty(len(batch.keys) + 1, np.uint32),
        offsets=np.zeros(size + 1, np.int32),
        gold=np.full(size, OUTSIDE, np.int32),
        gaps=np.zeros(size, np.bool_),
    )
    _line_up(batch, dropout, seed, queue)
    return queue


@kernel
def _move_rows(
    rows: Ints, tokens: Ints, changes: Floats, steps: int, current: Floats, lag: Floats
) -> None:
    for position, row in enumerate(rows):
        for lane in range(0, current.shape[1], LANES):
            change = load(changes, tokens[position], lane)
            store(current, row, lane, load(current, row, lane) + change)
            store(lag, row, lane, load(lag, row, lane) + change * splat(steps))


def _shrink_rows(weights: TrainingWeights, share: float) -> None:
    change = -share * weights.current[: weights.index.size]
    weights.current[: len(change)] += change
    weights.lag[: len(change)] += change * weights.steps


def _scores(weights: TrainingWeights, keys: Hashes, offsets: Ints) -> Floats:
    rows = np.empty(len(keys), np.int32)
    scores = np.zeros((len(offsets) - 1, len(weights.transitions)), np.float32)
    find_rows(weights.index.buckets, weights.current, keys, rows)
    add_rows(weights.current, rows, offsets, scores)
    return scores


def _move_transitions(weights: TrainingWeights, change: Floats) -> None:
    legal = weights.transitions > FORBIDDEN
    moved = weights.transitions + weights.tied @ change @ weights.tied
    change = np.where(legal, moved.clip(-_MAX_TRANSITION, _MAX_TRANSITION) - weights.transitions, 0)
    weights.transitions += change
    weights.transition_lag += change * weights.steps


@dataclass(frozen=True)
class Descent(ABC):
    """A learner that is defined by its `gradient`."""

    margin: float
    dropout: float
    rate: float = 0.15
    l2: float = 1e-4  # For each step.

    # The same share of the usual margin as the perceptron's.
    unit: ClassVar[float] = 1 / 64

    @abstractmethod
    def gradient(self, weights: TrainingWeights, step: Step) -> Gradient: ...

    def learn(self, weights: TrainingWeights, batch: Batch, seed: int) -> float:
        """One pass over the batch's pieces, in order; return the negative log-likelihood."""
        masks, costs = masks_of(batch), costs_of(batch, weights, self.margin)
        queue, loss = _queue_of(batch, self.dropout, seed), 0.0
        ends = 1 + np.flatnonzero(queue.gaps)
        ends = ends[np.diff(ends // _STEP_TOKENS, append=-1) != 0]
        for start, end in pairwise([0, *ends.tolist()]):
            offsets, gold = queue.offsets[start : end + 1], queue.gold[start:end]
            keys = queue.keys[offsets[0] : offsets[-1]]
            scores = _scores(weights, keys, offsets - offsets[0])
            scores[queue.gaps[start:end], 1:] = FORBIDDEN
            gradient = self.gradient(weights, Step(scores, masks[gold], costs[gold]))
            self._move(weights, keys, np.diff(offsets), gradient)
            loss += gradient.loss
        return loss

    def _move(
        self, weights: TrainingWeights, keys: Hashes, key_counts: Ints, gradient: Gradient
    ) -> None:
        changes = gradient.scores @ weights.favour
        is_moved = abs(changes).max(axis=1) > _NEGLIGIBLE
        moved_keys = keys[np.repeat(is_moved, key_counts)]
        tokens = np.repeat(np.flatnonzero(is_moved).astype(np.int32), key_counts[is_moved])
        weights.reserve(len(moved_keys))
        tables = weights.steps, weights.current, weights.lag
        _move_rows(weights.index.add(moved_keys), tokens, self.rate * changes, *tables)
        _move_transitions(weights, self.rate * gradient.transitions)
        weights.steps += 1
        if weights.steps % _PENALTY_STEPS == 0:
            _shrink_rows(weights, 1 - (1 - self.rate * self.l2) ** _PENALTY_STEPS)
