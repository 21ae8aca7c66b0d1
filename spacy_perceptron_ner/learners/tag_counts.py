"""What TnT counts in tagged sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..errors import InputError
from ..storage import Fields, list_of, require

# The table of transitions grows as the cube of this.
MAX_TAGS = 255

# A state is one of these flags and then a tag.
LOWER, CAPITAL = "aA"
# The state that stands twice between sentences.
BOUNDARY = ""

_COUNTERS = ("words", "trigrams", "neighbours")


def flag_of(word: str) -> str:
    return CAPITAL if word[:1].isupper() else LOWER


def _known(*columns: Sequence[Any]) -> Iterator[tuple[str, ...]]:
    return (row for row in zip(*columns, strict=False) if None not in row)


class TagCounts:
    """All that TnT learns. The rest is derived, so a saved model can be trained further.

    A plain model has one flag for all words, and knows a word by its capital and suffix alone.
    """

    def __init__(self, is_plain: bool = False) -> None:
        self.is_plain = is_plain
        self.tags: set[str] = set()
        self.words: Counter[tuple[str, ...]] = Counter()  # (word, tag)
        self.trigrams: Counter[tuple[str, ...]] = Counter()  # Of states.
        self.neighbours: Counter[tuple[str, ...]] = Counter()  # (word, tag, state before, after)
        self._last: list[str | None] = []

    def state_of(self, word: str, tag: str) -> str:
        return (LOWER if self.is_plain else flag_of(word)) + tag

    def states(self) -> list[str]:
        return sorted({self.state_of(word, tag) for word, tag in self.words})

    def add_tags(self, tags: Iterable[str]) -> None:
        joined = self.tags.union(tags)
        if len(joined) > MAX_TAGS:
            raise InputError(f"There are {len(joined)} tags or more, and the limit is {MAX_TAGS}")
        self.tags = joined

    def add_sentence(self, words: Sequence[str], tags: Sequence[str | None]) -> None:
        """A tag of None is unknown: nothing that involves it is counted."""
        self.add_tags(filter(None, tags))
        states = [tag and self.state_of(word, tag) for word, tag in zip(words, tags, strict=True)]
        padded = [BOUNDARY, BOUNDARY, *states, BOUNDARY]
        self.words.update(_known(words, tags))
        if not self.is_plain:
            self.neighbours.update(_known(words, tags, padded[1:], padded[3:]))
        # Text may come without sentence starts, so the way from one into the next counts too.
        for run in padded, [*self._last, *states[:2]]:
            self.trigrams.update(_known(run, run[1:], run[2:]))
        self._last = [*self._last, *states][-2:]

    def to_fields(self) -> Fields:
        rows = {name: [[*k, n] for k, n in getattr(self, name).items()] for name in _COUNTERS}
        return {"tags": sorted(self.tags), "is_plain": self.is_plain, **rows}

    @classmethod
    def from_fields(cls, fields: Fields) -> "TagCounts":
        counts = cls(bool(fields["is_plain"]))
        counts.add_tags(filter(None, list_of(str, fields["tags"])))
        for name in _COUNTERS:
            numbers = list_of(int, [row[-1] for row in fields[name]])
            require(all(0 < number < 2**48 for number in numbers), "a count is out of range")
            getattr(counts, name).update({tuple(row[:-1]): row[-1] for row in fields[name]})
        list_of(str, [word for word, _ in counts.words])
        words, states = counts.words, {BOUNDARY, *counts.states()}
        require(
            all(tag in counts.tags for _, tag in words)
            and all({a, b, c} <= states for a, b, c in counts.trigrams)
            and all((w, t) in words and {a, b} <= states for w, t, a, b in counts.neighbours),
            "the counts and the tags disagree",
        )
        return counts
