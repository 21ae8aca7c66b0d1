"""Examples as arrays: the predicted tokens, with what the reference knows about each."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import ENT_TYPE, ORTH, TAG
from spacy.errors import Errors
from spacy.tokens import Doc
from spacy.training import Example

from ..chain.arrays import Ints, Longs
from ..chain.encoding import BEGIN, INSIDE, LAST, UNIT
from ..chain.states import OUTSIDE, state_of
from ..corpus import docs as iob
from ..features.layout import ENTITY_IOB, SENTENCE_START, WORD
from ..model import docs

# A fourth column of the token array, after those of `docs.TOKEN_ATTRIBUTES`.
LABEL = len(docs.TOKEN_ATTRIBUTES)
_ATTRIBUTES = [*docs.TOKEN_ATTRIBUTES, ENT_TYPE]

# In a reference's `user_data`: the labels that its annotation covers, if not all.
ANNOTATED_LABELS = "annotated_labels"

_IOB_OF_PREFIX = {"O": iob.OUTSIDE} | dict.fromkeys("BU", iob.BEGIN)
_IOB_OF_PREFIX |= dict.fromkeys("IL", iob.INSIDE)
_ROLE_BY_EDGES = np.array([[INSIDE, LAST], [BEGIN, UNIT]], np.int32)

# Aligning costs several times as much as learning, and gives the same in every epoch.
_aligned: WeakKeyDictionary[Doc, tuple[bytes, Longs]] = WeakKeyDictionary()


class Gold(NamedTuple):
    example: Example
    tokens: Longs  # [token, (WORD, SENTENCE_START, ENTITY_IOB, LABEL)]
    is_aligned: bool  # Whether the reference has the same tokens.
    covered: frozenset[str] | None = None  # The labels that it marks, if not all.

    def doc(self) -> Doc:
        return self.example.predicted

    def column(self, name: str) -> Longs | None:
        """A column as an upstream component gave it, or else as the reference has it."""
        column = docs.column_of(self.example.predicted, name)
        if column is None and self.is_aligned:
            return docs.column_of(self.example.reference, name)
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


def gold_of(example: Example) -> Gold:
    predicted, reference = example.predicted, example.reference
    tokens, is_aligned = reference.to_array(_ATTRIBUTES), True
    if predicted is not reference:
        words = predicted.to_array(ORTH)
        is_aligned = words.tobytes() == tokens[:, WORD].tobytes()
    if not is_aligned:
        inputs = words.tobytes() + tokens.tobytes()
        if _aligned.get(reference, (None,))[0] != inputs:
            _aligned[reference] = inputs, _align(example, words)
        tokens = _aligned[reference][1]
    covered = reference.user_data.get(ANNOTATED_LABELS)
    return Gold(example, tokens, is_aligned, None if covered is None else frozenset(covered))


def unaligned_gold(example: Example) -> Gold:
    """The reference's own tokens, for a quick look at its labels."""
    return Gold(example, example.reference.to_array(_ATTRIBUTES), False)


def _align(example: Example, words: Longs) -> Longs:
    tokens = np.zeros((len(words), len(_ATTRIBUTES)), np.uint64)
    tokens[:, WORD] = words
    tokens[:, SENTENCE_START] = [bool(start) for start in example.get_aligned_sent_starts()]
    for row, tag in zip(tokens, example.get_aligned_ner(), strict=True):
        prefix, _, label = (tag or "").partition("-")
        row[ENTITY_IOB] = _IOB_OF_PREFIX.get(prefix, iob.MISSING)
        row[LABEL] = example.reference.vocab.strings[label]
    return tokens


def labels_of(golds: Sequence[Gold]) -> set[str]:
    if not golds:
        return set()
    label_ids = np.concatenate([gold.tokens[:, LABEL] for gold in golds])
    places = np.flatnonzero(label_ids)
    found, firsts = np.unique(label_ids[places], return_index=True)
    # Only the vocabulary of a Doc that has a label is sure to know its text.
    owners = np.cumsum([len(gold.tokens) for gold in golds]).searchsorted(places[firsts], "right")
    return {
        golds[owner].example.reference.vocab.strings[label_id]
        for owner, label_id in zip(owners, found.tolist(), strict=True)
    }


def states_of(tokens: Longs, labels: Ints, origin: Ints) -> Ints:
    """The state at each place, given each token's label number (-1 for none).

    Roles are settled after white space is left out, so that no entity begins or ends on it.
    """
    begins = (tokens[:, ENTITY_IOB] == iob.BEGIN) | (np.diff(labels, prepend=-1) != 0)
    entity = np.append(np.cumsum(begins), 0)[origin]
    label = np.append(labels, -1)[origin]
    is_first, is_last = np.diff(entity, prepend=0) != 0, np.diff(entity, append=0) != 0
    roles = _ROLE_BY_EDGES[is_first.view(np.int8), is_last.view(np.int8)]
    return np.where(label >= 0, state_of(label, roles), OUTSIDE).astype(np.int32)
