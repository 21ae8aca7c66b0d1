"""Texts to tokens as arrays. The rules run only on a chunk whose outline is new."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Integer, Ints, Longs, Wide, as_int, enlarged
from ..chain.index import IdIndex, look_up, mix_id, number_of
from ..features.spelling import Spellings, code_points
from ..features.tokens import (
    ENTITY_IOB,
    SENTENCE_START,
    SPACE_AFTER,
    TOKEN_COLUMNS,
    WORD,
    Tokens,
)
from ..kernel import inline_kernel, kernel
from .outlines import ID_SEED, LONGEST_MASKED, SPACE, id_of, kind_of, outline_of
from .periods import ends_sentence
from .rules import ChunkRules, Row
from .traits import AMBIGUOUS

# The columns of a template, which has a row for each token of an outline, and of the output.
START, END, TRAITS, NOTE = range(4)
# A row of zeros ends each template. The first row stands for the outlines that cannot have one.
_UNSHARED = 1
# Past this many rows the templates start afresh.
MAX_TEMPLATE_ROWS = 200_000
# The ids and traits of recent chunks that are one token spare most words their outline.
_RECENT_BITS = 13
_KEPT_CHARACTERS = 65_536

# Where a scan stands, so that it can go on after a new outline: the text, the character, the
# number of tokens, the text's first token; and the new chunk's end, outline length and template.
_TEXT, _POSITION, _COUNT, _FIRST, _CHUNK_END, _LENGTH, _NEW_ROW = range(7)
_BLANK = ord(" ")


@inline_kernel
def _next_chunk(codes: Hashes, start: int, limit: int, joints: Longs) -> tuple[int, int, Integer]:
    """A run of white space or of anything else: its end, its characters' kinds, and its id."""
    space = kind_of(codes[np.uint64(start)]) & SPACE
    end, kinds, key = start, 0, np.uint64(ID_SEED)
    while True:
        while end < limit and kind_of(codes[np.uint64(end)]) & SPACE == space:
            code = codes[np.uint64(end)]
            end, kinds, key = end + 1, kinds | kind_of(code), mix_id(key, code)
        following = end
        while len(joints) > 1 and following < limit and kind_of(codes[following]) & SPACE:
            following += 1
        if following in (end, limit):
            return end, kinds, key
        if not look_up(joints, np.uint64(codes[end - 1]) << np.uint64(32) | codes[following]):
            return end, kinds, key
        while end < following:
            end, kinds, key = end + 1, kinds | kind_of(codes[end]), mix_id(key, codes[end])


@kernel
def _free_final_periods(first: int, count: int, period: int, found: Wide) -> int:
    """Split the period off each ambiguous abbreviation that ends a sentence; return the count."""
    traits, extra = found[TRAITS, first:count], 0
    for token in range(len(traits)):
        if traits[token] & AMBIGUOUS:
            if ends_sentence(traits, token, token):
                extra += 1
            else:
                traits[token], found[NOTE, first + token] = traits[token] ^ AMBIGUOUS, 0
    token, total = count - 1, count + extra
    while extra:
        start, end, own = found[START, token], found[END, token], found[TRAITS, token]
        note = found[NOTE, token]
        if own & AMBIGUOUS:
            _put(found, token + extra, end - 1, end, period, as_int(0))
            extra, end, own, note = extra - 1, end - 1, note, 0
        _put(found, token + extra, start, end, own, note)
        token -= 1
    return total


@inline_kernel
def _put(found: Wide, token: int, start: int, end: int, traits: int, note: int) -> None:
    found[START, token], found[END, token] = start, end
    found[TRAITS, token], found[NOTE, token] = traits, note


@inline_kernel
def _row_of(outlines: Longs, key: Integer, state: Ints) -> Integer:
    """Where a key's template starts, or 0. A scan goes on at the key that stopped it."""
    row = look_up(outlines, key)
    if not row and state[_NEW_ROW]:
        row, state[_NEW_ROW] = number_of(outlines, key, state[_NEW_ROW]), 0
    return row


@kernel
def _scan(
    codes: Hashes,
    bounds: Ints,
    rules: tuple[Longs, Longs, Longs, bool, int, int],
    outlines: Longs,
    templates: Wide,
    recent: Longs,
    state: Ints,
    positions: Ints,
    found: Wide,
    rows: Longs,
    lengths: Ints,
) -> Integer:
    """Go on until a chunk has no template, and return its outline's hash; 0 at the end."""
    joints, named, listed, may_mask, wary, period = rules
    start, count = as_int(state[_POSITION]), as_int(state[_COUNT])
    for text in range(state[_TEXT], len(bounds) - 1):
        limit, first = as_int(bounds[text + 1]), as_int(state[_FIRST])
        while start < limit:
            end, kinds, chunk = _next_chunk(codes, start, limit, joints)
            following = end + (end < limit and codes[np.uint64(end)] == _BLANK)
            slot = chunk >> np.uint64(64 - _RECENT_BITS)
            if recent[slot, 0] == chunk:
                rows[count, WORD] = chunk
                _put(found, count, start, end, as_int(recent[slot, 1]), as_int(0))
                start, count = following, count + 1
                continue
            row, length, key = 0, 0, chunk
            if may_mask and end - start <= LONGEST_MASKED:
                key, length = outline_of(codes, start, end, kinds, named, wary, positions)
                row = _row_of(outlines, key, state)
            if row == _UNSHARED or not length:
                row, length, key = _row_of(outlines, chunk, state), 0, chunk
            if not row:
                state[_TEXT], state[_POSITION], state[_COUNT] = text, start, count
                state[_CHUNK_END], state[_LENGTH] = end, length
                return key
            while templates[row, END]:
                low, high = templates[row, START], templates[row, END]
                low, high = (
                    (as_int(positions[low]), as_int(positions[high]))
                    if length
                    else (start + low, start + high)
                )
                rows[count, WORD] = word = id_of(codes, low, high)
                traits = templates[row, TRAITS] | look_up(listed, word)
                _put(found, count, low, high, traits, templates[row, NOTE])
                if word == chunk and not templates[row, NOTE]:
                    recent[slot, 0], recent[slot, 1] = chunk, traits
                row, count = row + 1, count + 1
            start = following
        unsplit, count = count, _free_final_periods(first, count, period, found)
        for token in range(first, count):
            following = found[START, token + 1] if token + 1 < count else limit
            if count > unsplit:
                rows[token, WORD] = id_of(codes, found[START, token], found[END, token])
            rows[token, SENTENCE_START] = rows[token, ENTITY_IOB] = 0
            rows[token, SPACE_AFTER] = following > found[END, token]
        lengths[text], state[_FIRST] = count - first, count
    return np.uint64(0)


class Scan(NamedTuple):
    """Some texts' tokens. They hold until the scanner is used again."""

    tokens: Tokens
    found: Wide  # [(START, END, TRAITS, NOTE), token]; characters count through all the texts.
    bounds: Ints  # Where each text starts, and where one more would.


class Scanner:
    """One thread's templates and working space."""

    def __init__(self, rules: ChunkRules) -> None:
        self._rules = rules
        self._constants = (
            rules.joints,
            rules.named,
            rules.listed,
            rules.may_mask,
            rules.wary,
            rules.traits["."],
        )
        self._positions = np.empty(LONGEST_MASKED + 1, np.int32)
        self._recent = np.zeros((2**_RECENT_BITS, 2), np.uint64)
        self._space = _working_space(_KEPT_CHARACTERS)
        self._forget()

    def _forget(self) -> None:
        self._index, self._used = IdIndex(), _UNSHARED + 1
        self._outlines, self._templates = self._index.with_room(1024), np.zeros((1024, 4), np.int64)

    def __call__(self, texts: Sequence[str]) -> Scan:
        text = "".join(texts)
        codes = code_points(text)
        bounds = np.array([0, *accumulate(map(len, texts))], np.int32)
        found, rows = self._space if len(text) <= _KEPT_CHARACTERS else _working_space(len(text))
        state, lengths = np.zeros(7, np.int32), np.empty(len(texts), np.int32)
        while key := _scan(
            codes,
            bounds,
            self._constants,
            self._outlines,
            self._templates,
            self._recent,
            state,
            self._positions,
            found,
            rows,
            lengths,
        ):
            _, start, _, _, end, length, _ = state.tolist()
            if self._used > MAX_TEMPLATE_ROWS:
                self._forget()
                self._rules.templates.clear()
            else:
                state[_NEW_ROW] = self._learn(key, text[start:end], start, length)

        def spell(tokens: Ints) -> Spellings:
            return Spellings(codes, found[START].take(tokens), found[END].take(tokens))

        return Scan(Tokens(rows[: state[_FIRST]], lengths, spell), found, bounds)

    def _learn(self, key: int, chunk: str, start: int, length: int) -> int:
        """Make a chunk's tokens the template of its outline, or of itself; return its row."""
        learned = self._rules.templates
        tokens = learned.get(key)
        if tokens is None:
            tokens = learned[key] = self._template(chunk, start, length)
        row = self._used if tokens else _UNSHARED
        end = self._used + len(tokens)
        if end >= len(self._templates):
            self._templates = enlarged(self._templates, 2 * end)
        if tokens:
            self._templates[row:end] = tokens
        self._used = end + 1
        self._outlines = self._index.with_room(self._used // 2)
        return row

    def _template(self, chunk: str, start: int, length: int) -> list[Row]:
        """Empty if the rules cut within a masked word."""
        tokens = self._rules.tokens(chunk)
        if not length:
            return tokens
        offset_of = self._positions[: length + 1].tolist().index
        try:
            return [(offset_of(start + a), offset_of(start + b), *rest) for a, b, *rest in tokens]
        except ValueError:
            return []


def _working_space(characters: int) -> tuple[Wide, Longs]:
    return np.empty((4, characters), np.int64), np.empty((characters, TOKEN_COLUMNS), np.uint64)
