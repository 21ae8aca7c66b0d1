"""Examples as arrays: the predicted tokens, with what the reference knows about each."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE, ORTH, SPACY, TAG
from spacy.errors import Errors
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..chain.arrays import Ints, Longs
from ..chain.encoding import BEGIN, INSIDE, LAST, UNIT
from ..chain.states import OUTSIDE, closes, label_of, state_of
from ..corpus import Entity, spans_of
from ..corpus.docs import IOB_BEGIN, IOB_INSIDE, IOB_MISSING, IOB_OUTSIDE
from ..corpus.nesting import Nest, nests_of
from ..features.layout import Layout
from ..features.tokens import ENTITY_IOB, SENTENCE_START, SPACE_AFTER, WITHIN, WORD, Tokens
from ..features.words import PAUSE_TYPES
from ..model.docs import TOKEN_ATTRIBUTES, column_of, given_column, mark_entities, speller
from ..model.nesting import MAX_DEPTH, label_codes, within_column

# One more column of a token's row, after those of `TOKEN_ATTRIBUTES`.
LABEL = len(TOKEN_ATTRIBUTES)
_ATTRIBUTES = [*TOKEN_ATTRIBUTES, ENT_TYPE]

# In a reference's `user_data`: the labels that its annotation covers, if not all.
ANNOTATED_LABELS = "annotated_labels"

_IOB_OF_PREFIX = {"O": IOB_OUTSIDE} | dict.fromkeys("BU", IOB_BEGIN)
_IOB_OF_PREFIX |= dict.fromkeys("IL", IOB_INSIDE)
_ROLE_BY_EDGES = np.array([[INSIDE, LAST], [BEGIN, UNIT]], np.int32)

# Aligning costs several times as much as learning, and gives the same in every epoch.
_aligned: WeakKeyDictionary[Doc, tuple[object, Longs, list[Nest]]] = WeakKeyDictionary()


class Gold(NamedTuple):
    example: Example
    rows: Longs  # [token, (the columns of `Tokens.rows`, LABEL)]
    is_aligned: bool  # Whether the reference has the same tokens.
    covered: frozenset[str] | None = None  # The labels that it marks, if not all.
    nests: Sequence[Nest] = ()  # From a span group. `rows` has only their first layer.
    left_out: int = 0  # How many spans of the group fit in no nest.
    outer: Entity | None = None  # The entity whose inside `rows` are, if not the whole document.
    outer_columns: Mapping[str, Any] = {}  # The given columns of that inside.

    def doc(self) -> Doc:
        return self.example.predicted

    def column(self, name: str) -> Longs | None:
        """A column as an upstream component gave it, or else as the reference has it."""
        if self.outer:
            return self.outer_columns[name]
        column = column_of(self.example.predicted, name)
        if column is None and self.is_aligned:
            return column_of(self.example.reference, name)
        if column is None and name == "pos" and self.example.reference.has_annotation(TAG):
            return np.array([tag or 0 for tag in self.example.get_aligned("TAG")], np.uint64)
        return column

    def incorrect_spans(self, key: str) -> list[tuple[int, int, str]]:
        reference = self.example.reference
        spans = [] if self.outer else list(reference.spans.get(key, ()))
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
    predicted, reference = example.predicted, example.reference
    gold, is_aligned = unaligned_gold(example, spans_key), True
    rows, nests = gold.rows, gold.nests
    if predicted is not reference:
        words = predicted.to_array(ORTH)
        is_aligned = words.tobytes() == rows[:, WORD].tobytes()
    if not is_aligned:
        inputs = words.tobytes(), rows.tobytes(), nests
        if _aligned.get(reference, (None,))[0] != inputs:
            flat = _with_ents(example, rows) if spans_key in reference.spans else example
            _aligned[reference] = inputs, _align(flat), _align_nests(example, nests)
        _, rows, nests = _aligned[reference]
    covered = reference.user_data.get(ANNOTATED_LABELS, marked)
    covered = None if covered is None else frozenset(covered)
    return Gold(example, rows, is_aligned, covered, nests, gold.left_out)


def unaligned_gold(example: Example, spans_key: str | None) -> Gold:
    """The reference's own tokens. One that lacks the span group is taken by its entities."""
    reference = example.reference
    rows = reference.to_array(_ATTRIBUTES)
    if spans_key is None or spans_key not in reference.spans:
        return Gold(example, rows, False)
    spans = [
        span for span in spans_of(reference, spans_key) if span.label and span.start < span.end
    ]
    nests = nests_of(spans, MAX_DEPTH)
    # A reference with only the group knows all its tokens.
    is_known = rows[:, ENTITY_IOB] != IOB_MISSING
    rows[is_known | ~is_known.any(), ENTITY_IOB] = IOB_OUTSIDE
    set_spans(rows, [nest.outer for nest in nests if not nest.layer])
    return Gold(example, rows, False, None, nests, len(set(spans)) - len(nests))


def set_spans(rows: Longs, spans: Sequence[Entity], first: int = 0) -> None:
    """Give these spans, and no others, their labels in rows that begin at token `first`."""
    rows[:, LABEL] = 0
    if spans:
        places = [(start - first, end - first, n) for n, (start, end, _) in enumerate(spans)]
        label_ids = np.array([get_string_id(span.label) for span in spans], np.uint64)
        mark_entities(np.array(places, np.int32), label_ids, rows[:, ENTITY_IOB], rows[:, LABEL])


def tokens_of_golds(golds: Sequence[Gold], given: Sequence[str]) -> Tokens:
    """The examples share a vocabulary. Their entities stand as presets."""
    rows = np.concatenate([gold.rows[:, :LABEL] for gold in golds])
    lengths = np.array([len(gold.rows) for gold in golds], np.int32)
    columns = {name: given_column(name, [gold.column(name) for gold in golds]) for name in given}
    if any(gold.outer for gold in golds):
        codes = label_codes(gold.outer and gold.outer.label for gold in golds)
        columns[WITHIN] = within_column(codes, lengths)
    return Tokens(rows, lengths, speller(rows[:, WORD], golds[0].doc().vocab.strings), columns)


def _with_ents(example: Example, rows: Longs) -> Example:
    reference = example.reference[:].as_doc()
    reference.from_array([ENT_IOB, ENT_TYPE], rows[:, [ENTITY_IOB, LABEL]])
    return Example(example.predicted, reference)


def _align(example: Example) -> Longs:
    rows = np.zeros((len(example.predicted), len(_ATTRIBUTES)), np.uint64)
    rows[:, [WORD, SPACE_AFTER]] = example.predicted.to_array([ORTH, SPACY])
    rows[:, SENTENCE_START] = [bool(start) for start in example.get_aligned_sent_starts()]
    for row, tag in zip(rows, example.get_aligned_ner(), strict=True):
        prefix, _, label = (tag or "").partition("-")
        row[ENTITY_IOB] = _IOB_OF_PREFIX.get(prefix, IOB_MISSING)
        row[LABEL] = example.reference.vocab.strings[label]
    return rows


def _align_nests(example: Example, nests: Sequence[Nest]) -> list[Nest]:
    """The nests whose spans all fit the predicted tokens."""
    reference, aligned = example.reference, []
    for layer, outer, inner in nests:
        spans = [Span(reference, *span) for span in (outer, *inner)]
        moved = example.get_aligned_spans_y2x(spans, allow_overlap=True)
        if len(moved) == len(spans):
            first, *rest = (Entity(span.start, span.end, span.label_) for span in moved)
            aligned.append(Nest(layer, first, rest))
    return aligned


def labels_of(golds: Sequence[Gold]) -> set[str]:
    if not golds:
        return set()
    label_ids = np.concatenate([gold.rows[:, LABEL] for gold in golds])
    places = np.flatnonzero(label_ids)
    found, firsts = np.unique(label_ids[places], return_index=True)
    # Only the vocabulary of a Doc that has a label is sure to know its text.
    owners = np.cumsum([len(gold.rows) for gold in golds]).searchsorted(places[firsts], "right")
    return {nest.outer.label for gold in golds for nest in gold.nests} | {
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
