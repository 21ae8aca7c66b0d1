"""Find where sentences start among tokens, whichever tokenizer made them."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, count

from spacy.pipeline import Sentencizer

from . import english
from .periods import Periods, is_paragraph_break

STOPS = frozenset(Sentencizer.default_punct_chars)
CLOSING = frozenset(")]}”’»›」』）>")
STRAIGHT_QUOTES = frozenset(["'", '"', "''"])
CONTINUING = frozenset(",;:")
ELLIPSIS = re.compile(r"\.{2,}|…+")
EMOTICON = re.compile(r"[:;=]-?[()DPp]+")
LIST_NUMBER = re.compile(r"\d\d?|[a-z]")
#: What ends a line of a message without any punctuation: an address, or a rule across the page.
LINE_END = re.compile(r"https?://|www\.|[\w.-]{1,64}@\w|[-=_*]{4}")


class SentenceFinder:
    """One pass over the tokens of one text. `spaces` says which are followed by a space."""

    def __init__(self, words: Sequence[str], spaces: Sequence[int], periods: Periods) -> None:
        self._words = words
        self._spaces = spaces
        self._periods = periods
        self._start = 0
        self._closing_quotes = set(self._find_closing_quotes())

    def starts(self) -> Iterator[int]:
        """Give the index of each token that starts a sentence, except the first."""
        end = 0
        for i, word in enumerate(self._words):
            if i < end:
                continue
            if word.isalnum():
                end = i + 1
                is_final = self._opens_clause(end) and _may_end_unmarked(word)
            else:
                is_final, end = self._judge_mark(i)
            if is_final and end < len(self._words):
                self._start = end
                yield end

    def _word(self, i: int) -> str:
        return self._words[i] if 0 <= i < len(self._words) else ""

    def _is_attached(self, i: int) -> bool:
        """Whether token `i` touches the one before it."""
        touches = self._word(i - 1).strip() and self._word(i).strip()
        return bool(touches) and not self._spaces[i - 1]

    def _find_closing_quotes(self) -> Iterator[int]:
        """A straight quotation mark closes if it leans left or, leaning neither way, by turn."""
        is_open = False
        for i in compress(count(), map(STRAIGHT_QUOTES.__contains__, self._words)):
            left, right = self._is_attached(i), self._is_attached(i + 1)
            closes = is_open if left == right else left
            is_open = not closes
            if closes:
                yield i

    def _judge_mark(self, i: int) -> tuple[bool, int]:
        """Whether a sentence ends with token `i` and what trails it, and where those end."""
        word = self._words[i]
        if word.isspace():
            return i > self._start and is_paragraph_break(word), i + 1
        is_soft = ELLIPSIS.fullmatch(word) or EMOTICON.fullmatch(word) or LINE_END.match(word)
        if not is_soft and word[-1] not in STOPS:
            return word == ":" and self._opens_clause(i + 1), i + 1
        end = self._skip_trailing(i + 1)
        trailing, following = self._words[i + 1 : end], self._word(end)
        if any(map(is_paragraph_break, trailing)):
            return True, end
        if following in CONTINUING:
            return False, end
        if is_soft:
            return following[:1].isupper() or not STOPS.isdisjoint(trailing), end
        if following.islower() and not (CLOSING | STRAIGHT_QUOTES).isdisjoint(trailing):
            return False, end  # "Why?" she asked.
        return not STOPS.isdisjoint(trailing) or self._is_full_stop(i), end

    def _skip_trailing(self, i: int) -> int:
        """Pass the further stops, closing marks and white space that belong to the sentence."""
        while word := self._word(i):
            closes = word in CLOSING or i in self._closing_quotes
            if not (closes or word.isspace() or STOPS.issuperset(word) or EMOTICON.fullmatch(word)):
                break
            i += 1
        return i

    def _is_full_stop(self, i: int) -> bool:
        word = self._words[i]
        if word == "." and self._is_attached(i):
            if i - 1 == self._start and LIST_NUMBER.fullmatch(self._word(i - 1)):
                return False
            # A stock tokenizer parts most abbreviations from their period.
            word = self._word(i - 1) + word
            if not self._periods.kind(word):
                return True
        elif STOPS.issuperset(word) or not word.endswith("."):
            return True
        return self._periods.ends_sentence(self._word, i, word)

    def _opens_clause(self, i: int) -> bool:
        """Whether token `i` has a capital that only a new sentence explains, as after a heading."""
        word = self._word(i)
        if word not in english.OPENERS or len(word) == 1 or not self._periods.is_english:
            return False
        # More capitals would suggest a title.
        return all(word.islower() or word == "I" for word in map(self._word, (i + 1, i + 2)))


def _may_end_unmarked(word: str) -> bool:
    """After a capital, another may be part of the same name, as in "Formula One racing"."""
    return not word[0].isupper() and word not in english.LINKING
