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


def _between_tags(pairs: Ints | Floats, tagset: TagSet) -> Floats:
    return by_tag(by_tag(pairs, tagset).T, tagset).T


@dataclass(frozen=True)
class HMM:
    tagset: TagSet
    index: KeyIndex  # The symbol of each feature.
    parents: Ints
    emissions: Floats  # [symbol, tag], and a last row for the gap.
    transitions: Floats  # [tag, next tag]
    sightings: Floats  # How many labelled tokens each tag had.

    def symbols(self, keys: Hashes, offsets: Ints, gaps: Flags) -> Ints:
        """What laid-out sentences emit: each word's deepest symbol, and a GAP after each."""
        symbols = np.full(len(gaps), GAP, np.int32)
        symbols[~gaps] = np.maximum.reduceat(self.index.find(keys), offsets[:-1][~gaps])
        return symbols[_emitted(gaps)]

    def _expect(self, symbols: Ints) -> Expectations:
        with np.errstate(divide="ignore"):
            transitions = self.tagset.between_states(np.log(self.transitions))
            scores = np.log(self.emissions[symbols]).take(self.tagset.of_state, axis=1)
        return ForwardBackward(transitions)(scores)

    def log_likelihood(self, symbols: Ints) -> float:
        """By the forward algorithm: the sum over all sequences of tags."""
        return self._expect(symbols).log_total

    def reestimated(self, sequences: Sequence[Ints]) -> "HMM":
        """One round of Baum-Welch, which cannot lower the likelihood of the sequences.

        The present probabilities count for as many tokens as were labelled. Without that, every
        word that the sequences lack would become impossible.
        """
        emitted = self.emissions * self.sightings
        pairs = self.transitions * self.sightings[:, None]
        for symbols in sequences:
            expected = self._expect(symbols)
            np.add.at(emitted, symbols, by_tag(expected.states, self.tagset))
            pairs += _between_tags(expected.transitions, self.tagset)
        return replace(self, emissions=normalised(emitted, axis=0), transitions=normalised(pairs))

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
        self._parents: Ints = np.zeros(1, np.int32)
        self._pairs: Ints = np.zeros((1, 1), np.int32)  # [state, next state]
        self._sentences = 0

    def _count(self, batch: Batch, rows: Ints, states: Ints, key_counts: Ints) -> None:
        ends, state_count = np.cumsum(key_counts), self._features.shape[1]
        np.add.at(self._features, (rows[ends - 1], states), 1)
        parents = np.roll(rows, 1)
        parents[ends - key_counts] = 0
        if len(self._parents) < self._index.size:
            self._parents = enlarged(self._parents, self._index.capacity)
        # Only two keys with one hash could put a child before its parent.
        self._parents[rows[parents < rows]] = parents[parents < rows]

        is_emitted = _emitted(batch.gaps)
        path = np.append(OUTSIDE, batch.gold[is_emitted])
        is_known = np.maximum(path[:-1], path[1:]) < state_count
        self._pairs = enlarged(self._pairs, state_count, state_count)
        np.add.at(self._pairs, (path[:-1][is_known], path[1:][is_known]), 1)
        self._sentences += int(np.count_nonzero(is_emitted & batch.gaps))

    def hmm(self, tagset: TagSet) -> HMM:
        counts, parents = self._feature_counts(tagset), self._parents[: self._index.size]
        sightings = counts.sum(axis=0) + 1
        words = emissions(counts, tags_given_symbol(counts, parents))
        gap = np.zeros_like(sightings)
        gap[OUTSIDE] = self._sentences + 1
        emitted = normalised(np.vstack([words * sightings, gap]), axis=0)
        pairs = (_between_tags(self._pairs, tagset) + _SMOOTHING) * tagset.may_follow
        return HMM(tagset, self._index, parents, emitted, normalised(pairs), sightings + gap)

    def estimate(self, tagset: TagSet) -> tuple[Weights, bytes]:
        hmm = self.hmm(tagset)
        return hmm.weights(), hmm.to_bytes()
