"""The two views of a candidate: how it is spelled, and where it stands.

A feature is also the condition of a rule, so its kind and value are written for people to read.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

import numpy as np

from ..features.lexicon import Lexicon
from ..features.spelling import ATTRIBUTES, describe, spellings_of
from .candidates import Bounds
from .english import ARTICLES, PREPOSITIONS, TITLES
from .text import BREAK, Text, fold, fold_phrase

Feature = tuple[str, str]

CLASS_KINDS = ("like", "head-like", "starts-like")
SPELLING_KINDS = ("is", "contains", "head", "ends", "capitals", "marks", "short-for", *CLASS_KINDS)
CONTEXT_KINDS = ("after", "before", "between", "apposition", "beside", "listed-with")
KINDS = (*SPELLING_KINDS, *CONTEXT_KINDS)

NAME = "<name>"

_DIGITS = re.compile(r"\d+")
_MEANINGLESS_COLUMNS = ("capitals", "frequency")
_ENDING = 3
_LONGEST_APPOSITION = 5


@lru_cache(maxsize=1 << 18)
def fold_neighbour(word: str) -> str:
    return _DIGITS.sub("0", fold(word))


def spelling_of(words: Sequence[str]) -> list[Feature]:
    """What the name's own words say. The whole name comes first."""
    name = fold_phrase(words)
    features = [("is", name), *(("contains", fold(word)) for word in words)]
    if words[1:]:
        features.append(("head", fold(_head(words))))
    features.append(("ends", fold(words[-1])[-_ENDING:]))
    if marks := "".join(each for each in "".join(words) if not each.isalpha()).strip():
        features.append(("marks", _DIGITS.sub("0", marks)))
    return features


def classes_of(names: Sequence[Sequence[str]], lexicon: Lexicon) -> Iterator[list[Feature]]:
    """The lexicon's classes for a name's only word, or else for its head and its first word."""
    words = list({word for name in names for word in name})
    attributes = np.zeros((len(ATTRIBUTES) + len(lexicon.names), len(words)), np.uint32)
    lexicon.describe(describe(spellings_of(words), attributes), attributes)
    columns = [i for i, name in enumerate(lexicon.names) if not name.endswith(_MEANINGLESS_COLUMNS)]
    classes = {
        word: [f"{i + 1}:{row[i]}" for i in columns if row[i]]
        for word, row in zip(words, attributes[len(ATTRIBUTES) :].T.tolist(), strict=True)
    }
    for name in names:
        parts = (
            {"head-like": _head(name), "starts-like": name[0]} if name[1:] else {"like": name[0]}
        )
        yield [(kind, value) for kind, word in parts.items() for value in classes[word]]


def _head(name: Sequence[str]) -> str:
    """The "Bank" of both "World Bank" and "Central Bank of Chile"."""
    return next((word for word, after in pairwise(name) if after in PREPOSITIONS), name[-1])


def _acronym(name: Sequence[str]) -> str:
    return "".join(word[0] for word in name if word[0].isupper())


class Mentions:
    """The features of a document's candidates that depend on the words around them."""

    def __init__(self, text: Text, bounds: Sequence[Bounds], stop_words: Collection[str]) -> None:
        self._text, self._bounds, self._stop_words = text, bounds, stop_words
        self._by_start = {start: (start, end) for start, end in bounds}
        self._by_last = {end - 1: (start, end) for start, end in bounds}
        self._in_names = {
            i for start, end in bounds if not text.words[start].islower() for i in range(start, end)
        }
        self._heads_by_acronym = {
            _acronym(text.words[start:end]): _head(text.folded[start:end])
            for start, end in bounds
            if end - start > 1
        }
        self._forenames = {
            text.folded[end - 1]: text.folded[start : end - 1]
            for start, end in bounds
            if end - start > 1
        }

    def __iter__(self) -> Iterator[list[Feature]]:
        # Names in the same surroundings, such as the rows of a table, tend to be of one kind.
        latest: dict[tuple[str, str, str], list[str]] = {}
        for start, end in self._bounds:
            opening = self._with_article(start)
            (left, far_left), (right, far_right) = self._neighbours(opening, end)
            features = [
                *self._spelling(start, end),
                ("after", left),
                ("after", f"{far_left} {left}"),
                ("before", right),
                ("before", f"{right} {far_right}"),
                ("between", f"{left} {right}"),
            ]
            if right == "," and far_right in ARTICLES:
                features += self._apposition(end + 2)
            if left in (",", "and"):
                features += self._beside(self._by_last.get(opening - 2))
            if right in (",", "and"):
                features += self._beside(self._by_start.get(end + 1))
            words, setting = self._text.folded[start:end], (left, right, far_right)
            if latest.get(setting, words) != words:
                features += [("listed-with", word) for word in latest[setting]]
            latest[setting] = words
            yield features

    def _spelling(self, start: int, end: int) -> Iterator[Feature]:
        text = self._text
        if start and text.folded[start - 1] in TITLES:
            yield "contains", text.folded[start - 1]
        if "".join(text.words[start:end]).isupper() and not text.hides_case(start):
            yield "capitals", "all"
        if end - start == 1:
            yield from (("short-for", word) for word in self._forenames.get(text.folded[start], ()))
            if head := self._heads_by_acronym.get(text.words[start]):
                yield "contains", head

    def _with_article(self, start: int) -> int:
        """Contexts look past "the", or "the United States" would be likened to "the Senate"."""
        return start - (start not in self._text.starts and self._text.folded[start - 1] == "the")

    def _neighbours(self, start: int, end: int) -> tuple[tuple[str, str], tuple[str, str]]:
        """Two words on each side, nearest first, as far as the sentence goes."""
        left = self._neighbour(start - 1, start)
        right = self._neighbour(end, end)
        far_left = BREAK if left == BREAK else self._neighbour(start - 2, start - 1)
        far_right = BREAK if right == BREAK else self._neighbour(end + 1, end + 1)
        return (left, far_left), (right, far_right)

    def _neighbour(self, i: int, crossed: int) -> str:
        if crossed in self._text.starts or i >= len(self._text.words):
            return BREAK
        return NAME if i in self._in_names else fold_neighbour(self._text.words[i])

    def _apposition(self, first: int) -> list[Feature]:
        """The head of "X, a former coach of": the last word before a stop word or a mark."""
        phrase = takewhile(
            lambda word: word == "-" or (word.isalpha() and word not in self._stop_words),
            self._text.folded[first : first + _LONGEST_APPOSITION],
        )
        return [("apposition", head) for head in list(phrase)[-1:]]

    def _beside(self, other: Bounds | None) -> list[Feature]:
        return [("beside", fold_phrase(self._text.words[slice(*other)]))] if other else []
