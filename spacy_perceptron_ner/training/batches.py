"""From some examples to a learner's batch.

Each visit shows a document in one of several guises, so that one model copes with text that has
no sentence starts or no useful letter case.
"""

from collections.abc import Sequence

import numpy as np
from spacy.strings import StringStore

from ..chain.arrays import Ints, Longs
from ..chain.states import width_for
from ..chain.weights import TrainingWeights
from ..corpus.docs import IOB_INSIDE, IOB_MISSING, IOB_OUTSIDE
from ..features.extractor import Extractor, Features
from ..features.layout import Layout, lay_out
from ..features.roles import bits_of
from ..features.spelling import Spellings, spellings_of
from ..features.tokens import ENTITY_IOB, SENTENCE_START, WORD, Tokens
from ..learners.batch import Batch, allowed_states, cut_into_pieces, merge_neighbours
from .gold import LABEL, Gold, states_of, tokens_of_golds
from .literal import LiteralRoles

_WITHOUT_SENTENCES = 0.3
# The changes of case, their shares of visits (the last, the rest), and what sets their ids apart.
_RECASINGS, _SHARES = (str.lower, str.upper, str), (0.12, 0.06)
_SALTS = np.array([0x5BD1E9955BD1E995, 0x27D4EB2F165667C5, 0], np.uint64)
# Past this many word types the table starts afresh, so that a stream cannot fill the memory.
_MAX_TYPES = 1_000_000


class BatchMaker:
    def __init__(self, features: Features, random: np.random.Generator) -> None:
        self._features, self._random = features, random
        self._extractor, self.literal = Extractor(features), LiteralRoles(features.literal)

    def use(self, features: Features) -> None:
        self._features, self._extractor = features, Extractor(features)

    def make(
        self,
        golds: Sequence[Gold],
        labels: Sequence[str],
        weights: TrainingWeights,
        *,
        is_new: bool,
        vary_case: bool = False,
    ) -> tuple[Batch, Layout]:
        """The examples share a vocabulary, and `labels` has all of theirs."""
        if len(self._extractor.words) > _MAX_TYPES:
            self.use(self._features)
        tokens = tokens_of_golds(golds, self._features.given)
        tokens = self._vary(tokens, golds[0].doc().vocab.strings, vary_case and not is_new)
        rows = np.concatenate([gold.rows for gold in golds])
        if is_new:
            self.literal.count(rows[:, ENTITY_IOB], lay_out(tokens, self._extractor.words))
        self._extractor.literal = bits_of(self.literal.names())
        layout, columns = self._extractor(tokens)
        keys, offsets = self._extractor.keys(columns)
        gold, open_labels = _annotation(golds, rows, tokens.lengths, labels, layout)
        allowed, gaps = allowed_states(len(labels), open_labels), layout.origin < 0
        if not weights.encoding.separates_neighbours:
            merge_neighbours(gold, allowed.shape[1])
        pieces = cut_into_pieces(gold, gaps, allowed.shape[1])
        pieces = pieces[self._random.permutation(len(pieces))]
        return Batch(keys, offsets, gold, allowed, gaps, pieces), layout

    def _vary(self, tokens: Tokens, strings: StringStore, vary_case: bool) -> Tokens:
        """Hide the entities, and give each document its guise."""
        rows, lengths = tokens.rows, tokens.lengths
        sentence_draw, case_draw = np.repeat(self._random.random((2, len(lengths))), lengths, 1)
        inside_entity = rows[:, ENTITY_IOB] == IOB_INSIDE
        rows[inside_entity | (sentence_draw < _WITHOUT_SENTENCES), SENTENCE_START] = 0
        rows[:, ENTITY_IOB] = IOB_MISSING
        if not vary_case:
            return tokens
        casings, word_ids = (
            np.cumsum(_SHARES).searchsorted(case_draw, "right"),
            rows[:, WORD].copy(),
        )
        rows[:, WORD] ^= _SALTS[casings]

        def spell(chosen: Ints) -> Spellings:
            words = zip(word_ids[chosen].tolist(), casings[chosen].tolist(), strict=True)
            return spellings_of([_RECASINGS[casing](strings[word]) for word, casing in words])

        return tokens._replace(spell=spell)


def _annotation(
    golds: Sequence[Gold], rows: Longs, lengths: Ints, labels: Sequence[str], layout: Layout
) -> tuple[Ints, list[tuple[int, ...]]]:
    """`Batch.gold`, and the sets of labels that its partly known tokens may have."""
    strings = golds[0].doc().vocab.strings
    numbers = {0: -1} | {strings[label]: number for number, label in enumerate(labels)}
    label_ids, positions = np.unique(rows[:, LABEL], return_inverse=True)
    token_labels = np.array([numbers[each] for each in label_ids.tolist()], np.int32)[positions]
    states = states_of(rows, token_labels, layout)

    # Sets count from 1, the set of all labels; a token that is surely outside has set 0.
    sets: dict[tuple[int, ...], int] = {(): 0, tuple(range(len(labels))): 1} if labels else {(): 0}
    unmarked = np.zeros(len(golds), np.int32)
    for position, gold in enumerate(golds):
        if gold.covered is not None:
            others = tuple(n for n, label in enumerate(labels) if label not in gold.covered)
            unmarked[position] = sets.setdefault(others, len(sets))
    is_unmarked = rows[:, ENTITY_IOB] == IOB_OUTSIDE
    token_sets = np.where(is_unmarked, np.repeat(unmarked, lengths), bool(labels))
    placed_sets = np.append(np.where(token_labels < 0, token_sets, 0), 0)[layout.origin]
    last_state = width_for(len(labels))
    return np.where(placed_sets, last_state + placed_sets, states).astype(np.int32), list(sets)[1:]
