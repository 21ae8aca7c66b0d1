"""Weights: as they change in training, and frozen for tagging."""

from typing import NamedTuple

import numpy as np

from ..kernel import kernel
from .arrays import Flags, Floats, Hashes, Ints, Shorts, aligned_zeros, enlarged
from .encoding import ROLES, Encoding
from .index import KeyIndex, find
from .simd import LANES, load, prefetch, splat, store
from .states import OUTSIDE, all_states, legal_transitions, same_tag, state_of, width_for


class Weights(NamedTuple):
    """Weights as whole multiples of `unit`. Their sums are exact, in any order, on any machine."""

    index: KeyIndex  # type: ignore[assignment]
    rows: Shorts  # (index.size, states - 1); row 0 is zero
    transitions: Floats  # (states, states)
    unit: float

    def keeping(self, kept: Flags) -> "Weights":
        """These weights with only some of their rows. Row 0 stays in any case."""
        rows = 1 + np.flatnonzero(kept[1:])
        return self._replace(
            index=KeyIndex(self.index.keys[rows]), rows=enlarged(self.rows[np.append(0, rows)])
        )


@kernel
def find_rows(buckets: Hashes, weights: Floats, keys: Hashes, rows: Ints) -> None:
    """Look up the first `len(rows)` keys, and start fetching their weights."""
    for position in range(len(rows)):
        row = find(buckets, keys[position])
        rows[position] = row
        prefetch(weights, row, 0)


@kernel
def add_rows(weights: Floats | Shorts, rows: Ints, offsets: Ints, scores: Floats) -> None:
    """Add `weights[rows[offsets[token] : offsets[token + 1]]]` to each token's scores."""
    for token in range(len(offsets) - 1):
        for lane in range(0, weights.shape[1], LANES):
            score = load(scores, token, 1 + lane)
            for position in range(offsets[token], offsets[token + 1]):
                score += load(weights, rows[np.uint32(position)], lane)
            store(scores, token, 1 + lane, score)


@kernel
def _quantise(current: Floats, lag: Floats, lag_share: float, scale: float, rows: Shorts) -> None:
    for row in range(len(rows)):
        for lane in range(0, rows.shape[1], LANES):
            weight = load(current, row, lane) - load(lag, row, lane) * splat(lag_share)
            store(rows, row, lane, weight * splat(scale))


class TrainingWeights:
    """Weights in training, which gain rows and labels as they go.

    A change made after `steps` steps is also added, times `steps`, to the lag. The mean of the
    weights over all steps is then `current - lag / steps`, at no cost for rows that stand still.
    """

    def __init__(
        self,
        encoding: Encoding,
        label_count: int = 0,
        start: Weights | None = None,
        *,
        averaged: bool = True,
    ) -> None:
        self.encoding, self.label_count, self.averaged = encoding, label_count, averaged
        self.steps = 0
        self.index = start.index.copy() if start else KeyIndex()
        self.current: Floats = aligned_zeros((1, width_for(label_count)), np.float32)
        self.transitions = legal_transitions(encoding, label_count)
        if start:
            self.current = enlarged(start.rows * np.float32(start.unit))
            self.transitions = start.transitions * np.float32(start.unit)
        self.lag: Floats = aligned_zeros(self.current.shape, np.float32)
        self.transition_lag = np.zeros_like(self.transitions)
        self._tie()

    def _tie(self) -> None:
        self.tied = same_tag(self.encoding, self.label_count)
        # What favouring each state adds to a row of weights, which is relative to OUTSIDE.
        self.favour = self.tied[:, 1:].astype(np.float32)
        self.favour[OUTSIDE] = -1

    def reserve(self, extra: int) -> None:
        """Make room for kernels to add `extra` rows."""
        self.index.reserve(extra)
        if len(self.current) < self.index.capacity:
            self.current = enlarged(self.current, self.index.capacity)
            self.lag = enlarged(self.lag, self.index.capacity)

    def add_labels(self, count: int) -> None:
        """A new label starts as the mean of the others: it knows a name, and wins none."""
        old = len(all_states(self.label_count))
        source = np.eye(old, len(all_states(self.label_count + count)), dtype=np.float32)
        for role in ROLES if self.label_count else ():
            new = state_of(self.label_count + np.arange(count), role)
            source[:, new] = 0
            peers = [state_of(label, role) for label in range(self.label_count)]
            source[np.ix_(peers, new)] = 1 / len(peers)
        self.label_count += count
        self.current, self.lag = (
            enlarged(rows[: self.index.size] @ source[1:, 1:]) for rows in (self.current, self.lag)
        )
        legal = np.isfinite(self.transitions)
        share = np.maximum(source.T @ legal @ source, np.float32(1e-9))
        self.transitions, self.transition_lag = (
            source.T @ np.where(legal, matrix, np.float32(0)) @ source / share
            for matrix in (self.transitions, self.transition_lag)
        )
        self.transitions += legal_transitions(self.encoding, self.label_count)
        self._tie()

    def _lag_share(self) -> float:
        return 1 / self.steps if self.averaged and self.steps else 0.0

    def lattice(self, keys: Hashes, offsets: Ints) -> tuple[Floats, Floats]:
        """The scores and transitions that freezing would give some tokens, but for rounding."""
        rows = self.index.find(keys[: offsets[-1]])
        scores, lag = np.zeros((2, len(offsets) - 1, len(self.transitions)), np.float32)
        add_rows(self.current, rows, offsets, scores)
        add_rows(self.lag, rows, offsets, lag)
        share = self._lag_share()
        return scores - lag * share, self.transitions - self.transition_lag * share

    def freeze(self, unit: float) -> Weights:
        """The weights as they stand."""
        share = self._lag_share()
        rows = aligned_zeros((self.index.size, self.current.shape[1]), np.int16)
        _quantise(self.current, self.lag, share, 1 / unit, rows)
        transitions = np.round((self.transitions - self.transition_lag * share) / unit)
        return Weights(self.index.copy(), rows, transitions.astype(np.float32), unit)
