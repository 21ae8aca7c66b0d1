"""Finding the stretches of words that the grammar accepts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .grammar import Grammar, phrase_keys, word_keys
from .guards import LABELS, is_credible
from .numerals import read_numeral
from .patterns import ANCHORS, RULES
from .words import CACHED_WORDS

_GRAMMAR = Grammar(RULES, read_numeral)
# These occur in anchoring phrases, but are too common to anchor anything.
_FILLERS = {"the", "to", "but", "per", "each", "every", "new", "these", "right", "^s"}
_ANCHOR_KEYS = {
    key
    for terms in ANCHORS
    for phrase, _ in terms.phrases()
    for key in phrase_keys(phrase, terms.cased)
    if key[-1].isalpha() and key not in _FILLERS
}
_RANKS = {symbol: rank for rank, symbol in enumerate(LABELS)}

# A word's role is one letter: it anchors (A), or can start (S), end (E), do both (B) or only
# continue (C) an expression, or has no part in any (-). Only runs around an anchor are parsed.
_RUN = re.compile(r"(?:[SB][SBEC]{0,5})?A(?:[SBECA]*[AEB])?")
_MAX_CACHED_RUN = 12


class Match(NamedTuple):
    start: int
    end: int
    label: str
    meaning: Any


def find_matches(words: list[str]) -> Iterator[Match]:
    """Go from left to right, taking the longest credible match at each word."""
    for run in _RUN.finditer("".join(map(_role, words))):
        offset, stop = run.span()
        parse = _cached_candidates if stop - offset <= _MAX_CACHED_RUN else _candidates
        end = 0
        for start, length, symbol, meaning in parse(tuple(words[offset:stop])):
            start += offset
            if start >= end and is_credible(symbol, words, start, start + length):
                end = start + length
                yield Match(start, end, LABELS[symbol], meaning)


def _candidates(words: tuple[str, ...]) -> list[tuple[int, int, str, Any]]:
    """Every whole expression among the words, in the order in which to try them."""
    found = [
        (start, length, symbol, meaning)
        for start, cell in enumerate(_GRAMMAR.parse(words))
        for (symbol, length), meaning in cell.items()
        if symbol in _RANKS
    ]
    return sorted(found, key=lambda item: (item[0], -item[1], _RANKS[item[2]]))


_cached_candidates = lru_cache(CACHED_WORDS // 5)(_candidates)


@lru_cache(CACHED_WORDS)
def _role(word: str) -> str:
    keys = word_keys(word)
    if word[-1:].isnumeric() or not _ANCHOR_KEYS.isdisjoint(keys):
        return "A"
    if _GRAMMAR.all_keys.isdisjoint(keys):
        return "-"
    starts = not _GRAMMAR.first_keys.isdisjoint(keys)
    ends = not _GRAMMAR.last_keys.isdisjoint(keys)
    return "CESB"[2 * starts + ends]
