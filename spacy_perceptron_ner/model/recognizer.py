"""The core: tokens in, rows of start, end, label and confidence out."""

from typing import NamedTuple

import numpy as np

from ..chain.arrays import Floats, Ints
from ..chain.consistency import make_consistent
from ..chain.posterior import Posterior
from ..chain.states import spans_of
from ..chain.viterbi import decode_sentences, guide_for
from ..errors import InputError
from ..features.scorer import EmissionScorer, Scored
from ..features.tokens import Tokens
from ..settings import MAX_TOKENS, MAX_TOKENS_TIMES_LABELS, Settings
from .decoders import decoder_for
from .model import Model

_NO_CONFIDENCES = np.zeros(0, np.float32)


class Entities(NamedTuple):
    spans: Ints  # [entity, (start, end, label)], in order; tokens count through all documents.
    confidences: Floats  # Empty unless the settings need them.

    def at_least(self, confidence: float) -> "Entities":
        is_kept = self.confidences.astype(np.float64) >= confidence
        return Entities(self.spans[is_kept], self.confidences[is_kept])


def check_length(tokens: int, labels: int) -> None:
    if tokens > MAX_TOKENS or tokens * labels > MAX_TOKENS_TIMES_LABELS:
        limit = min(MAX_TOKENS, MAX_TOKENS_TIMES_LABELS // max(labels, 1))
        raise InputError(f"A Doc has {tokens:,} tokens, and the limit is {limit:,}")


class Recognizer:
    """A model with one thread's working state: the cache of word scores, and scratch space."""

    def __init__(self, model: Model) -> None:
        self.model, weights = model, model.weights
        self._scorer = EmissionScorer(model.features, weights)
        self._guide = guide_for(weights.transitions)
        self._local = decoder_for(model)
        self._posterior: Posterior | None = None

    def __call__(self, tokens: Tokens, settings: Settings) -> Entities:
        scored = self.score(tokens)
        return self.entities(scored, self.decode(scored, settings), settings)

    def score(self, tokens: Tokens) -> Scored:
        check_length(len(tokens.rows), len(self.model.labels))
        return self._scorer(tokens)

    def decode(self, scored: Scored, settings: Settings) -> Ints:
        """The best path. A second pass adds its votes to the scores."""
        scores, transitions = scored.scores, self.model.weights.transitions
        best, path = np.empty(scores.shape, np.float32), np.empty(len(scores), np.int32)
        if self._local:
            self._local.decode(scores, path)
        else:
            decode_sentences(scores, transitions, self._guide, best, path)
        if settings.second_pass:
            labels = len(self.model.labels)
            make_consistent(scores, transitions, self._guide, best, path, scored.mentions, labels)
            if self._local:
                self._local.decode(scores, path)
        return path

    def entities(self, scored: Scored, path: Ints, settings: Settings) -> Entities:
        spans, confidences = spans_of(path), _NO_CONFIDENCES
        if settings.confidence or settings.min_confidence:
            self._posterior = self._posterior or self.model.posterior()
            confidences = self._posterior.entity_probabilities(scored.scores, path)
            spans, confidences = Entities(spans, confidences).at_least(settings.min_confidence)
        scored.layout.to_tokens(spans)
        return Entities(spans, confidences)
