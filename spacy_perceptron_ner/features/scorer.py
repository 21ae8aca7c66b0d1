"""Tag scores for tagging, with everything that one word decides summed once per word type.

The model is linear, so a word's affixes, shape, n-grams and classes fold into one row of scores
for each position of the window. A token then costs five row additions and the few look-ups of
features that join several words.
"""

from typing import NamedTuple

import numpy as np

from ..chain.arrays import Floats, Hashes, Ints, Longs, Shorts, aligned_zeros, enlarged
from ..chain.encoding import INSIDE
from ..chain.index import find
from ..chain.simd import LANES, load, prefetch, splat, store
from ..chain.states import FORBIDDEN, OUTSIDE, role_of
from ..chain.weights import Weights, add_rows
from ..kernel import kernel
from .document import MENTION
from .extractor import Extractor, Features
from .layout import REACH, WINDOW, Layout
from .templates import BLOCK, compile_templates, list_keys
from .tokens import Tokens, is_preset
from .words import PAUSE_TYPES

CACHE_BYTES = 128 * 2**20

_POSITIONS = 2 * WINDOW + 1


class Scored(NamedTuple):
    scores: Floats  # [place, state]. Gaps and preset tokens can only be outside.
    layout: Layout
    mentions: Hashes  # One number at all name-like mentions of a word that a document repeats.


# The weights' buckets and rows, then working space for one block of places. Numba takes a plain
# tuple faster than a named one, which shows when each call is one sentence.
_Work = tuple[Hashes, Shorts, Hashes, Hashes, Ints, Ints]


@kernel
def _keep_known(buckets: Hashes, weights: Shorts, keys: Hashes, rows: Ints, offsets: Ints) -> None:
    """List the rows of the keys that have one, which few do, and start fetching them."""
    count = np.uint32(0)
    for position in range(offsets[-1]):
        rows[count] = row = find(buckets, keys[position])
        count += np.uint32(row != 0)
        keys[position] = count  # The key is spent, and the offsets need the rows up to here.
    for place in range(1, len(offsets)):
        offsets[place] = keys[offsets[place] - 1] if offsets[place] else 0
    for position in range(count):
        for lane in range(0, weights.shape[1], 2 * LANES):
            prefetch(weights, rows[position], lane)


@kernel
def _add_features(columns: Hashes, program: Ints, start: int, work: _Work, scores: Floats) -> None:
    """Add the templates' weights to the scores of one block of places from `start`."""
    buckets, weights, block, keys, rows, offsets = work
    offsets = offsets[: len(scores) + 1]
    list_keys(columns, program, start, block, keys, offsets)
    _keep_known(buckets, weights, keys, rows, offsets)
    add_rows(weights, rows, offsets, scores)


@kernel
def _fill_cache(
    attributes: Hashes,
    program: Ints,
    splits: Ints,
    start: int,
    end: int,
    work: _Work,
    block_scores: Floats,
    cache: Shorts,
) -> None:
    width = block_scores.shape[1] - 1
    for first in range(start, end, BLOCK):
        scores = block_scores[: end - first]
        for position in range(_POSITIONS):
            templates = program[splits[position] : splits[position + 1]]
            _add_features(attributes, templates, first, work, scores)
            for word in range(len(scores)):
                for lane in range(0, width, LANES):
                    store(
                        cache, first + word, position * width + lane, load(scores, word, 1 + lane)
                    )
                    store(scores, word, 1 + lane, splat(0))


@kernel
def _score(
    token_rows: Longs,
    types: Ints,
    origin: Ints,
    columns: Hashes,
    program: Ints,
    cache: Shorts,
    work: _Work,
    scores: Floats,
) -> None:
    width, end = scores.shape[1] - 1, len(types) - REACH
    for place in range(len(types)):
        scores[place, OUTSIDE] = 0
        is_free = origin[place] >= 0 and not is_preset(token_rows, origin[place])
        if place + 16 < end:
            for lane in range(0, _POSITIONS * width, 2 * LANES):
                prefetch(cache, types[place + 16], lane)
        for lane in range(0, width, LANES):
            score = splat(FORBIDDEN)
            if is_free:
                score = splat(0)
                for position in range(_POSITIONS):
                    score += load(cache, types[place + position - WINDOW], position * width + lane)
            store(scores, place, 1 + lane, score)
    for first in range(REACH, end, BLOCK):
        _add_features(columns, program, first, work, scores[first:end][:BLOCK])


class EmissionScorer:
    """Scores text under frozen weights. One thread at a time may use it."""

    def __init__(self, features: Features, weights: Weights) -> None:
        self._features = features
        by_offset = {
            offset: [each for each in features.templates if features.window_offset(each) == offset]
            for offset in (None, *range(-WINDOW, WINDOW + 1))
        }
        self._joint_templates = by_offset.pop(None)
        self._word_program = compile_templates(
            [
                (name, [(atom.column, 0) for atom in atoms])
                for templates in by_offset.values()
                for name, atoms in templates
            ]
        )
        self._splits = np.cumsum([0, *map(len, by_offset.values())], dtype=np.int32)
        block = np.empty((len(features.templates), BLOCK), np.uint32)
        keys, rows = np.empty(block.size + 1, np.uint32), np.empty(block.size, np.int32)
        offsets = np.zeros(BLOCK + 1, np.int32)
        self._work = (weights.index.buckets, weights.rows, block, keys, rows, offsets)
        self._block_scores = np.zeros((BLOCK, len(weights.transitions)), np.float32)
        self._width = weights.rows.shape[1]
        row_bytes = _POSITIONS * weights.rows[0].nbytes + 4 * features.attribute_count
        self._type_limit = CACHE_BYTES // row_bytes
        self._forget_words()

    def _forget_words(self) -> None:
        # The limit is checked before a batch, so leave room for one more.
        room, width = self._type_limit + 10_000, _POSITIONS * self._width
        self._extractor, self._cached = Extractor(self._features, self._joint_templates, room), 0
        self._cache: Shorts = aligned_zeros((room, width), np.int16)

    def _cache_new_words(self) -> None:
        attributes, count = self._extractor.words.attributes, len(self._extractor.words)
        if count > len(self._cache):
            self._cache = enlarged(self._cache[: self._cached], attributes.shape[1])
        _fill_cache(
            *(attributes, self._word_program, self._splits, self._cached, count),
            *(self._work, self._block_scores, self._cache),
        )
        if not self._cached:  # An entity may pass over a pause at most.
            own = self._cache[PAUSE_TYPES, WINDOW * self._width :][:, : self._width]
            own[:, role_of(np.arange(self._width) + 1) != INSIDE] = np.iinfo(np.int16).min
        self._cached = count

    def __call__(self, tokens: Tokens) -> Scored:
        if self._cached > self._type_limit:
            self._forget_words()
        layout, columns = self._extractor(tokens)
        if len(self._extractor.words) > self._cached:
            self._cache_new_words()
        scores = np.empty((len(layout.types), 1 + self._width), np.float32)
        types, origin, program = layout.types, layout.origin, self._extractor.program
        _score(tokens.rows, types, origin, columns, program, self._cache, self._work, scores)
        return Scored(scores, layout, columns[MENTION])
