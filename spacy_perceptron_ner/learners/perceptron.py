"""The averaged structured perceptron (Collins 2002), with a margin and feature dropout.

Each sequence is decoded with every wrong tag given a head start of `margin`. Where that path
differs from the gold one, the gold path's weights gain a step and its own lose one. If some tokens
are unknown, the gold path is the best one that the annotation allows.

A feature has a weight for each tag, each label and each prefix, so that what it learns of U-PER
also speaks for B-PER and U-LOC. Only their sum for each state is stored.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Flags, Floats, Hashes, Ints, as_int
from ..chain.encoding import Encoding
from ..chain.index import find, insert
from ..chain.simd import LANES, load, splat, store
from ..chain.states import OUTSIDE, kinship, same_tag
from ..chain.viterbi import decode, guide_for, refresh_guide
from ..chain.weights import TrainingWeights, add_rows, find_rows
from ..kernel import kernel
from .batch import Batch
from .margins import costs_of, drop_features, masks_of

STEP = 0.5


@lru_cache(maxsize=4)
def _favour(encoding: Encoding, label_count: int) -> Floats:
    """What a step towards each state adds to a row of weights, which is relative to OUTSIDE."""
    alike = np.stack([same_tag(encoding, label_count), *kinship(encoding, label_count)])
    favour = (alike[:, :, 1:].sum(axis=0) * STEP).astype(np.float32)
    favour[OUTSIDE] = -STEP
    return favour


class _Tables(NamedTuple):
    """The arrays of `TrainingWeights`, as a kernel can take them."""

    buckets: Hashes
    keys: Hashes
    current: Floats
    lag: Floats
    transitions: Floats
    transition_lag: Floats
    tied: Flags
    favour: Floats


class _Piece(NamedTuple):
    """Working space for one sequence."""

    keys: Hashes
    rows: Ints
    offsets: Ints
    scores: Floats
    lattice: Floats
    guide: Floats
    truth: Ints
    guess: Ints


@kernel
def _score(
    batch: Batch, start: int, end: int, dropout: float, seed: int, tables: _Tables, piece: _Piece
) -> None:
    """Choose the features that survive dropout, and add up their weights."""
    offsets = piece.offsets[: end - start + 1]
    drop_features(batch, start, dropout, seed, piece.keys, offsets)
    for token in range(end - start):
        for lane in range(1, piece.scores.shape[1], LANES):
            store(piece.scores, token, lane, splat(0))
    find_rows(tables.buckets, tables.current, piece.keys, piece.rows[: offsets[-1]])
    add_rows(tables.current, piece.rows, offsets, piece.scores)


@kernel
def _decode_with(extra: Floats, gold: Ints, tables: _Tables, piece: _Piece, path: Ints) -> None:
    """Decode with `extra[gold[token]]` added to each token's scores."""
    for token in range(len(gold)):
        piece.lattice[token, OUTSIDE] = extra[gold[token], OUTSIDE]
        for lane in range(1, piece.scores.shape[1], LANES):
            score = load(piece.scores, token, lane) + load(extra, gold[token], lane)
            store(piece.lattice, token, lane, score)
    decode(piece.lattice, tables.transitions, piece.guide, piece.lattice, path[: len(gold)])


@kernel
def _move_features(token: int, steps: int, size: int, tables: _Tables, piece: _Piece) -> int:
    """Move one token's features towards its true state; return the new number of rows."""
    truth, guess = piece.truth[token], piece.guess[token]
    for position in range(piece.offsets[token], piece.offsets[token + 1]):
        row = as_int(piece.rows[position])
        if not row:
            row = as_int(find(tables.buckets, piece.keys[position]))
        if not row:
            row, size = as_int(size), size + 1
            insert(tables.buckets, tables.keys, row, piece.keys[position])
        for lane in range(0, tables.current.shape[1], LANES):
            change = load(tables.favour, truth, lane) - load(tables.favour, guess, lane)
            store(tables.current, row, lane, load(tables.current, row, lane) + change)
            store(tables.lag, row, lane, load(tables.lag, row, lane) + change * splat(steps))
    return size


@kernel
def _move_transition(before: int, after: int, change: float, steps: int, tables: _Tables) -> None:
    states = len(tables.tied)
    for source in range(max(before - 3, 0), min(before + 4, states)):
        for target in range(max(after - 3, 0), min(after + 4, states)):
            if tables.tied[before, source] and tables.tied[after, target]:
                tables.transitions[source, target] += change
                tables.transition_lag[source, target] += change * steps


@kernel
def _correct(length: int, steps: int, size: int, tables: _Tables, piece: _Piece) -> tuple[int, int]:
    """Update where the guess is wrong; return the new number of rows and the plain mistakes."""
    truth, guess, mistakes = piece.truth, piece.guess, 0
    truth[length] = guess[length] = truth[-1] = guess[-1] = OUTSIDE
    for token in range(length + 1):
        if not tables.tied[truth[token], guess[token]]:
            size = _move_features(token, steps, size, tables, piece)
            mistakes += piece.scores[token, guess[token]] >= piece.scores[token, truth[token]]
        elif tables.tied[truth[token - 1], guess[token - 1]]:
            continue
        _move_transition(truth[token - 1], truth[token], STEP, steps, tables)
        _move_transition(guess[token - 1], guess[token], -STEP, steps, tables)
    refresh_guide(tables.transitions, piece.guide)
    return size, mistakes


@kernel
def _learn(
    batch: Batch,
    masks: Floats,
    costs: Floats,
    dropout: float,
    seed: int,
    steps: int,
    size: int,
    tables: _Tables,
    piece: _Piece,
) -> tuple[int, int, int]:
    """Learn pieces until the rows may run out; return pieces done, rows and mistakes."""
    done = mistakes = 0
    while done < len(batch.pieces) and size + len(piece.keys) <= len(tables.keys):
        start, end = batch.pieces[done, 0], batch.pieces[done, 1]
        gold, is_exact = batch.gold[start:end], True
        _score(batch, start, end, dropout, seed, tables, piece)
        _decode_with(costs, gold, tables, piece, piece.guess)
        for token in range(len(gold)):
            piece.truth[token] = gold[token]
            is_exact &= gold[token] < len(tables.transitions)
        if not is_exact:
            _decode_with(masks, gold, tables, piece, piece.truth)
        size, wrong = _correct(len(gold), steps + done, size, tables, piece)
        done, mistakes = done + 1, mistakes + wrong
    return done, size, mistakes


def _working_space(batch: Batch, weights: TrainingWeights) -> _Piece:
    starts, ends = batch.pieces.T
    length = (ends - starts).max()
    key_count = (batch.offsets[ends] - batch.offsets[starts]).max() + 1
    shape = (length, len(weights.transitions))
    return _Piece(
        keys=np.empty(key_count, np.uint32),
        rows=np.empty(key_count, np.int32),
        offsets=np.zeros(length + 1, np.int32),
        scores=np.zeros(shape, np.float32),
        lattice=np.empty(shape, np.float32),
        guide=guide_for(weights.transitions),
        # Two more places hold the outside state: after the path, and at index -1 before it.
        truth=np.empty(length + 2, np.int32),
        guess=np.empty(length + 2, np.int32),
    )


@dataclass(frozen=True)
class Perceptron:
    margin: float
    dropout: float

    def learn(self, weights: TrainingWeights, batch: Batch, seed: int) -> float:
        """One pass over the batch's pieces, in order. The loss counts tokens scored wrongly."""
        masks, costs = masks_of(batch), costs_of(batch, weights, self.margin)
        piece, loss = _working_space(batch, weights), 0
        favour = _favour(weights.encoding, weights.label_count)
        while len(batch.pieces):
            weights.reserve(len(piece.keys))
            index = weights.index
            tables = _Tables(
                *(index.buckets, index.keys, weights.current, weights.lag),
                *(weights.transitions, weights.transition_lag, weights.tied, favour),
            )
            done, index.size, mistakes = _learn(
                batch, masks, costs, self.dropout, seed, weights.steps, index.size, tables, piece
            )
            batch = batch._replace(pieces=batch.pieces[done:])
            weights.steps += done
            loss += mistakes
        return float(loss)

    @property
    def unit(self) -> float:
        """Scores grow to a few margins, so this step leaves 16 bits headroom and precision."""
        return max(self.margin, 16) / 256
