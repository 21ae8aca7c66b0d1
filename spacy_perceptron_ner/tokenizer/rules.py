"""A tokenizer's rules, run on one chunk at a time and apart from the user's vocabulary."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from ..chain.arrays import Longs
from ..chain.index import IdIndex
from ..features.spelling import spellings_of
from .markup import MARKUP
from .masking import literals_in, literals_of_rules, may_mask, wary_marks
from .outlines import list_ids, list_names
from .patterns import Conventions
from .splitter import Piece, Splitter
from .traits import AMBIGUOUS, Traits

#: The arguments of spaCy's constructor, which are also its attributes.
STOCK_SETTINGS = (
    "rules",
    "prefix_search",
    "suffix_search",
    "infix_finditer",
    "token_match",
    "url_match",
    "faster_heuristics",
)
_MOST_WORDS = 100_000

Row = tuple[int, ...]


def settings_of(tokenizer: Tokenizer) -> dict[str, Any]:
    return {name: getattr(tokenizer, name) for name in STOCK_SETTINGS}


class ChunkRules:
    """Ours if `conventions` are given, and otherwise exactly those of a stock tokenizer.

    Threads may share them.
    """

    def __init__(
        self,
        tokenizer: Tokenizer,
        conventions: Conventions | None = None,
        abbreviations: Iterable[str] = (),
    ) -> None:
        lang = tokenizer.vocab.lang or "xx"
        self._settings = settings_of(tokenizer)
        self._stock = Tokenizer(Vocab(), **self._settings, max_cache_size=0)
        self.traits = Traits(lang, abbreviations)
        self._splitter = conventions and Splitter(
            self._stock, self.traits.abbreviations, conventions
        )
        cases = list(self._stock.rules or ())
        # A special case with a space in it has to stay within one chunk.
        phrases = sorted((case for case in cases if " " in case.strip()), key=len, reverse=True)
        body = f"(?:{'|'.join(map(re.escape, phrases))}|\\S)" if phrases else r"\S"
        self._parts = re.compile(rf"({body}+) ?|(\s+)")
        joints = {joint for phrase in phrases for joint in _joints(phrase.split())}
        if not conventions:
            joints |= self._joints_of_special_cases(cases)
        #: The pairs of characters that keep the white space between them within a chunk.
        self.joints = IdIndex.of(np.array([ord(a) << 32 | ord(b) for a, b in joints], np.uint64))
        self.may_mask, self.wary = may_mask(self._stock, lang), wary_marks(self._stock, lang)
        self.named = _names_in([*cases, *self.traits.abbreviations.listed, *self._literals()])
        #: The traits that come from lists, which templates leave out.
        self.listed = _by_id(self.traits.listed)
        #: By the hash of their outline, so that a second thread need not run the rules again.
        self.templates: dict[int, list[Row]] = {}
        self.norms: list[str | None] = [None]

    def _literals(self) -> Iterator[str]:
        """What the regular expressions spell out. Markup does so only beside its brackets."""
        yield from ("www.", *literals_of_rules(self._stock))
        if self._splitter:
            yield from literals_in(self._splitter.patterns.pattern)
            for word in literals_in(MARKUP.pattern):
                yield from (f"<{word}", f"[{word}", f"/{word}", f"{word}]")

    def _joints_of_special_cases(self, cases: list[str]) -> set[tuple[str, str]]:
        """spaCy matches these by their tokens, spaces or not, and one match can hide another."""
        plain = Tokenizer(Vocab(), **self._settings | {"rules": None})
        return {joint for case in cases for joint in _joints([each.text for each in plain(case)])}

    def pieces(self, text: str) -> Iterator[Piece]:
        """The tokens of any text, with those periods left on that depend on their neighbours."""
        if len(self._stock.vocab) > _MOST_WORDS:
            self._stock = Tokenizer(Vocab(), **self._settings, max_cache_size=0)
            if self._splitter:
                self._splitter.tokenizer = self._stock
        if not self._splitter:
            yield from (Piece(token.text) for token in self._stock(text))
            return
        for chunk, space in self._parts.findall(text):
            if chunk:
                yield from self._splitter.split(chunk)
            else:
                yield Piece(space, norm=self._splitter.norm_of_space(space))

    def tokens(self, chunk: str) -> list[Row]:
        """Each token's start, end and traits, and a note.

        That is the number of its norm or, if it is ambiguous, its traits without the period.
        """
        tokens: list[Row] = []
        end = 0
        for word, _, norm, is_ambiguous in self.pieces(chunk):
            start = end + (end > 0 and chunk[end] == " " and not chunk[end - 1].isspace())
            end, traits = start + len(word), self.traits[word] & ~self.traits.listed.get(word, 0)
            if is_ambiguous:
                tokens.append((start, end, traits | AMBIGUOUS, self.traits[word[:-1]]))
                continue
            if norm and norm not in self.norms:
                self.norms.append(norm)
            tokens.append((start, end, traits, self.norms.index(norm or None)))
        return tokens


def _names_in(strings: list[str]) -> Longs:
    spellings = spellings_of(strings)
    names = np.empty(len(spellings.codes), np.uint64)
    return IdIndex.of(names[: list_names(*spellings, names)])


def _by_id(numbers: dict[str, int]) -> Longs:
    ids = np.empty(len(numbers), np.uint64)
    list_ids(*spellings_of(list(numbers)), ids)
    return IdIndex.of(ids, np.array(list(numbers.values()), np.uint64))


def _joints(words: list[str]) -> Iterator[tuple[str, str]]:
    return ((left[-1], right[0]) for left, right in pairwise(words))
