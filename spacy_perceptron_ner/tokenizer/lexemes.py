"""Faster ways to compute spaCy's lexical attributes, with the same values.

On fresh text, half of the tokenizer's time would go to the 23 functions that spaCy calls for each
word that is new to the vocabulary.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from spacy.lang import lex_attrs
from spacy.lang.en import lex_attrs as english_attrs
from spacy.vocab import Vocab

from ..private_names import ENGLISH_NUMBER_WORDS

CHARACTER_CLASSES = bytes.maketrans(
    (ascii_lowercase + ascii_uppercase + digits).encode(), b"x" * 26 + b"X" * 26 + b"0" * 10
)
MAX_CACHED_LENGTH = 32


def _word_shape(text: str) -> str:
    if text.isascii() and len(text) <= MAX_CACHED_LENGTH:
        return _shape_of_classes(text.encode().translate(CHARACTER_CLASSES))
    return lex_attrs.word_shape(text)


@lru_cache(maxsize=4096)
def _shape_of_classes(classes: bytes) -> str:
    return lex_attrs.word_shape(classes.decode())


def _like_english_number(text: str) -> bool:
    return text.lower() in ENGLISH_NUMBER_WORDS if text.isalpha() else english_attrs.like_num(text)


def _false_for_letters(getter: Callable[[str], bool]) -> Callable[[str], bool]:
    return lambda text: not text.isalpha() and getter(text)


FASTER: dict[Callable[..., Any], Callable[[str], Any]] = {
    lex_attrs.lower: str.lower,
    lex_attrs.prefix: itemgetter(0),
    lex_attrs.suffix: itemgetter(slice(-3, None)),
    lex_attrs.is_alpha: str.isalpha,
    lex_attrs.is_ascii: str.isascii,
    lex_attrs.is_digit: str.isdigit,
    lex_attrs.is_lower: str.islower,
    lex_attrs.is_space: str.isspace,
    lex_attrs.is_title: str.istitle,
    lex_attrs.is_upper: str.isupper,
    lex_attrs.word_shape: _word_shape,
    english_attrs.like_num: _like_english_number,
    **{
        getter: _false_for_letters(getter)
        for getter in (
            lex_attrs.is_bracket,
            lex_attrs.is_currency,
            lex_attrs.is_left_punct,
            lex_attrs.is_punct,
            lex_attrs.is_quote,
            lex_attrs.is_right_punct,
            lex_attrs.like_email,
            lex_attrs.like_url,
        )
    },
}


def speed_up_lexemes(vocab: Vocab) -> None:
    """Replace spaCy's general getters; a language's or a user's own stay."""
    getters = vocab.lex_attr_getters  # type: ignore[attr-defined]
    getters.update({name: FASTER.get(getter, getter) for name, getter in getters.items()})
