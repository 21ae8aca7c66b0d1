"""A small bottom-up chart parser over words, and the notation of its rules.

A pattern is a row of elements. `MONTH` is a symbol, whose value goes to the rule's builder;
`of` is a word in any case; `^s` is a word with no space before it; `a|b` is a choice; and a final
`?` makes an element optional (an absent symbol's value is None).
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from .words import CACHED_WORDS, is_attached, plain, spelling, split_words

# What starts at one word: the value of each symbol at each length. The first one found stands.
Cell = dict[tuple[str, int], Any]


class Rule(NamedTuple):
    """`pattern` makes a `symbol`, unless `build` returns None."""

    symbol: str
    pattern: str
    build: Callable[..., Any] = lambda value: value


class Terms(NamedTuple):
    """Fixed phrases that make a `symbol`: `{"first|1st": 1}`.

    A phrase with a capital matches only as written, and so does any phrase if `cased`.
    """

    symbol: str
    values: Mapping[str, Any]
    cased: bool = False

    def phrases(self) -> Iterator[tuple[str, Any]]:
        for phrases, value in self.values.items():
            for phrase in phrases.split("|"):
                yield phrase, value


class _Node:
    """A place in the trie of all patterns."""

    __slots__ = ("children", "completed")

    def __init__(self) -> None:
        self.children: dict[str, _Node] = {}
        # Symbol, builder, and where each of the builder's arguments is among the matched values.
        self.completed: list[tuple[str, Callable[..., Any], tuple[int | None, ...]]] = []


# The patterns that one word has begun, by the symbol that they need next: where each has got to,
# and which of the word's readings it began with.
_Waiting = dict[str, list[tuple[_Node, tuple[str, int]]]]


class Grammar:
    def __init__(
        self,
        rules: Iterable[Rule | Terms],
        read_numeral: Callable[[str], Iterable[tuple[str, Any]]],
    ) -> None:
        self._root = _Node()
        self._read_numeral = read_numeral
        self._open = lru_cache(CACHED_WORDS // 10)(self._open_word)
        # Cached apart, since most numerals have the same readings.
        self._waiting = lru_cache(CACHED_WORDS // 10)(self._find_waiting)
        self._last_keys: set[str] = set()
        self._keys: set[str] = set()
        for rule in rules:
            if isinstance(rule, Rule):
                self._add_rule(rule)
            else:
                self._add_terms(rule)

    def vocabulary(self) -> Iterator[tuple[str, bool, bool]]:
        """Each word of the patterns in lower case, and whether it can start and end one."""
        starts, ends = set(map(_word_of, self._root.children)), set(map(_word_of, self._last_keys))
        for word in set(map(_word_of, self._keys)):
            yield word, word in starts, word in ends

    def parse(self, words: tuple[str, ...]) -> list[Cell]:
        """Find everything that starts at each word. Going backwards, what follows is known."""
        chart: list[Cell] = [{}] * (len(words) + 1)
        for start in reversed(range(len(words))):
            cell, waiting = self._open(words[start])
            chart[start] = cell.copy()
            for (symbol, length), value in chart[start + 1].items():
                if symbol in waiting:
                    for node, reading in waiting[symbol]:
                        self._advance(node, (cell[reading], value), chart, start, 1 + length)
        return chart[:-1]

    def _advance(
        self, node: _Node, values: tuple[Any, ...], chart: list[Cell], start: int, length: int
    ) -> None:
        cell = chart[start]
        for symbol, build, places in node.completed:
            if (symbol, length) not in cell:
                value = build(*[None if place is None else values[place] for place in places])
                if value is not None:
                    cell[symbol, length] = value
                    if symbol in self._root.children:
                        self._advance(self._root.children[symbol], (value,), chart, start, length)
        if children := node.children:
            for (symbol, more), value in chart[start + length].items():
                if symbol in children:
                    self._advance(children[symbol], (*values, value), chart, start, length + more)

    def _open_word(self, word: str) -> tuple[Cell, _Waiting]:
        """What a word is by itself, and what it begins."""
        readings = [*self._read_numeral(word.lstrip())] if word[-1].isnumeric() else []
        readings += [(key, True) for key in _word_keys(word) if key in self._keys]
        chart: list[Cell] = [{(symbol, 1): value for symbol, value in readings}, {}]
        for symbol, value in readings:
            if symbol in self._root.children:
                self._advance(self._root.children[symbol], (value,), chart, 0, 1)
        return chart[0], self._waiting(tuple(chart[0]))

    def _find_waiting(self, readings: tuple[tuple[str, int], ...]) -> _Waiting:
        waiting = defaultdict(list)
        for reading in readings:
            if begun := self._root.children.get(reading[0]):
                for needed, node in begun.children.items():
                    waiting[needed].append((node, reading))
        return waiting

    def _add_rule(self, rule: Rule) -> None:
        elements = [element.removesuffix("?").split("|") for element in rule.pattern.split()]
        optional = [[""] if element.endswith("?") else [] for element in rule.pattern.split()]
        arguments = [index for index, keys in enumerate(elements) if any(map(str.isupper, keys))]
        for row in product(*map(list.__add__, elements, optional)):
            places = [sum(map(bool, row[:index])) if row[index] else None for index in arguments]
            self._insert([key for key in row if key], rule.symbol, rule.build, tuple(places))

    def _add_terms(self, terms: Terms) -> None:
        for phrase, value in terms.phrases():
            keys = _phrase_keys(phrase, terms.cased)
            self._insert(keys, terms.symbol, lambda value=value: value, ())

    def _insert(
        self,
        keys: list[str],
        symbol: str,
        build: Callable[..., Any],
        places: tuple[int | None, ...],
    ) -> None:
        node = self._root
        for key in keys:
            node = node.children.get(key) or node.children.setdefault(key, _Node())
        node.completed.append((symbol, build, places))
        self._keys.update(keys)
        self._last_keys.add(keys[-1])


def _word_keys(word: str) -> tuple[str, ...]:
    """The names by which a pattern can ask for a word: in any case, as written, and attached."""
    keys = plain(word), f"={spelling(word)}"
    return (*keys, f"^{keys[0]}") if is_attached(word) else keys


def _word_of(key: str) -> str:
    return key[1:].lower() if key[0] in "=^" and key[1:] else key


def _phrase_keys(phrase: str, cased: bool) -> list[str]:
    """The keys that match a fixed phrase. Words that it joins must be joined in the text."""
    words = split_words(f" {phrase}")[:-1]
    cased = cased or phrase != phrase.lower()
    return [_word_keys(word)[2 if is_attached(word) else cased] for word in words]
