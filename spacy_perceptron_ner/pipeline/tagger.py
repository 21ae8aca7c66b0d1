"""Tagging: Docs to arrays, through the scorer and the lattice, to entity columns."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..chain.arrays import Floats, Ints, Longs
from ..chain.encoding import CLOSING_ROLES, OPENING_ROLES
from ..chain.posterior import Posterior
from ..chain.viterbi import decode, guide_for
from ..features.layout import ENTITY_IOB, Layout, is_preset
from ..features.scorer import Scorer
from ..kernel import kernel
from .batch import BEGIN, INSIDE, OUTSIDE, TOKEN_ATTRIBUTES, column_of, given_column
from .model import Model

_NO_CONFIDENCES = np.zeros(0, np.float32)


class Prediction(NamedTuple):
    """The new entities in a Doc, token by token."""

    columns: Longs  # [token, (ENT_IOB, ENT_TYPE)]; ENT_IOB is 0 where a preset must stay.
    confidences: Floats  # An entity's, at its last token; empty unless asked for.
    has_presets: bool  # Whether it, or a Doc tagged with it, has any.


@kernel
def _to_columns(
    tokens: Longs,
    origin: Ints,
    path: Ints,
    probabilities: Floats,
    threshold: float,
    label_ids: Longs,
    columns: Longs,
    confidences: Floats,
) -> bool:
    has_presets = False
    for token in range(len(tokens)):
        has_presets |= is_preset(tokens, token)
        columns[0, token], columns[1, token] = 0 if is_preset(tokens, token) else OUTSIDE, 0
    first = 0
    for place in range(len(path)):
        if not path[place]:
            continue
        label, role = (path[place] - 1) >> 2, (path[place] - 1) & 3
        first = origin[place] if role in OPENING_ROLES else first
        if role in CLOSING_ROLES:
            if len(probabilities):
                if probabilities[place] < threshold:
                    continue
                confidences[origin[place]] = probabilities[place]
            # This takes in any white space between the entity's words.
            for token in range(first, origin[place] + 1):
                columns[0, token] = BEGIN if token == first else INSIDE
                columns[1, token] = label_ids[label]
    return has_presets


class Tagger:
    """A model with its cache. One thread at a time may use it."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._scorer = Scorer(model.features, model.weights)
        self._guide = guide_for(model.weights.transitions)

    def score(self, docs: Sequence[Doc], tokens: Longs) -> tuple[Floats, Layout]:
        lengths = np.array([len(doc) for doc in docs], np.int32)
        given = {
            name: given_column(name, [column_of(doc, name) for doc in docs])
            for name in self.model.features.given
        }
        return self._scorer(tokens, lengths, docs[0].vocab.strings.__getitem__, given)

    def predict(
        self, docs: Sequence[Doc], overwrite: bool, posterior: Posterior | None, threshold: float
    ) -> list[Prediction]:
        """Tag Docs that share a vocabulary. A `posterior` adds confidences."""
        arrays = [doc.to_array(TOKEN_ATTRIBUTES) for doc in docs]
        tokens = arrays[0] if len(docs) == 1 else np.concatenate(arrays)
        if overwrite:
            tokens[:, ENTITY_IOB] = 0
        scores, layout = self.score(docs, tokens)
        path = np.empty(len(scores), np.int32)
        lattice = scores.copy() if posterior else scores
        decode(lattice, self.model.weights.transitions, self._guide, path)
        probabilities = confidences = _NO_CONFIDENCES
        if posterior:
            probabilities = posterior.entity_probabilities(scores, path)
            confidences = np.zeros(len(tokens), np.float32)
        # A memory zone or a sourced pipeline can leave the Docs' vocabulary without our labels.
        label_ids = np.fromiter(map(docs[0].vocab.strings.add, self.model.labels), np.uint64)
        columns = np.empty((2, len(tokens)), np.uint64)
        has_presets = _to_columns(
            tokens, layout.origin, path, probabilities, threshold, label_ids, columns, confidences
        )
        if len(docs) == 1:
            return [Prediction(columns.T, confidences, has_presets)]
        return [
            Prediction(columns[:, start:end].T, confidences[start:end], has_presets)
            for start, end in pairwise(accumulate(map(len, docs), initial=0))
        ]
