"""What a word's characters say about it, as one 32-bit value per attribute. 0 means "has none"."""

import sys
import unicodedata
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Integer, Wide
from ..chain.index import mix
from ..kernel import kernel

AFFIX_LENGTHS = 4
# A word has one attribute for each of its first n-grams.
NGRAMS_PER_WORD = 16

ATTRIBUTES = (
    *("form", "lower", "shape", "long_shape", "case", "length"),
    *(f"prefix{length + 1}" for length in range(AFFIX_LENGTHS)),
    *(f"suffix{length + 1}" for length in range(AFFIX_LENGTHS)),
    *["trigram"] * NGRAMS_PER_WORD,
    *["fourgram"] * NGRAMS_PER_WORD,
)
FORM, LOWER, SHAPE, LONG_SHAPE, CASE, LENGTH = range(6)
PREFIX, SUFFIX, TRIGRAM, FOURGRAM = map(
    ATTRIBUTES.index, ("prefix1", "suffix1", "trigram", "fourgram")
)

# Values of the CASE attribute. A gap is the padding between sentences.
CASES = ("gap", "space", "symbol", "number", "lower", "uncased", "title", "upper", "mixed")
GAP, SPACE, SYMBOL, NUMBER, LOWER_CASE, UNCASED, TITLE_CASE, UPPER_CASE, MIXED_CASE = range(1, 10)

_CAPITAL, _SMALL, _LETTER, _DIGIT, _BLANK = map(ord, "Xxad ")
_SEED = 0x811C9DC5

# Each code point's folded form and class, filled in as it turns up: the whole of Unicode would
# take longer than loading a model.
_FOLDED, _CLASS = range(2)
_characters = np.zeros((sys.maxunicode + 1, 2), np.uint32)


class Spellings(NamedTuple):
    """Some words, as stretches of code points."""

    codes: Hashes
    starts: Wide
    ends: Wide


def code_points(text: str) -> Hashes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def spellings_of(words: list[str]) -> Spellings:
    bounds = np.fromiter(accumulate(map(len, words), initial=0), np.int64, len(words) + 1)
    return Spellings(code_points("".join(words)), bounds[:-1], bounds[1:])


def character_class(character: str) -> str:
    if character.isupper() or character.istitle():
        return chr(_CAPITAL)
    if character.islower():
        return chr(_SMALL)
    if unicodedata.category(character)[0] in "LM":
        return chr(_LETTER)
    if character.isdigit():
        return chr(_DIGIT)
    return chr(_BLANK) if character.isspace() else character


def fold(character: str) -> str:
    """One form for a letter in either case, for all digits and for all apostrophes."""
    return "0" if character.isdigit() else "'" if character == "’" else character.lower()[0]


@kernel
def _case(capitals: int, smalls: int, letters: int, digits: int, first_class: int) -> int:
    if capitals == 0:
        return LOWER_CASE if smalls else UNCASED if letters else NUMBER if digits else SYMBOL
    if smalls == 0:
        return UPPER_CASE
    return TITLE_CASE if first_class == _CAPITAL else MIXED_CASE


@kernel
def _describe_shape(codes: Hashes, characters: Hashes, attributes: Hashes, word: int) -> None:
    form = lower = shape = long_shape = np.uint32(_SEED)
    capitals = smalls = letters = digits = blanks = run = previous = 0
    for code in codes:
        kind: Integer = np.int64(characters[code, _CLASS])
        form, lower = mix(form, code), mix(lower, characters[code, _FOLDED])
        run = run + 1 if kind == previous else 0
        shape = mix(shape, kind) if run == 0 else shape
        long_shape = mix(long_shape, kind) if run < 4 else long_shape
        previous = kind
        capitals += kind == _CAPITAL
        smalls += kind == _SMALL
        letters += kind == _LETTER
        digits += kind == _DIGIT
        blanks += kind == _BLANK
    attributes[FORM, word], attributes[LOWER, word] = form, lower
    attributes[SHAPE, word], attributes[LONG_SHAPE, word] = shape, long_shape
    attributes[LENGTH, word] = len(codes) if len(codes) < 12 else 12
    attributes[CASE, word] = SPACE
    if blanks < len(codes):
        first_class = characters[codes[0], _CLASS]
        attributes[CASE, word] = _case(capitals, smalls, letters, digits, first_class)


@kernel
def _describe_parts(codes: Hashes, characters: Hashes, attributes: Hashes, word: int) -> None:
    prefix = suffix = np.uint32(_SEED)
    for length in range(AFFIX_LENGTHS):
        if length < len(codes):
            prefix = mix(prefix, characters[codes[length], _FOLDED])
            suffix = mix(suffix, characters[codes[-1 - length], _FOLDED])
            attributes[PREFIX + length, word], attributes[SUFFIX + length, word] = prefix, suffix
    for start in range(NGRAMS_PER_WORD):
        if start + 3 > len(codes):
            break
        ngram = np.uint32(_SEED)
        for code in codes[start : start + 3]:
            ngram = mix(ngram, characters[code, _FOLDED])
        attributes[TRIGRAM + start, word] = ngram
        if start + 3 < len(codes):
            attributes[FOURGRAM + start, word] = mix(ngram, characters[codes[start + 3], _FOLDED])


@kernel
def _describe_all(
    codes: Hashes, starts: Wide, ends: Wide, characters: Hashes, attributes: Hashes, first: int
) -> bool:
    """Return False, having done nothing, if a character is not in the table yet."""
    for word in range(len(starts)):
        for code in codes[starts[word] : ends[word]]:
            if characters[code, _CLASS] == 0 and code != 0:
                return False
    for word in range(len(starts)):
        spelling = codes[starts[word] : ends[word]]
        _describe_shape(spelling, characters, attributes, first + word)
        _describe_parts(spelling, characters, attributes, first + word)
    return True


def describe(words: Spellings, attributes: Hashes, first: int = 0) -> None:
    """Write the words' attributes into the zeroed columns of `attributes` from `first` on."""
    while not _describe_all(*words, _characters, attributes, first):
        for code in set(words.codes[_characters[words.codes, _CLASS] == 0].tolist()):
            # The class comes last, so that no other thread sees half a row.
            _characters[code, _FOLDED] = ord(fold(chr(code)))
            _characters[code, _CLASS] = ord(character_class(chr(code)))


def attributes_of(words: list[str]) -> Hashes:
    """`attributes[attribute, word]`, in the order of ATTRIBUTES."""
    attributes = np.zeros((len(ATTRIBUTES), len(words)), np.uint32)
    describe(spellings_of(words), attributes)
    return attributes
