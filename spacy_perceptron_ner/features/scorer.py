"""Tag scores for tagging, with everything that one word decides summed once per word type.

The model is linear, so a word's affixes, shape, n-grams and classes fold into one row of scores
for each position of the window. A token then costs five row additions and the few look-ups of
features that join several words.
"""

from typing import NamedTuple

import numpy as np

from ..chain.arrays import (
    Floats,
    Hashes,
    Integer,
    Ints,
    Longs,
    Shorts,
    aligned_zeros,
    as_int,
    enlarged,
)
from ..chain.encoding import INSIDE
from ..chain.index import find
from ..chain.simd import LANES, add_shorts, load, load_shorts, prefetch, splat, store
from ..chain.states import FORBIDDEN, OUTSIDE, role_of
from ..chain.weights import Weights
from ..kernel import inline_kernel, kernel
from .document import MENTION
from .extractor import Extractor, Features
from .layout import REACH, WINDOW, Layout
from .templates import BLOCK, block_keys, compile_templates
from .tokens import Tokens, is_preset
from .words import PAUSE_TYPES

CACHE_BYTES = 128 * 2**20

_POSITIONS = 2 * WINDOW + 1


class Scored(NamedTuple):
    scores: Floats  # [place, state]. Gaps and preset tokens can only be outside.
    layout: Layout
    mentions: Hashes  # One number at all name-like mentions of a word that a document repeats.


# The weights' buckets and rows, then working space for one block of places: the keys by template
# and place, those that fired, and the rows of those that are known. Numba takes a plain tuple much
# faster than a named one, which shows when each call is one sentence.
_Lookup = tuple[Hashes, Shorts, Hashes, Hashes, Hashes]
_KEY = _ROW = 0
_PLACE = 1
# Memory is asked for this many features ahead. `fired` and `known` have that much to spare.
_AHEAD = 16


@inline_kernel
def _list_fired(block: Hashes, templates: int, places: int, fired: Hashes) -> Integer:
    count = np.uint64(0)
    for template in range(templates):
        for place in range(places):
            fired[_KEY, count], fired[_PLACE, count] = block[template, place], place
            count += np.uint64(block[template, place] != 0)
    return as_int(count)


@inline_kernel
def _keep_known(buckets: Hashes, fired: Hashes, count: int, known: Hashes) -> Integer:
    kept = np.uint64(0)
    for feature in range(count):
        prefetch(buckets, fired[_KEY, np.uint64(feature + _AHEAD)] & (len(buckets) - 1), 0)
        row = find(buckets, fired[_KEY, feature])
        known[_ROW, kept], known[_PLACE, kept] = row, fired[_PLACE, feature]
        kept += np.uint64(row != 0)
    return as_int(kept)


@kernel
def _add_features(
    columns: Hashes, program: Ints, start: int, lookup: _Lookup, sums: Shorts, column: int
) -> None:
    """Add the templates' weights at the places from `start` to `sums[:, column:]`."""
    buckets, weights, block, fired, known = lookup
    block_keys(columns, program, start, start + len(sums), block)
    count = _list_fired(block, len(program), len(sums), fired)
    for feature in range(_keep_known(buckets, fired, count, known)):
        coming = known[_ROW, np.uint64(feature + _AHEAD)]
        row, place = known[_ROW, feature], known[_PLACE, feature]
        for lane in range(0, weights.shape[1], LANES):
            prefetch(weights, coming, lane)
            total = load_shorts(sums, place, column + lane)
            store(sums, place, column + lane, add_shorts(total, load_shorts(weights, row, lane)))


@kernel
def _fill_cache(
    attributes: Hashes,
    program: Ints,
    splits: Ints,
    start: int,
    end: int,
    lookup: _Lookup,
    cache: Shorts,
) -> None:
    for first in range(start, end, BLOCK):
        for position in range(_POSITIONS):
            templates = program[splits[position] : splits[position + 1]]
            column = position * (cache.shape[1] // _POSITIONS)
            _add_features(attributes, templates, first, lookup, cache[first:end][:BLOCK], column)


@inline_kernel
def _sum_window(cache: Shorts, types: Ints, first: int, sums: Shorts) -> None:
    width = sums.shape[1]
    for place in range(len(sums)):
        left = np.uint64(first + place - WINDOW)
        coming = types[min(first + place + _AHEAD, len(types) - 1)]
        for lane in range(0, _POSITIONS * width, 2 * LANES):
            prefetch(cache, coming, lane)
        for lane in range(0, width, LANES):
            total = load_shorts(cache, types[left], lane)
            for position in range(1, _POSITIONS):
                word = types[left + np.uint64(position)]
                total = add_shorts(total, load_shorts(cache, word, position * width + lane))
            store(sums, place, lane, total)


@kernel
def _score(
    token_rows: Longs,
    types: Ints,
    origin: Ints,
    columns: Hashes,
    program: Ints,
    cache: Shorts,
    lookup: _Lookup,
    block_sums: Shorts,
    scores: Floats,
) -> None:
    for place in range(len(types)):
        row = (place - REACH) % BLOCK
        if row == 0 and place < len(types) - REACH:
            sums = block_sums[: len(types) - REACH - place]
            _sum_window(cache, types, place, sums)
            _add_features(columns, program, place, lookup, sums, as_int(0))
        is_free = origin[place] >= 0 and not is_preset(token_rows, origin[place])
        scores[place, OUTSIDE] = 0
        for lane in range(0, block_sums.shape[1], LANES):
            score = load(block_sums, row, lane) if is_free else splat(FORBIDDEN)
            store(scores, place, 1 + lane, score)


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
        fired, known = np.zeros((2, 2, block.size + _AHEAD + 1), np.uint32)
        self._lookup = (weights.index.buckets, weights.rows, block, fired, known)
        self._block_sums = aligned_zeros((BLOCK, weights.rows.shape[1]), np.int16)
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
        program, splits = self._word_program, self._splits
        _fill_cache(attributes, program, splits, self._cached, count, self._lookup, self._cache)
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
        _score(
            tokens.rows,
            layout.types,
            layout.origin,
            columns,
            self._extractor.program,
            self._cache,
            self._lookup,
            self._block_sums,
            scores,
        )
        return Scored(scores, layout, columns[MENTION])
