"""Examples as arrays: the predicted tokens, with what the reference knows about each."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import ENT_TYPE, ORTH, SPACY, TAG
from spacy.errors import Errors
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import filter_spans

from ..chain.arrays import Ints, Longs
from ..chain.encoding import BEGIN, INSIDE, LAST, UNIT
from ..chain.states import OUTSIDE, closes, label_of, state_of
from ..corpus import Entity
from ..corpus.docs import IOB_BEGIN, IOB_INSIDE, IOB_MISSING, IOB_OUTSIDE, set_entities
from ..features.layout import Layout
from ..features.tokens import ENTITY_IOB, SENTENCE_START, SPACE_AFTER, WORD, Tokens
from ..features.words import PAUSE_TYPES
from ..model.docs import TOKEN_ATTRIBUTES, column_of, given_column, speller

# One more column of a token's row, after those of `TOKEN_ATTRIBUTES`.
LABEL = len(TOKEN_ATTRIBUTES)
_ATTRIBUTES = [*TOKEN_ATTRIBUTES, ENT_TYPE]

# In a reference's `user_data`: the labels that its annotation covers, if not all.
ANNOTATED_LABELS = "annotated_labels"

_IOB_OF_PREFIX = {"O": IOB_OUTSIDE} | dict.fromkeys("BU", IOB_BEGIN)
_IOB_OF_PREFIX |= dict.fromkeys("IL", IOB_INSIDE)
_ROLE_BY_EDGES = np.array([[INSIDE, LAST], [BEGIN, UNIT]], np.int32)

# Aligning costs several times as much as learning, and gives the same in every epoch.
_aligned: WeakKeyDictionary[Doc, tuple[bytes, Longs]] = WeakKeyDictionary()


class Gold(NamedTuple):
    example: Example
    rows: Longs  # [token, (the columns of `Tokens.rows`, LABEL)]
    is_aligned: bool  # Whether the reference has the same tokens.
    covered: frozenset[str] | None = None  # The labels that it marks, if not all.

    def doc(self) -> Doc:
        return self.example.predicted

    def column(self, name: str) -> Longs | None:
        """A column as an upstream component gave it, or else as the reference has it."""
        column = column_of(self.example.predicted, name)
        if column is None and self.is_aligned:
            return column_of(self.example.reference, name)
        if column is None and name == "pos" and self.example.reference.has_annotation(TAG):
            return np.array([tag or 0 for tag in self.example.get_aligned("TAG")], np.uint64)
        return column

    def incorrect_spans(self, key: str) -> list[tuple[int, int, str]]:
        reference = self.example.reference
        spans = list(reference.spans.get(key, ()))
        right = {(ent.start, ent.end, ent.label) for ent in reference.ents} if spans else ()
        for span in spans:
            if (span.start, span.end, span.label) in right:
                raise ValueError(Errors.E868)
        if not self.is_aligned:
            spans = self.example.get_aligned_spans_y2x(spans, allow_overlap=True)
        return [(span.start, span.end, span.label_) for span in spans]


def gold_of(
    example: Example, spans_key: str | None = None, marked: frozenset[str] | None = None
) -> Gold:
    """`marked` stands in for the `annotated_labels` of a reference that has none."""
    predicted, reference = example.predicted, _with_spans_as_ents(example.reference, spans_key)
    rows, is_aligned = reference.to_array(_ATTRIBUTES), True
    if predicted is not reference:
        words = predicted.to_array(ORTH)
        is_aligned = words.tobytes() == rows[:, WORD].tobytes()
    if not is_aligned:
        inputs = words.tobytes() + rows.tobytes()
        if _aligned.get(example.reference, (None,))[0] != inputs:
            _aligned[example.reference] = inputs, _align(Example(predicted, reference))
        rows = _aligned[example.reference][1]
    covered = example.reference.user_data.get(ANNOTATED_LABELS, marked)
    return Gold(example, rows, is_aligned, None if covered is None else frozenset(covered))


def unaligned_gold(example: Example, spans_key: str | None) -> Gold:
    """The reference's own tokens, for a quick look at its labels."""
    reference = _with_spans_as_ents(example.reference, spans_key)
    return Gold(example, reference.to_array(_ATTRIBUTES), False)


def _with_spans_as_ents(reference: Doc, key: str | None) -> Doc:
    """A reference that lacks the span group is taken by its entities."""
    if key not in reference.spans:
        return reference
    spans = filter_spans(span for span in reference.spans[key] if len(span) and span.label)
    copy = reference[:].as_doc()
    set_entities(copy, [Entity(span.start, span.end, span.label_) for span in spans])
    return copy


def tokens_of_golds(golds: Sequence[Gold], given: Sequence[str]) -> Tokens:
    """The examples share a vocabulary. Their entities stand as presets."""
    rows = np.concatenate([gold.rows[:, :LABEL] for gold in golds])
    lengths = np.array([len(gold.rows) for gold in golds], np.int32)
    columns = {name: given_column(name, [gold.column(name) for gold in golds]) for name in given}
    return Tokens(rows, lengths, speller(rows[:, WORD], golds[0].doc().vocab.strings), columns)


def _align(example: Example) -> Longs:
    rows = np.zeros((len(example.predicted), len(_ATTRIBUTES)), np.uint64)
    rows[:, [WORD, SPACE_AFTER]] = example.predicted.to_array([ORTH, SPACY])
    rows[:, SENTENCE_START] = [bool(start) for start in example.get_aligned_sent_starts()]
    for row, tag in zip(rows, example.get_aligned_ner(), strict=True):
        prefix, _, label = (tag or "").partition("-")
        row[ENTITY_IOB] = _IOB_OF_PREFIX.get(prefix, IOB_MISSING)
        row[LABEL] = example.reference.vocab.strings[label]
    return rows


def labels_of(golds: Sequence[Gold]) -> set[str]:
    if not golds:
        return set()
    label_ids = np.concatenate([gold.rows[:, LABEL] for gold in golds])
    places = np.flatnonzero(label_ids)
    found, firsts = np.unique(label_ids[places], return_index=True)
    # Only the vocabulary of a Doc that has a label is sure to know its text.
    owners = np.cumsum([len(gold.rows) for gold in golds]).searchsorted(places[firsts], "right")
    return {
        golds[owner].example.reference.vocab.strings[label_id]
        for owner, label_id in zip(owners, found.tolist(), strict=True)
    }


def states_of(rows: Longs, labels: Ints, layout: Layout) -> Ints:
    """The state at each place, given each token's label number (-1 for none).

    Roles are settled among the words alone, so that no entity begins or ends on anything else.
    """
    is_open_pause = (layout.types < PAUSE_TYPES.stop) & (layout.origin >= 0)
    origin = layout.origin[~is_open_pause]
    begins = (rows[:, ENTITY_IOB] == IOB_BEGIN) | (np.diff(labels, prepend=-1) != 0)
    entity = np.append(np.cumsum(begins), 0)[origin]
    label = np.append(labels, -1)[origin]
    is_first, is_last = np.diff(entity, prepend=0) != 0, np.diff(entity, append=0) != 0
    roles = _ROLE_BY_EDGES[is_first.view(np.int8), is_last.view(np.int8)]
    states = np.where(label >= 0, state_of(label, roles), OUTSIDE).astype(np.int32)
    pauses = np.flatnonzero(is_open_pause)
    pauses -= np.arange(len(pauses))
    before = states[pauses - 1]
    passing = np.where(closes(before), OUTSIDE, state_of(label_of(before), INSIDE))
    return np.insert(states, pauses, passing)
