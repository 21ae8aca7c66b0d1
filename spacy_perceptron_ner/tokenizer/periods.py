"""Which words are abbreviations, and whether a period after one ends the sentence."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto

from spacy.util import get_lang_class

from . import english
from .patterns import LETTER

ACRONYM = re.compile(rf"(?:{LETTER}\.){{2,}}|(?=.*\b[A-Z]\.)(?:[A-Z][A-Za-z]?\.){{2,}}")
CAPITAL_AND_CONSONANTS = re.compile(r"[A-Z][b-df-hj-np-tv-xz]+\.")
#: What "No." or "Fig." can refer to: 5, #5, S1, XIV.
REFERENCE = re.compile(r"[A-Z]{0,2}-?\d|#|[IVXL]{2,}\b")
CONTINUING_MARKS = frozenset(",;:?!-–/&.")

#: Gives the text of a token by its index, and "" beyond either end.
WordAt = Callable[[int], str]


class Kind(Enum):
    """How an abbreviation behaves; the lists in `english` explain each."""

    LEADING = auto()
    GENERAL = auto()
    DOUBTFUL = auto()
    NUMBERED = auto()
    INITIAL = auto()


#: Where one of these ends a sentence, the period is a token of its own.
AMBIGUOUS = frozenset({Kind.DOUBTFUL, Kind.NUMBERED, Kind.INITIAL})


class Periods:
    """What is known of periods in one language, with a user's own abbreviations."""

    def __init__(self, lang: str, abbreviations: Iterable[str] = ()) -> None:
        self.is_english = lang == "en"
        lists = {Kind.GENERAL: frozenset(abbreviations)}
        if self.is_english:
            self.openers = english.OPENERS
            lists = {
                Kind.NUMBERED: english.NUMBERED,
                Kind.DOUBTFUL: english.DOUBTFUL,
                Kind.GENERAL: english.GENERAL | lists[Kind.GENERAL],
                Kind.LEADING: english.LEADING,
            }
        else:
            stop_words = get_lang_class(lang).Defaults.stop_words
            self.openers = frozenset(word.capitalize() for word in stop_words)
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

    def ends_sentence(self, word_at: WordAt, i: int, word: str) -> bool:
        """Judge the abbreviation `word`, whose period ends token `i`, by its neighbours."""
        previous = word_at(i - 1 if word_at(i) == word else i - 2)
        space = word_at(i + 1) if word_at(i + 1).isspace() else ""
        i += bool(space)
        following, after = word_at(i + 1), word_at(i + 2).strip()
        if not following or is_paragraph_break(space):
            return True
        kind = self.kind(word)
        if kind is Kind.LEADING or following in CONTINUING_MARKS:
            return False
        if kind is Kind.NUMBERED:
            refers = REFERENCE.match(following) or following.rstrip(".") in english.MONTHS
            return not (refers or (previous.isalpha() and word.istitle() and following.islower()))
        if kind is Kind.INITIAL and not following.islower() and _is_no_initial(previous, word):
            return not following.endswith(".")
        if not following[0].isalnum():  # A quotation mark or a bracket: look beyond it.
            return not after or after in self.openers
        is_label = len(following) == 1 and not after.islower()  # Vol. I, not "I left".
        return following in self.openers and not is_label


def is_paragraph_break(space: str) -> bool:
    """Whether white space holds a blank line. A single line break may only wrap the text."""
    return space.count("\n") > 1 or "\u2029" in space


def _is_no_initial(previous: str, letter: str) -> bool:
    is_pronoun = letter in ("I.", "i.") and previous.islower() and previous not in english.LINKING
    return is_pronoun or previous.lower() in english.LETTERED
