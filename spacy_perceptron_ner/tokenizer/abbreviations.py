"""Which words are abbreviations, and of what kind."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from . import english
from .patterns import LETTER

ACRONYM = re.compile(rf"(?:{LETTER}\.){{2,}}|(?=.*\b[A-Z]\.)(?:[A-Z][A-Za-z]?\.){{2,}}")
CAPITAL_AND_CONSONANTS = re.compile(r"[A-Z][b-df-hj-np-tv-xz]+\.")


class Kind(Enum):
    """How an abbreviation behaves; the lists in `english` explain each."""

    LEADING = auto()
    GENERAL = auto()
    DOUBTFUL = auto()
    NUMBERED = auto()
    INITIAL = auto()


#: Where one of these ends a sentence, the period is a token of its own.
AMBIGUOUS = frozenset({Kind.DOUBTFUL, Kind.NUMBERED, Kind.INITIAL})


class Abbreviations:
    """Those of one language, with a user's own."""

    def __init__(self, lang: str, abbreviations: Iterable[str] = ()) -> None:
        self.lang, self.is_english = lang, lang == "en"
        lists = {Kind.GENERAL: frozenset(abbreviations)}
        if self.is_english:
            lists = {
                Kind.NUMBERED: english.NUMBERED,
                Kind.DOUBTFUL: english.DOUBTFUL,
                Kind.GENERAL: english.GENERAL | lists[Kind.GENERAL],
                Kind.LEADING: english.LEADING,
            }
        listed = {word: kind for kind, words in lists.items() for word in words}
        self.listed = {word[0].upper() + word[1:]: kind for word, kind in listed.items()} | listed

    def kind(self, word: str) -> Kind | None:
        """Classify a word with its period; None if it is no abbreviation."""
        if word in self.listed:
            return self.listed[word]
        if ACRONYM.fullmatch(word):
            return Kind.GENERAL
        if not self.is_english:
            return None
        if len(word) == 2 and word[0].isalpha():
            return Kind.INITIAL
        if CAPITAL_AND_CONSONANTS.fullmatch(word):
            # Short or with a vowel it is more often a word, like "Ng.", "Act." and "Alps.".
            return Kind.NUMBERED if len(word) == 3 or word[0] in "AEIOU" else Kind.DOUBTFUL
        return None
