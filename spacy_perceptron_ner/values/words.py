"""Splitting text into the words that the patterns speak of.

The split is our own, so that no tokenizer can change a value. A word keeps the white space
before it: the words add up to the text, and "5m" can be told from "5 m".
"""

import re
from functools import lru_cache

CACHED_WORDS = 50_000

_WORD = re.compile(
    r"""
      [ ][A-Za-z]+(?=[ ,]) | [.,]           # Most words, the quick way.
    | \s{0,8}\n[^\S\n]{0,8}\n\s*              # A paragraph break, which nothing crosses.
    | \s*(?:
          (?:https?://|www\.)\S+
        | [^\W\d](?:\.[^\W\d]\b)+\.?          # a.m. U.S.
        | [^\W\d]+
        | \d+(?:-\d+){2,}                     # 2021-02-14 555-123-4567
        | (?:\(\d{3}\)[ ]?|\d{3}[ /])\d{3}[- ]\d{4}\b  # (555) 123-4567
        | \+\d{1,3}(?:[- ]\(?\d{1,4}\)?){1,3}[- ]\d{4,7}\b  # +44 20 7946 0958
        | \d{1,3}(?:['’]\d{3})+(?:\.\d+)?\b     # 1'250.50
        | \d\d?(?=(?:,\d\d?){2,9}\b(?!,\d{3})) # The first of a list: 22,24,26
        | (?<=\d,)\d+                         # The rest of it.
        | \d+(?:[.,:/]\d+)*
        | \S
        | \Z
    )""",
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans("‐‑‒–−’‘µ", "-----''μ")


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


def spelling(word: str) -> str:
    """The word without its white space, and with plain hyphens and apostrophes."""
    return word.lstrip() if word.isascii() else word.lstrip().translate(_TYPOGRAPHY)


@lru_cache(CACHED_WORDS)
def plain(word: str) -> str:
    return spelling(word).lower()


def is_attached(word: str) -> bool:
    """Whether the word follows the one before it without a space."""
    return bool(word) and not word[0].isspace()


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
