"""All that the rules for periods and sentences ask about one token, as bits.

Kernels see only these. Apart from those in `Traits.listed`, words with the same outline must have
the same traits.
"""

import re
from collections.abc import Iterable
from itertools import count

from spacy.pipeline import Sentencizer
from spacy.util import get_lang_class

from . import english
from .abbreviations import Abbreviations, Kind

_bit = (1 << number for number in count()).__next__

# Beyond either end of a text there is no trait at all.
TOKEN, SPACE, PARAGRAPH_BREAK = _bit(), _bit(), _bit()
ALPHA, ALNUM, LOWER, TITLE, SINGLE = _bit(), _bit(), _bit(), _bit(), _bit()
STARTS_ALNUM, STARTS_UPPER, ENDS_IN_PERIOD, ENDS_IN_STOP = _bit(), _bit(), _bit(), _bit()
STOP, ONLY_STOPS, PERIOD, COLON, EXCLAMATION = _bit(), _bit(), _bit(), _bit(), _bit()
CLOSING, STRAIGHT_QUOTE, OPEN_BRACKET, FOOTNOTE = _bit(), _bit(), _bit(), _bit()
CONTINUES_CLAUSE, CONTINUES_ABBREVIATION, AMPERSAND = _bit(), _bit(), _bit()
EMOTICON, SOFT_END, LIST_NUMBER, REFERENCE = _bit(), _bit(), _bit(), _bit()
OPENER, CLAUSE_OPENER, LINKING, LETTERED, PERSONAL = _bit(), _bit(), _bit(), _bit(), _bit()
EXCLAIMED_NAME, CAPITAL_I, LETTER_I = _bit(), _bit(), _bit()
# What a word is with its period, also if that is the next token. Only then do these count.
LEADING, GENERAL, DOUBTFUL, NUMBERED, INITIAL = _bit(), _bit(), _bit(), _bit(), _bit()
ABBREVIATION = LEADING | GENERAL | DOUBTFUL | NUMBERED | INITIAL
# The tokenizer has yet to decide whether the token's period is its own.
AMBIGUOUS = _bit()


def _in_any_case(words: Iterable[str]) -> list[str]:
    return [form for word in words for form in (word, word.capitalize(), word.upper())]


_OF_KIND = dict(zip([None, *Kind], [0, LEADING, GENERAL, DOUBTFUL, NUMBERED, INITIAL], strict=True))
_STOPS = frozenset(Sentencizer.default_punct_chars)
_LISTS: dict[int, Iterable[str]] = {
    STOP: _STOPS,
    PERIOD: ".",
    COLON: ":",
    EXCLAMATION: "!",
    AMPERSAND: "&",
    OPEN_BRACKET: "[",
    CLOSING: ")]}”’»›」』）>",
    STRAIGHT_QUOTE: ["'", '"', "''"],
    CONTINUES_CLAUSE: ",;:",
    CONTINUES_ABBREVIATION: ",;:?!-–/&.",
    CAPITAL_I: "I",
    LETTER_I: ["I", "i", "I.", "i."],
    LINKING: english.LINKING,
    REFERENCE: [*english.MONTHS, *(f"{month}." for month in english.MONTHS)],
    EXCLAIMED_NAME: english.EXCLAIMED_NAMES,
    LETTERED: _in_any_case(english.LETTERED),
    PERSONAL: _in_any_case(english.PERSONAL),
}
#: What "No." or "Fig." can refer to: 5, #5, S1, XIV.
_REFERENCE = re.compile(r"[A-Z]{0,2}-?\d|#|[IVXL]{2,}\b")
_PATTERNS = {
    EMOTICON | SOFT_END: r"[:;=]-?[()DPp]+\Z",
    # What may end a line of a message: an ellipsis, an address, or a rule across the page.
    SOFT_END: r"(?:\.{2,}|…+)\Z|https?://|www\.|[\w.-]{1,64}@\w|[-=_*]{4}",
    LIST_NUMBER: r"\d\d?\Z",
    FOOTNOTE: r"(?:(?:\[\^?\d{1,3}\])+|[⁰¹²³⁴-⁹]+|</\w+>|\*{1,3})\Z",
}
_MARKS, _OF_GROUP = re.compile("|".join(map("({})".format, _PATTERNS.values()))), [0, *_PATTERNS]
_PLAIN = re.compile(r"[a-z]{2,}|[A-Z](?=[a-z]*[aeiouy])[a-z]+").fullmatch
_MOST_WORDS, _LONGEST_KEPT = 100_000, 64


class Traits(dict[str, int]):
    """The traits of any word in one language. Threads may share them."""

    def __init__(self, lang: str, abbreviations: Iterable[str] = ()) -> None:
        self.abbreviations = Abbreviations(lang, abbreviations)
        if lang == "en":
            lists = _LISTS | {OPENER: english.OPENERS, CLAUSE_OPENER: english.OPENERS - {"A", "I"}}
        else:
            stop_words = get_lang_class(lang).Defaults.stop_words
            lists = _LISTS | {OPENER: map(str.capitalize, stop_words)}
        self.listed: dict[str, int] = {}
        for trait, words in lists.items():
            for word in words:
                self.listed[word] = self.listed.get(word, 0) | trait

    def __missing__(self, word: str) -> int:
        if len(self) > _MOST_WORDS:
            self.clear()
        traits = self._by_rules(word)
        if len(word) <= _LONGEST_KEPT:
            self[word] = traits
        return traits

    def of(self, word: str) -> int:
        """Without keeping the word. Most new words are plain, and share another's traits."""
        if _PLAIN(word) and word not in self.listed and f"{word}." not in self.abbreviations.listed:
            return self["Qa" if word < "a" else "qa"]
        return self._by_rules(word)

    def _by_rules(self, word: str) -> int:
        traits = TOKEN | self.listed.get(word, 0)
        traits |= LOWER * word.islower() | TITLE * word.istitle() | SINGLE * (len(word) == 1)
        traits |= STARTS_ALNUM * word[0].isalnum() | STARTS_UPPER * word[0].isupper()
        traits |= _OF_KIND[self.abbreviations.kind(word if word[-1] == "." else f"{word}.")]
        traits |= REFERENCE * bool(_REFERENCE.match(word))
        if word.isalpha():
            return traits | ALPHA | ALNUM | LIST_NUMBER * (len(word) == 1 and "a" <= word <= "z")
        if word.isspace():
            # A single line break may only wrap the text.
            return traits | SPACE | PARAGRAPH_BREAK * (word.count("\n") > 1 or "\u2029" in word)
        if match := _MARKS.match(word):
            traits |= _OF_GROUP[match.lastindex or 0]
        traits |= ENDS_IN_PERIOD * (word[-1] == ".") | ENDS_IN_STOP * (word[-1] in _STOPS)
        return traits | ALNUM * word.isalnum() | ONLY_STOPS * _STOPS.issuperset(word)
