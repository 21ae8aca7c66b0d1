"""TnT (Brants 2000): a trigram hidden Markov model of part-of-speech tags."""

from typing import NamedTuple

import numpy as np

from ..chain.arrays import Flags, Floats, Ints
from .backoff import emissions, normalised, tags_given_symbol
from .tag_counts import BOUNDARY, CAPITAL, LOWER, MAX_TAGS, TagCounts, flag_of
from .trigrams import BEAM, Candidates, best_candidates, interpolated

# The most characters of a suffix.
_SUFFIX, _PLAIN_SUFFIX = 4, 6
# This bounds the work for one token.
_MAX_CANDIDATES = 12
# How often a word needs a state to have affinities, and how many sightings the state's are worth.
_FEWEST_SIGHTINGS, _STATE_PRIOR = 3, 100.0


class Tagging(NamedTuple):
    """Tags are positions in `TnT.tags`. A tag may be a candidate twice, once with each flag."""

    best: Ints  # On the likeliest path.
    candidates: Ints  # [token, choice]
    probabilities: Floats  # [token, choice]; 0 for a choice that the token does not have.


class TnT:
    """The probabilities that some counts give. There must be at least one word."""

    def __init__(self, counts: TagCounts) -> None:
        self.tags, self._counts = sorted({tag for _, tag in counts.words}), counts
        names = counts.states()
        # The flags are dropped if they would make too many states.
        merged = names if len(names) <= MAX_TAGS else [LOWER + name[1:] for name in names]
        kept, numbers = np.unique(np.array(merged, object), return_inverse=True)
        self._states = {**dict(zip(names, numbers.tolist(), strict=True)), BOUNDARY: len(kept)}
        self._tag_of = np.array([*(self.tags.index(name[1:]) for name in kept), 0], np.int32)
        trigrams = np.zeros((len(kept) + 1,) * 3, np.float32)
        for trigram, count in counts.trigrams.items():
            trigrams[tuple(map(self._states.__getitem__, trigram))] += count
        self._transitions = interpolated(trigrams)

        self._usual_tags = {word: tag for (word, tag), _ in reversed(counts.words.most_common())}
        self._words: dict[str, int] = {}
        self._classes: dict[str, int] = {}
        parents = self._grow_tree(sorted(self._usual_tags))
        seen = np.zeros((len(parents), len(kept)), np.float32)
        for (word, tag), count in counts.words.items():
            seen[self._place_of(word, tag)] = count
        self._candidates = _candidates(seen, parents, *self._affinities(seen))
        self._boundary = len(parents)

    def _place_of(self, word: str, tag: str) -> tuple[int, int]:
        return self._words[word], self._states[self._counts.state_of(word, tag)]

    def _classes_of(self, word: str) -> list[str]:
        """Ever narrower classes: by capital, by shape, by tag in another case, and by suffix."""
        stem = flag_of(word)
        classes, longest = [stem], _PLAIN_SUFFIX
        if not self._counts.is_plain:
            other = word.lower() if stem == CAPITAL else word.title()
            relative = self._usual_tags.get(other, "") if other != word else ""
            shaped, longest = f"{stem}{_shape(word)}\t", _SUFFIX
            stem = f"{shaped}{relative}\t"
            classes += shaped, stem
        return classes + [stem + word[-size:] for size in range(1, min(len(word), longest) + 1)]

    def _grow_tree(self, words: list[str]) -> Ints:
        """Number the words and their classes as `backoff` symbols; return their parents."""
        parents = [0]
        for word in words:
            parent = 0
            for name in self._classes_of(word):
                if name not in self._classes:
                    self._classes[name] = len(parents)
                    parents.append(parent)
                parent = self._classes[name]
            self._words[word] = len(parents)
            parents.append(parent)
        return np.array(parents, np.int32)

    def _affinities(self, seen: Floats) -> tuple[Ints, Floats]:
        """How much likelier each state is beside a word than beside any word of the same state.

        Return `rows[symbol, state]` and the rows, of which the first is all ones.
        """
        numbered = [
            (*self._place_of(word, tag), self._states[before], self._states[after], count)
            for (word, tag, before, after), count in self._counts.neighbours.items()
        ]
        symbols, states, *sides, sightings = np.array(numbered, np.int64).reshape(-1, 5).T
        is_frequent = (seen >= _FEWEST_SIGHTINGS) & bool(numbered)
        rows = np.zeros(seen.shape, np.int32)
        rows[is_frequent] = 1 + np.arange(np.count_nonzero(is_frequent))
        by_word = np.zeros((1 + rows.max(), 2, len(self._transitions)), np.float32)
        by_state = np.ones((seen.shape[1], *by_word.shape[1:]), np.float32)
        for side, neighbours in enumerate(sides):
            np.add.at(by_word[:, side], (rows[symbols, states], neighbours), sightings)
            np.add.at(by_state[:, side], (states, neighbours), sightings)
        usual = normalised(by_state)[is_frequent.nonzero()[1]]
        by_word[0], by_word[1:] = 1, normalised(by_word[1:] + _STATE_PRIOR * usual) / usual
        return rows, by_word

    def knows(self, word: str) -> bool:
        return word in self._words

    def symbol_of(self, word: str) -> int:
        if word in self._words:
            return self._words[word]
        return next(filter(None, map(self._classes.get, reversed(self._classes_of(word)))), 0)

    def tag(self, symbols: Ints, starts: Flags, weigh: bool) -> Tagging:
        """`starts` marks new sentences. Candidates are listed only if `weigh`."""
        places = np.arange(len(symbols)) + 2 * np.cumsum(starts) + 2
        padded = np.full(len(symbols) + 2 * np.count_nonzero(starts) + 4, self._boundary, np.int32)
        padded[places] = symbols
        choices, probabilities = best_candidates(padded, self._transitions, self._candidates, weigh)
        firsts, states = self._candidates.offsets[symbols], self._candidates.tags
        listed = states.take(firsts[:, None] + np.arange(probabilities.shape[1]), mode="clip")
        best = states[firsts + choices[places]]
        return Tagging(self._tag_of[best], self._tag_of[listed], probabilities[places])


def _shape(word: str) -> str:
    """For letters, whether a later one is a capital; else which kinds of character it has."""
    if word.isalpha():
        return "" if word[1:].islower() else "X"
    return f"{any(map(str.isdigit, word)):d}{word.lower() != word.upper():d}{word.isalnum():d}"


def _candidates(counts: Floats, parents: Ints, rows: Ints, affinities: Floats) -> Candidates:
    """The likelier states of each symbol; then one more symbol and state, for the boundary."""
    shares = tags_given_symbol(counts, parents)
    states = np.argsort(-shares, axis=1, kind="stable")[:, :_MAX_CANDIDATES]
    ranked = np.take_along_axis(shares, states, axis=1)
    is_kept = ranked * BEAM >= ranked[:, :1]
    kept = is_kept.nonzero()[0], states[is_kept]
    return Candidates(
        offsets=np.cumsum(np.concatenate([[0], is_kept.sum(axis=1), [1]]), dtype=np.int32),
        tags=np.append(states[is_kept], counts.shape[1]).astype(np.int32),
        emissions=np.append(emissions(counts, shares)[kept], np.float32(1)),
        rows=np.append(rows[kept], np.int32(0)),
        affinities=affinities,
    )
