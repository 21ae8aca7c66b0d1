"""A first-order hidden Markov model of entity tags.

It starts outside, and a sentence ends when the outside tag emits a gap. A token's features are its
`backoff` symbols, from the most general to the word itself. Each one's weights are the change from
its parent's, so the features that a word has add up to the emission of its deepest symbol.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..chain.arrays import Flags, Floats, Hashes, Ints, enlarged
from ..chain.expectations import Expectations, ForwardBackward
from ..chain.index import KeyIndex
from ..chain.states import OUTSIDE
from ..chain.tagset import TagSet
from ..chain.weights import Weights
from ..storage import Fields, pack, pack_array, require, unpack, unpack_array
from .backoff import emissions, normalised, tags_given_symbol
from .batch import Batch
from .counts import Counting, by_tag, frozen, whole_logarithms

GAP = -1
# Imagined sightings of each legal transition.
_SMOOTHING = 0.1


def _emitted(gaps: Flags) -> Flags:
    """The words, and the first gap after each sentence."""
    return ~(gaps & np.append(True, gaps[:-1]))


def emitted_symbols(words: Ints, gaps: Flags) -> Ints:
    """The symbols of the words between the gaps, with a GAP after each sentence."""
    symbols = np.full(len(gaps), GAP, np.int32)
    symbols[~gaps] = words
    return symbols[_emitted(gaps)]


def _between_tags(pairs: Ints | Floats, tagset: TagSet) -> Floats:
    return by_tag(by_tag(pairs, tagset).T, tagset).T


class SymbolTree:
    """The parent of each symbol in an index."""

    def __init__(self, index: KeyIndex) -> None:
        self.index = index
        self.parents: Ints = np.zeros(1, np.int32)

    def add(self, rows: Ints, key_counts: Ints) -> Ints:
        """Link the symbols of some words, which have so many each. Return each word's deepest."""
        ends, parents = np.cumsum(key_counts), np.roll(rows, 1)
        parents[ends - key_counts] = 0
        if len(self.parents) < self.index.size:
            self.parents = enlarged(self.parents, self.index.capacity)
        # Only two keys with one hash could put a child before its parent.
        self.parents[rows[parents < rows]] = parents[parents < rows]
        return rows[ends - 1]


@dataclass(frozen=True)
class HMM:
    tagset: TagSet
    index: KeyIndex  # The symbol of each feature.
    parents: Ints
    emissions: Floats  # [symbol, tag], and a last row for the gap.
    transitions: Floats  # [tag, next tag]
    sightings: Floats  # How many tokens each tag had in training.

    def symbols(self, keys: Hashes, offsets: Ints, gaps: Flags) -> Ints:
        """What laid-out sentences emit. A word is the deepest of its symbols that is known."""
        deepest = np.maximum.reduceat(self.index.find(keys), offsets[:-1][~gaps])
        return emitted_symbols(deepest, gaps)

    def _expect(self, symbols: Ints) -> Expectations:
        with np.errstate(divide="ignore"):
            transitions = self.tagset.between_states(np.log(self.transitions))
            scores = np.log(self.emissions[symbols]).take(self.tagset.of_state, axis=1)
        return ForwardBackward(transitions)(scores)

    def log_likelihood(self, symbols: Ints) -> float:
        """By the forward algorithm: the sum over all sequences of tags."""
        return self._expect(symbols).log_total

    def expected_counts(self, sequences: Sequence[Ints]) -> tuple[Floats, Floats, float]:
        """Of emissions and of transitions, under any tags; and the log-likelihood."""
        emitted, pairs, total = np.zeros_like(self.emissions), np.zeros_like(self.transitions), 0.0
        for symbols in sequences:
            expected = self._expect(symbols)
            np.add.at(emitted, symbols, by_tag(expected.states, self.tagset))
            pairs += _between_tags(expected.transitions, self.tagset)
            total += expected.log_total
        return emitted, pairs, total

    def reestimated(self, emitted: Floats, pairs: Floats) -> "HMM":
        """With `expected_counts`, a round of Baum-Welch, which cannot lower the likelihood.

        The present probabilities count for as many tokens as their `sightings`. Without that,
        every word that the sequences lack would become impossible.
        """
        return replace(
            self,
            emissions=normalised(emitted + self.emissions * self.sightings, axis=0),
            transitions=normalised(pairs + self.transitions * self.sightings[:, None]),
        )

    @classmethod
    def from_counts(
        cls, tagset: TagSet, tree: SymbolTree, words: Floats, pairs: Floats, sentences: int
    ) -> "HMM":
        """Smooth `words[symbol, tag]` and `pairs[tag, next tag]`."""
        parents, sightings = tree.parents[: len(words)], words.sum(axis=0) + 1
        smoothed = emissions(words, tags_given_symbol(words, parents))
        gap = np.zeros_like(sightings)
        gap[OUTSIDE] = sentences + 1
        emitted = normalised(np.vstack([smoothed * sightings, gap]), axis=0)
        transitions = normalised((pairs + _SMOOTHING) * tagset.may_follow)
        return cls(tagset, tree.index, parents, emitted, transitions, sightings + gap)

    def weights(self) -> Weights:
        scores = whole_logarithms(self.emissions[:GAP])
        # Every word has the root, and so no feature stands for it.
        transitions = whole_logarithms(self.transitions) + scores[0] - scores[0, OUTSIDE]
        return frozen(self.index, scores - scores[self.parents], transitions, self.tagset)

    def to_bytes(self) -> bytes:
        names = "parents", "emissions", "transitions", "sightings"
        arrays = {name: getattr(self, name) for name in names}
        arrays["keys"] = self.index.keys[1 : self.index.size]
        return pack("HMM", {name: pack_array(array) for name, array in arrays.items()})

    @classmethod
    def from_bytes(cls, data: bytes, tagset: TagSet, source: object) -> "HMM":
        def build(fields: Fields) -> HMM:
            index, tags = (
                KeyIndex(unpack_array(fields["keys"], np.uint32, None)),
                len(tagset.states),
            )
            parents = unpack_array(fields["parents"], np.int32, index.size)
            require(((parents >= 0) & (parents < index.size)).all(), "a symbol has no parent")
            return cls(
                *(tagset, index, parents),
                unpack_array(fields["emissions"], np.float32, index.size + 1, tags),
                unpack_array(fields["transitions"], np.float32, tags, tags),
                unpack_array(fields["sightings"], np.float32, tags),
            )

        return unpack("HMM", data, build, source)


class HMMLearner(Counting):
    def __init__(self) -> None:
        super().__init__()
        self._tree = SymbolTree(self._index)
        self._pairs: Ints = np.zeros((1, 1), np.int32)  # [state, next state]
        self._sentences = 0

    def _count(self, batch: Batch, rows: Ints, states: Ints, key_counts: Ints) -> None:
        np.add.at(self._features, (self._tree.add(rows, key_counts), states), 1)
        state_count = self._features.shape[1]
        is_emitted = _emitted(batch.gaps)
        path = np.append(OUTSIDE, batch.gold[is_emitted])
        is_known = np.maximum(path[:-1], path[1:]) < state_count
        self._pairs = enlarged(self._pairs, state_count, state_count)
        np.add.at(self._pairs, (path[:-1][is_known], path[1:][is_known]), 1)
        self._sentences += int(np.count_nonzero(is_emitted & batch.gaps))

    def estimate(self, tagset: TagSet) -> tuple[Weights, bytes]:
        words, pairs = self._feature_counts(tagset), _between_tags(self._pairs, tagset)
        hmm = HMM.from_counts(tagset, self._tree, words, pairs, self._sentences)
        return hmm.weights(), hmm.to_bytes()
