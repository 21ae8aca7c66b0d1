"""Finding the stretches of words that the grammar accepts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .grammar import Grammar
from .guards import LABELS, is_credible
from .numerals import read_numeral
from .patterns import ANCHORS, RULES
from .senses import SETTLED, settle
from .site import Site
from .words import CACHED_WORDS, plain, spelling, split_words

_GRAMMAR = Grammar(RULES, read_numeral)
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
            if start >= end and is_credible(symbol, site := Site(words, start, start + length)):
                end, label = site.end, LABELS[symbol]
                if symbol in SETTLED:
                    label, meaning = settle(symbol, label, meaning, site)
                yield Match(start, end, label, meaning)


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


def _anchor_words() -> set[str]:
    """The anchors of one word, and the longest word of each phrase that has none of those."""
    texts = [text for terms in ANCHORS for text, _ in terms.phrases()]
    phrases = [[plain(word) for word in split_words(text)[:-1]] for text in texts]
    words = {phrase[0] for phrase in phrases if len(phrase) == 1}
    return words | {max(phrase, key=len) for phrase in phrases if words.isdisjoint(phrase)}


_ROLES = {word: "CESB"[2 * starts + ends] for word, starts, ends in _GRAMMAR.vocabulary()}
_ROLES |= dict.fromkeys(_anchor_words(), "A")


@lru_cache(CACHED_WORDS)
def _role(word: str) -> str:
    return "A" if word[-1:].isnumeric() else _ROLES.get(spelling(word).lower(), "-")
