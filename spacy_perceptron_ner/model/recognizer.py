"""Tagging: Docs to arrays, through the scorer and the lattice, to entity columns."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..chain.arrays import Floats, Ints, Longs
from ..chain.consistency import make_consistent
from ..chain.encoding import CLOSING_ROLES, OPENING_ROLES
from ..chain.posterior import Posterior
from ..chain.viterbi import decode, guide_for
from ..corpus.docs import BEGIN, INSIDE, OUTSIDE
from ..features.layout import ENTITY_IOB, is_preset
from ..features.scorer import EmissionScorer, Scored
from ..kernel import kernel
from ..settings import Settings
from .decoders import decoder_for
from .docs import check_length, column_of, given_column, token_array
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
        self._scorer = EmissionScorer(model.features, model.weights)
        self._guide = guide_for(model.weights.transitions)
        self._local = decoder_for(model)
        self._label_ids = np.array([get_string_id(label) for label in model.labels], np.uint64)

    def score(self, docs: Sequence[Doc], tokens: Longs) -> Scored:
        check_length(len(tokens), len(self._label_ids))
        lengths = np.array(list(map(len, docs)), np.int32)
        given = {}
        for name in self.model.features.given:
            given[name] = given_column(name, [column_of(doc, name) for doc in docs])
        return self._scorer(tokens, lengths, docs[0].vocab.strings.__getitem__, given)

    def decode(self, scored: Scored, second_pass: bool) -> Ints:
        """The best path. A second pass adds its votes to the scores."""
        scores, transitions = scored.scores, self.model.weights.transitions
        path = np.empty(len(scores), np.int32)
        if self._local:
            self._local.decode(scores, path)
        else:
            decode(scores.copy(), transitions, self._guide, path)
        if second_pass:
            labels = len(self._label_ids)
            make_consistent(scores, transitions, self._guide, path, scored.mentions, labels)
            if self._local:
                self._local.decode(scores, path)
        return path

    def tag(
        self,
        docs: Sequence[Doc],
        tokens: Longs,
        second_pass: bool = True,
        posterior: Posterior | None = None,
        min_confidence: float = 0.0,
    ) -> Prediction:
        """One prediction for the tokens of several Docs. A `posterior` adds confidences."""
        scored = self.score(docs, tokens)
        path = self.decode(scored, second_pass)
        probabilities = confidences = _NO_CONFIDENCES
        if posterior:
            probabilities = posterior.entity_probabilities(scored.scores, path)
            confidences = np.zeros(len(tokens), np.float32)
        columns = np.empty((2, len(tokens)), np.uint64)
        has_presets = _to_columns(
            *(tokens, scored.layout.origin, path, probabilities, float(min_confidence)),
            *(self._label_ids, columns, confidences),
        )
        return Prediction(columns.T, confidences, has_presets)

    def predict(
        self, docs: Sequence[Doc], settings: Settings, posterior: Posterior | None
    ) -> list[Prediction]:
        """A prediction for each of some Docs that share a vocabulary."""
        tokens = token_array(docs)
        if settings.overwrite or settings.spans_key is not None:
            tokens[:, ENTITY_IOB] = 0
        whole = self.tag(docs, tokens, settings.second_pass, posterior, settings.min_confidence)
        # A memory zone or a sourced pipeline can leave the Docs' vocabulary without our labels.
        strings = docs[0].vocab.strings
        for label in self.model.labels:
            strings.add(label)
        if len(docs) == 1:
            return [whole]
        return [
            Prediction(whole.columns[start:end], whole.confidences[start:end], whole.has_presets)
            for start, end in pairwise(accumulate(map(len, docs), initial=0))
        ]
