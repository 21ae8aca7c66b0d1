"""Readable names for the features that fire in a text.

A model keeps only hashes. So the pieces of the words at hand are hashed by the code that describes
words, and a value is named by the piece that gives it. No feature is defined a second time, and a
value that no piece gives is shown as its number.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from ..chain.arrays import Hashes, Ints
from . import spelling
from .document import CONTEXT, NAME_LIKE
from .extractor import GIVEN, Extractor, Features
from .plain import plain
from .roles import BREAKS, TAIL
from .seams import joined
from .templates import Atom, block_keys
from .tokens import WITHIN, Tokens
from .words import FIRST_PAUSE_TYPE

_LONGEST_PIECE = 4
_EDGE = "<edge>"
# `casing` counts from 1, with one bit for small and one for capitalised words.
_CASINGS = {1: "no-case", 2: "no-capitals", 3: "all-capitalised", 4: "ordinary"}


def _pieces(word: str) -> Iterator[str]:
    yield word
    word = plain(word)
    folded = spelling.folded(word)
    classes = "".join(map(spelling.character_class, word))
    yield from (word, folded)
    for length in range(1, _LONGEST_PIECE + 1):
        yield re.sub(rf"((.)\2{{{length - 1}}})\2+", r"\1", classes, flags=re.DOTALL)
        yield folded[::-1][:length]  # A suffix is hashed from its end.
        yield from (folded[start : start + length] for start in range(spelling.NGRAMS_PER_WORD))


def _mended(words: Sequence[str], roles: Ints) -> Iterator[str]:
    """The words that the layout has put together."""
    pieces: list[str] = []
    for word, role in zip(words, roles.tolist(), strict=True):
        pieces = [*pieces, word] if role == TAIL else [word]
        if role == TAIL:
            yield joined(piece for piece in pieces if any(map(str.isalpha, piece)))


def _cases(bits: int) -> str:
    cases = [name for case, name in enumerate(spelling.CASES, spelling.GAP) if bits >> case & 1]
    return "+".join(cases + ["capitalised-mid-sentence"] * (bits & 1))


class FeatureNames:
    """The features at each place of some tokens, whose strings are `words` and `tags`."""

    def __init__(
        self, features: Features, tokens: Tokens, words: Sequence[str], tags: Mapping[int, str]
    ) -> None:
        self._features, self._words, self._tags = features, words, tags
        self._extractor = Extractor(features)
        layout, self._columns = self._extractor(tokens)
        self._origin = layout.origin
        known = {*words, ",", *_mended(words, layout.roles)}  # A pause reads as a comma.
        self._texts = _by_hash(piece for word in known for piece in _pieces(word) if piece)

    def at(self, place: int) -> tuple[list[str], Hashes]:
        """The names and the keys of the features that fire at a token's place."""
        program = self._extractor.program
        block = np.empty((len(program), 1), np.uint32)
        block_keys(self._columns, program, place, place + 1, block)
        firing = np.flatnonzero(block)
        return [self._name(template, place) for template in firing.tolist()], block[firing, 0]

    def _name(self, template: int, place: int) -> str:
        name, atoms = self._features.templates[template]
        reads = self._extractor.program[template, 1:].tolist()
        return " ".join(
            text + self._value(atom, int(self._columns[row, place + offset]), place)
            for text, atom, (row, offset) in zip(name.split(), atoms, reads, strict=False)
        )

    def _value(self, atom: Atom, value: int, place: int) -> str:
        """What follows an atom's name."""
        column, gazetteer = self._features.columns[atom.column], self._features.gazetteer
        if column == CONTEXT[NAME_LIKE]:
            return ""
        if column == "length":
            return f"={value}"
        if column == "pause":
            return f"={BREAKS[value - FIRST_PAUSE_TYPE]}"
        if column == "case":
            return f"={spelling.CASES[value - spelling.GAP]}"
        if column == "casing":
            return f"={_CASINGS.get(value, value)}"
        if column == "seen_as":
            return f"={_cases(value)}"
        if column == "gazetteer" and gazetteer:
            return f"={gazetteer.describe(value)}"
        texts = self._texts if column in spelling.ATTRIBUTES else self._tags
        if column in spelling.ATTRIBUTES or column in (*GIVEN, WITHIN):
            if value in texts:
                return f"={texts[value][:: -1 if column.startswith('suffix') else 1]!r}"
            if value == spelling.GAP:
                return f"={_EDGE}"
        # A class number says little without the word that has it.
        token = self._origin[place + atom.offset] if atom.link < 0 else -1
        return f"={value}" if token < 0 else f"={value}({self._words[token]!r})"


def _by_hash(texts: Iterable[str]) -> dict[int, str]:
    distinct = sorted(set(texts))
    forms = spelling.attributes_of(distinct, kept=set(distinct))[spelling.FORM]
    return dict(zip(forms.tolist(), distinct, strict=True))
