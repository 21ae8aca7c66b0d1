"""What a word's characters say about it, as one 32-bit value per attribute. 0 means "has none"."""

import sys
import unicodedata
from collections.abc import Container
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Integer, Wide, as_int
from ..chain.index import mix
from ..kernel import kernel
from .marks import mark_of, may_mark
from .plain import may_change, plain

AFFIX_LENGTHS = 4
# A word has one attribute for each of its first n-grams.
NGRAMS_PER_WORD = 16

ATTRIBUTES = (
    *("form", "lower", "shape", "long_shape", "case", "length"),
    *(f"prefix{length + 1}" for length in range(AFFIX_LENGTHS)),
    *(f"suffix{length + 1}" for length in range(AFFIX_LENGTHS)),
    *["trigram"] * NGRAMS_PER_WORD,
    *["fourgram"] * NGRAMS_PER_WORD,
    # For the layout: a word's marks, its length as written, and the break that a pause stands for.
    *("mark", "width", "pause"),
)
FORM, LOWER, SHAPE, LONG_SHAPE, CASE, LENGTH = range(6)
PREFIX, SUFFIX, TRIGRAM, FOURGRAM = map(
    ATTRIBUTES.index, ("prefix1", "suffix1", "trigram", "fourgram")
)
MARK, WIDTH, PAUSE = map(ATTRIBUTES.index, ("mark", "width", "pause"))

# Values of the CASE attribute. A gap is the padding between sentences.
CASES = ("gap", "space", "symbol", "number", "lower", "uncased", "title", "upper", "mixed")
GAP, SPACE, SYMBOL, NUMBER, LOWER_CASE, UNCASED, TITLE_CASE, UPPER_CASE, MIXED_CASE = range(1, 10)

_CAPITAL, _SMALL, _LETTER, _DIGIT, _BLANK = map(ord, "Xxad ")
_HYPHEN, _SIGMA, _FINAL_SIGMA = map(ord, "-σς")
_SEED = 0x811C9DC5

# Each code point's folded form, its class, and whether a word with it needs a closer look. A row is
# filled in as it turns up: the whole of Unicode would take longer than loading a model.
_FOLDED, _CLASS, _IS_ODD = range(3)
CHARACTERS = np.zeros((sys.maxunicode + 1, 3), np.uint32)


class Spellings(NamedTuple):
    """Some words, as stretches of code points."""

    codes: Hashes
    starts: Wide
    ends: Wide

    def text(self, word: int) -> str:
        codes = self.codes[self.starts[word] : self.ends[word]]
        return codes.tobytes().decode("utf-32-le", "surrogatepass")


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


def folded(word: str) -> str:
    """The text that the attribute "lower" stands for."""
    text = "".join(map(fold, word))
    return f"{text[:-1]}ς" if len(text) > 1 and text[-1] == "σ" else text


@kernel
def _folded_at(codes: Hashes, characters: Hashes, at: Integer) -> Integer:
    code = characters[codes[at], _FOLDED]
    return np.uint32(_FINAL_SIGMA) if code == _SIGMA and 0 < at == len(codes) - 1 else code


@kernel
def folded_key(codes: Hashes, characters: Hashes) -> Integer:
    """The attribute "lower" of any stretch of a word that has been described."""
    key = np.uint32(_SEED)
    for at in range(len(codes)):
        key = mix(key, _folded_at(codes, characters, at))
    return key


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
    capitals = smalls = letters = digits = blanks = run = previous = odd = 0
    for at in range(len(codes)):
        code = codes[at]
        kind: Integer = as_int(characters[code, _CLASS])
        form, lower = mix(form, code), mix(lower, _folded_at(codes, characters, at))
        odd += characters[code, _IS_ODD] != 0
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
    attributes[WIDTH, word] = len(codes)
    # Until `describe` has had its look.
    attributes[MARK, word] = odd or attributes[CASE, word] <= SYMBOL or codes[-1] == _HYPHEN


@kernel
def _describe_parts(codes: Hashes, characters: Hashes, attributes: Hashes, word: int) -> None:
    prefix = suffix = np.uint32(_SEED)
    for length in range(AFFIX_LENGTHS):
        if length < len(codes):
            prefix = mix(prefix, _folded_at(codes, characters, length))
            suffix = mix(suffix, _folded_at(codes, characters, len(codes) - 1 - length))
            attributes[PREFIX + length, word], attributes[SUFFIX + length, word] = prefix, suffix
    for start in range(NGRAMS_PER_WORD):
        if start + 3 > len(codes):
            break
        ngram = np.uint32(_SEED)
        for at in range(start, start + 3):
            ngram = mix(ngram, _folded_at(codes, characters, at))
        attributes[TRIGRAM + start, word] = ngram
        if start + 3 < len(codes):
            attributes[FOURGRAM + start, word] = mix(
                ngram, _folded_at(codes, characters, start + 3)
            )


@kernel
def _describe_all(
    codes: Hashes, starts: Wide, ends: Wide, characters: Hashes, attributes: Hashes, first: int
) -> int:
    """Return how many words need a closer look; -1, at once, if the table lacks a character."""
    for word in range(len(starts)):
        for code in codes[starts[word] : ends[word]]:
            if characters[code, _CLASS] == 0 and code != 0:
                return -1
    odd = 0
    for word in range(len(starts)):
        spelling = codes[starts[word] : ends[word]]
        _describe_shape(spelling, characters, attributes, first + word)
        _describe_parts(spelling, characters, attributes, first + word)
        odd += attributes[MARK, first + word] != 0
    return odd


def _describe_as_written(words: Spellings, attributes: Hashes, first: int) -> int:
    while (odd := _describe_all(*words, CHARACTERS, attributes, first)) < 0:
        for code in set(words.codes[CHARACTERS[words.codes, _CLASS] == 0].tolist()):
            # The class comes last, so that no other thread sees half a row.
            CHARACTERS[code, _FOLDED] = ord(fold(chr(code)))
            CHARACTERS[code, _IS_ODD] = may_change(chr(code)) or may_mark(chr(code))
            CHARACTERS[code, _CLASS] = ord(character_class(chr(code)))
    return odd


def describe(
    words: Spellings, attributes: Hashes, first: int = 0, kept: Container[str] = ()
) -> Spellings:
    """Write the words' attributes into the zeroed columns of `attributes` from `first` on.

    Each is described by its plain spelling, except those in `kept`. Return those spellings.
    """
    if not _describe_as_written(words, attributes, first):
        return words
    own, respelt = attributes[: len(ATTRIBUTES), first : first + len(words.starts)], {}
    for word in own[MARK].nonzero()[0].tolist():
        text = words.text(word)
        spelling = text if text in kept else plain(text)
        own[MARK, word] = mark_of(text)
        if spelling != text:
            respelt[word] = spelling
            if spelling.isspace():  # "&nbsp;" is no gap between columns.
                own[WIDTH, word] = len(spelling)
    if not respelt:
        return words
    changed, new = list(respelt), spellings_of(list(respelt.values()))
    again = np.zeros((len(ATTRIBUTES), len(changed)), np.uint32)
    _describe_as_written(new, again, 0)
    own[:MARK, changed] = again[:MARK]
    starts, ends = words.starts.copy(), words.ends.copy()
    starts[changed], ends[changed] = new.starts + len(words.codes), new.ends + len(words.codes)
    codes = np.append(words.codes, new.codes)
    codes.flags.writeable = False  # As all others are, or kernels would be compiled twice.
    return Spellings(codes, starts, ends)


def attributes_of(words: list[str], kept: Container[str] = ()) -> Hashes:
    """`attributes[attribute, word]`, in the order of ATTRIBUTES."""
    attributes = np.zeros((len(ATTRIBUTES), len(words)), np.uint32)
    describe(spellings_of(words), attributes, 0, kept)
    return attributes
