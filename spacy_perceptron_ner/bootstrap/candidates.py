"""Finding possible names in raw text, without a parser."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from .english import ARTICLES, CALENDAR, PARTICLES, PREPOSITIONS, TITLES
from .text import Casing, Text, fold, fold_phrase

Bounds = tuple[int, int]

MAX_WORDS = 12

_INITIAL = re.compile(r"\w\.")


@lru_cache(maxsize=1 << 18)
def _opening(phrase: str) -> str:
    return re.split(r"\W", phrase, maxsplit=1)[0] or phrase[:1]


class Phrases:
    """The names that seeds spell out, which stay whole whatever words they have."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_opening: dict[str, set[str]] = defaultdict(set)
        for phrase in phrases:
            self._by_opening[_opening(phrase)].add(phrase)

    def end(self, text: Text, start: int) -> int | None:
        """Where the longest phrase that begins at `start` ends."""
        if phrases := self._by_opening.get(_opening(text.folded[start])):
            for end in range(min(start + MAX_WORDS, len(text.words)), start, -1):
                if text.words[end - 1] != "." and fold_phrase(text.words[start:end]) in phrases:
                    return end
        return None


class NameFinder:
    """Runs of capitalised words, without titles and dates."""

    def __init__(self, phrases: Phrases, stop_words: Collection[str], casing: Casing) -> None:
        self._phrases, self._stop_words, self._casing = phrases, stop_words, casing

    def __call__(self, text: Text) -> Iterator[Bounds]:
        end = 0
        for start in range(len(text.words)):
            if start < end or not (reach := self._reach(text, start)):
                continue
            while reach:
                end = reach
                reach = self._reach(text, self._past_link(text, start, end), continues=True)
            if end - start <= MAX_WORDS and not self._is_lone_ordinary_word(text, start, end):
                yield start, end

    def _is_lone_ordinary_word(self, text: Text, start: int, end: int) -> bool:
        """Such as "Board" or "Year", unless it is a seed or has a title, as "Mr. Baker" does."""
        return (
            end - start == 1
            and text.words[start].istitle()
            and self._casing.is_mostly_lower(text.folded[start])
            and fold(text.word(start - 1)) not in TITLES
            and not self._phrases.end(text, start)
        )

    def _reach(self, text: Text, i: int, continues: bool = False) -> int | None:
        """The end of the seed phrase or the single name word at `i`, if there is one."""
        word = text.word(i)
        if not word or (continues and i in text.starts):
            return None
        is_capitalised = word != word.lower() and word[0].isalpha()
        end = self._phrases.end(text, i)
        # A seed may start in any way, like "3M" or "al-Qaeda", but needs a capital somewhere.
        if end and (end > i + 1 or not is_capitalised):
            phrase = "".join(text.words[i:end])
            return end if phrase != phrase.lower() else None
        if not is_capitalised or "@" in word or "://" in word:
            return None
        return i + 1 if self._is_name_word(text, i) else None

    def _is_name_word(self, text: Text, i: int) -> bool:
        folded = text.folded[i]
        if text.words[i] == "I" or folded in CALENDAR or self._is_title(text, i):
            return False
        if _INITIAL.fullmatch(text.words[i]):
            return True
        if not text.hides_case(i):
            return folded not in ARTICLES or text.word(i - 1).istitle()
        if folded in self._stop_words and "." not in text.words[i]:
            return False
        return not self._casing.is_mostly_lower(folded) or self._casing.is_in_capital_pair(text, i)

    def _is_title(self, text: Text, i: int) -> bool:
        """Directly after a name, and before none, a title is a surname: "Stephen King"."""
        if text.folded[i] not in TITLES:
            return False
        after = text.word(i + 1)
        return after[:1].isupper() or after in (".", "of") or not text.word(i - 1).istitle()

    def _past_link(self, text: Text, start: int, i: int) -> int:
        """Skip what may join two parts of a name: "Bank of Chile", "Jean-Luc", "van der Berg"."""
        word = text.word(i)
        if word in PREPOSITIONS or word == "and":
            return self._past_joining_word(text, start, i)
        if word == "-":
            return i + (not text.spaces[i - 1 : i + 1].any())
        return i + (word in PARTICLES) * (1 + (text.word(i + 1) in PARTICLES))

    def _past_joining_word(self, text: Text, start: int, i: int) -> int:
        """These join ordinary words, as in "Fund for the Arts and Crafts", but not two names."""
        word, is_ordinary = text.words[i], self._casing.is_ordinary
        if not is_ordinary(text.folded[i - 1]):
            return i
        if word == "and":
            is_last_word = not text.word(i + 2).istitle()
            joins = is_last_word and not PREPOSITIONS.isdisjoint(text.words[start:i])
            return i + (joins and is_ordinary(text.word(i + 1).lower()))
        past = i + 1 + (text.word(i + 1) == "the")
        is_plain_of = word == "of" and past == i + 1
        return past if is_plain_of or is_ordinary(text.word(past).lower()) else i


class TermFinder:
    """The seed phrases, and every other word that has a letter and is not a stop word."""

    def __init__(self, phrases: Phrases, stop_words: Collection[str]) -> None:
        self._phrases, self._stop_words = phrases, stop_words

    def __call__(self, text: Text) -> Iterator[Bounds]:
        end = 0
        for start, folded in enumerate(text.folded):
            if start < end:
                continue
            if phrase_end := self._phrases.end(text, start):
                end = phrase_end
                yield start, end
            elif folded not in self._stop_words and any(map(str.isalpha, folded)):
                yield start, start + 1
