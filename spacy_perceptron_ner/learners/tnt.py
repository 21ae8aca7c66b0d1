"""TnT (Brants 2000): a trigram hidden Markov model of part-of-speech tags."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..chain.arrays import Flags, Floats, Ints
from ..errors import InputError
from ..storage import Fields, list_of, require
from .backoff import emissions, tags_given_symbol
from .trigrams import BEAM, Candidates, best_tags, interpolated

# The table of transitions grows as the cube of this.
MAX_TAGS = 255
MAX_SUFFIX = 6
# This bounds the work for one token.
_MAX_CANDIDATES = 12

# The tag that stands twice between sentences.
BOUNDARY = ""


class TagCounts:
    """All that TnT learns. The rest is derived, so a saved model can be trained further."""

    def __init__(self) -> None:
        self.tags: set[str] = set()
        self.words: Counter[tuple[str, ...]] = Counter()  # (word, tag)
        self.trigrams: Counter[tuple[str, ...]] = Counter()
        self._last: list[str | None] = []

    def add_tags(self, tags: Iterable[str]) -> None:
        joined = self.tags.union(tags)
        if len(joined) > MAX_TAGS:
            raise InputError(f"There are {len(joined)} tags or more, and the limit is {MAX_TAGS}")
        self.tags = joined

    def add_sentence(self, words: Sequence[str], tags: Sequence[str | None]) -> None:
        """A tag of None is unknown: nothing that involves it is counted."""
        self.add_tags(filter(None, tags))
        self.words.update((word, tag) for word, tag in zip(words, tags, strict=True) if tag)
        self._add_trigrams([BOUNDARY, BOUNDARY, *tags, BOUNDARY])
        # Text may come without sentence starts, so the way from one into the next counts too.
        self._add_trigrams([*self._last, *tags[:2]])
        self._last = [*self._last, *tags][-2:]

    def _add_trigrams(self, tags: Sequence[Any]) -> None:
        trigrams = zip(tags, tags[1:], tags[2:], strict=False)
        self.trigrams.update(trigram for trigram in trigrams if None not in trigram)

    def to_fields(self) -> Fields:
        words, trigrams = (
            [[*key, count] for key, count in counts.items()]
            for counts in (self.words, self.trigrams)
        )
        return {"tags": sorted(self.tags), "words": words, "trigrams": trigrams}

    @classmethod
    def from_fields(cls, fields: Fields) -> "TagCounts":
        counts = cls()
        counts.add_tags(filter(None, list_of(str, fields["tags"])))
        counts.words.update({(word, tag): count for word, tag, count in fields["words"]})
        counts.trigrams.update({(a, b, c): count for a, b, c, count in fields["trigrams"]})
        numbers = list_of(int, [*counts.words.values(), *counts.trigrams.values()])
        require(all(0 < number < 2**48 for number in numbers), "a count is out of range")
        require(
            all(isinstance(word, str) and tag in counts.tags for word, tag in counts.words)
            and set().union(*counts.trigrams) <= {BOUNDARY, *counts.tags},
            "the counts and the tags disagree",
        )
        return counts


def _endings(word: str) -> list[str]:
    """A mark of the word's capitalisation, alone and then before each longer suffix."""
    mark = "A" if word[:1].isupper() else "a"
    return [mark + word[len(word) - size :] for size in range(min(len(word), MAX_SUFFIX) + 1)]


class TnT:
    """The probabilities that some counts give. There must be at least one word."""

    def __init__(self, counts: TagCounts) -> None:
        self.tags = [*sorted({tag for _, tag in counts.words}), BOUNDARY]
        numbers = {tag: number for number, tag in enumerate(self.tags)}
        trigrams = np.zeros((len(numbers),) * 3, np.float32)
        for trigram, count in counts.trigrams.items():
            trigrams[tuple(map(numbers.__getitem__, trigram))] = count
        self._transitions = interpolated(trigrams)

        self._words: dict[str, int] = {}
        self._endings: dict[str, int] = {}
        parents = self._grow_tree(sorted({word for word, _ in counts.words}))
        seen = np.zeros((len(parents), len(numbers) - 1), np.float32)
        for (word, tag), count in counts.words.items():
            seen[self._words[word], numbers[tag]] = count
        self._candidates, self._boundary = _candidates(seen, parents), len(parents)

    def _grow_tree(self, words: list[str]) -> Ints:
        """Number the words and their endings as `backoff` symbols; return their parents."""
        parents = [0]
        for word in words:
            parent = 0
            for ending in _endings(word):
                if ending not in self._endings:
                    self._endings[ending] = len(parents)
                    parents.append(parent)
                parent = self._endings[ending]
            self._words[word] = len(parents)
            parents.append(parent)
        return np.array(parents, np.int32)

    def knows(self, word: str) -> bool:
        return word in self._words

    def symbol_of(self, word: str) -> int:
        if word in self._words:
            return self._words[word]
        return next(filter(None, map(self._endings.get, reversed(_endings(word)))), 0)

    def tag(self, symbols: Ints, starts: Flags, weigh: bool) -> tuple[Ints, Floats]:
        """Positions in `tags`, and probabilities if `weigh`. `starts` marks new sentences."""
        places = np.arange(len(symbols)) + 2 * np.cumsum(starts) + 2
        padded = np.full(len(symbols) + 2 * np.count_nonzero(starts) + 4, self._boundary, np.int32)
        padded[places] = symbols
        tags, probabilities = best_tags(padded, self._transitions, self._candidates, weigh)
        return tags[places], probabilities[places]


def _candidates(counts: Floats, parents: Ints) -> Candidates:
    """The likelier tags of each symbol; then one more symbol and tag, for the boundary."""
    shares = tags_given_symbol(counts, parents)
    tags = np.argsort(-shares, axis=1, kind="stable")[:, :_MAX_CANDIDATES]
    ranked = np.take_along_axis(shares, tags, axis=1)
    is_kept = ranked * BEAM >= ranked[:, :1]
    chances = np.take_along_axis(emissions(counts, shares), tags, axis=1)
    return Candidates(
        offsets=np.cumsum(np.concatenate([[0], is_kept.sum(axis=1), [1]]), dtype=np.int32),
        tags=np.append(tags[is_kept], counts.shape[1]).astype(np.int32),
        emissions=np.append(chances[is_kept], np.float32(1)),
    )
