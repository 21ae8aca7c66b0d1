"""A match in its surroundings."""

from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple, TypeVar

from .words import plain, word_set

POSSESSIVES = word_set("my your his her our their")
DETERMINERS = POSSESSIVES | word_set("the a an this that which no any each every some its")
_FUNCTION_WORDS = word_set(
    "and or but to in on at by for from with as when while after before if so then the a an is"
    " was has had will would that which i we he she it they"
)
_IRREGULAR_PLURALS = word_set("people men women children staff police personnel feet more other")
_NOT_PLURALS = word_set("was has is as his its this thus us says")
_CLAUSE_REACH = 10
_CLAUSE_ENDS = frozenset(["", *".,;!?"])

Sense = TypeVar("Sense")


class Site(NamedTuple):
    """A match among the words of its text. The last word is empty, so index -1 is safe."""

    words: list[str]
    start: int
    end: int

    @property
    def before(self) -> str:
        return plain(self.words[self.start - 1])

    @property
    def after(self) -> str:
        return plain(self.words[self.end])

    @property
    def first(self) -> str:
        return plain(self.words[self.start])

    @property
    def last(self) -> str:
        return plain(self.words[self.end - 1])

    @property
    def is_one_word(self) -> bool:
        return self.end - self.start == 1

    @property
    def ends_phrase(self) -> bool:
        return not self.after[:1].isalnum() or self.after in _FUNCTION_WORDS

    @property
    def precedes_plural(self) -> bool:
        word = self.after
        is_regular = word.endswith("s") and not word.endswith("ss") and word not in _NOT_PLURALS
        return self.words[self.end].islower() and (is_regular or word in _IRREGULAR_PLURALS)

    @property
    def follows_name(self) -> bool:
        is_capitalised = self.words[self.start - 1].lstrip()[:1].isupper()
        return is_capitalised and self.before not in _FUNCTION_WORDS | DETERMINERS

    @property
    def follows_function_word(self) -> bool:
        return not self.before.isalpha() or self.before in _FUNCTION_WORDS

    @property
    def is_in_name(self) -> bool:
        """Whether it is capitalised, and so is a neighbour that could be part of a name."""
        words = self.words
        if not words[self.end - 1].istitle():
            return False
        return self.follows_name or (words[self.end].istitle() and "\n" not in words[self.end])

    @property
    def is_title(self) -> bool:
        """Whether it is "the" and one capitalised word: "Person of the Year"."""
        is_pair = self.first == "the" and self.end - self.start == 2
        return is_pair and self.words[self.end - 1].istitle()

    @property
    def clause_before(self) -> list[str]:
        """The words before it in its clause, nearest first."""
        return _within_clause(self.preceding(_CLAUSE_REACH)[::-1])

    def following(self, count: int) -> list[str]:
        return [plain(word) for word in self.words[self.end : self.end + count]]

    def preceding(self, count: int) -> list[str]:
        return [plain(word) for word in self.words[max(self.start - count, 0) : self.start]]

    def cue(self, cues: Mapping[str, Sense], reach_after: int = 1) -> Sense | None:
        """What the next word says, or else the nearest earlier one in the clause, or a later."""
        later = _within_clause(self.following(reach_after))
        words = later[:1] + self.clause_before + later
        return next((cues[word] for word in words if word in cues), None)


def _within_clause(words: list[str]) -> list[str]:
    return list(takewhile(lambda word: word not in _CLAUSE_ENDS, words))
