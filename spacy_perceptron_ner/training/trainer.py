"""Training: the one loop behind `update`, `spacy train` and the command line."""

import zlib
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Protocol

import numpy as np
from spacy.vocab import Vocab

from ..chain.encoding import ENCODINGS
from ..chain.weights import TrainingWeights, Weights
from ..features.groups import WITHIN_TEMPLATES
from ..features.layout import Layout
from ..features.tokens import WORD
from ..learners.batch import Batch
from ..model.docs import runs_of
from ..model.model import Model
from ..model.recognizer import Recognizer
from ..settings import Settings
from .batches import BatchMaker
from .calibration import Calibration
from .gold import Gold, labels_of
from .incorrect_spans import rule_out
from .insides import inside_golds, widened
from .rare_features import FeatureCounts
from .rehearsal import with_old_labels
from .retokenizer import Retokenizer

# Tokens in a batch: enough to shuffle well, few enough for the processor's cache. New text comes
# in smaller batches at first, so that calibration sees a model that has learned something.
_BATCH_TOKENS, _FIRST_BATCH_TOKENS = 16_000, 200
# The share of later visits that show a document as the pipeline's tokenizer would split it.
_RETOKENIZED = 0.25


class Learner(Protocol):
    @property
    def margin(self) -> float: ...

    @property
    def unit(self) -> float: ...

    def learn(self, weights: TrainingWeights, batch: Batch, seed: int) -> float: ...


def _measure(gold: Gold) -> tuple[int, Vocab]:
    return len(gold.rows), gold.doc().vocab


class Trainer:
    """Trains on from a model, which may have no labels or weights yet."""

    def __init__(
        self,
        start: Model,
        settings: Settings,
        learner: Learner,
        retokenize: Retokenizer | None = None,
    ) -> None:
        self._settings, self._start, self.features = settings, start, start.features
        self.labels, self._nesting = list(start.labels), start.nesting
        self._weights = TrainingWeights(
            ENCODINGS[start.encoding], len(start.labels), start.weights, averaged=settings.averaged
        )
        self._learner = learner
        self._random = np.random.default_rng(settings.seed)
        self._batches = BatchMaker(start.features, self._random)
        self._calibration = Calibration(start.temperature if start.labels else None)
        self._counts = FeatureCounts(settings.min_count) if settings.min_count > 1 else None
        self._fingerprints: set[int] = set()
        self._new_tokens = 0
        self._earlier = Recognizer(start) if start.labels else None
        # Given columns and incorrect spans hold for the original tokens only.
        is_free = not start.features.given and settings.incorrect_spans_key is None
        self._retokenize = retokenize if is_free else None

    def learn(self, golds: Sequence[Gold]) -> float:
        """One pass over the examples; return the loss."""
        if labels := sorted(labels_of(golds).difference(self.labels)):
            self._weights.add_labels(len(labels))
            self.labels += labels
        golds = [*golds, *self._insides(golds)]
        if self._earlier:
            golds = [with_old_labels(gold, self._earlier) for gold in golds]
        new: list[Gold] = []
        familiar: list[Gold] = []
        for position in self._random.permutation(len(golds)).tolist():
            gold = golds[position]
            fingerprint = zlib.crc32(gold.rows[:, WORD].tobytes(), gold.outer is not None)
            (familiar if fingerprint in self._fingerprints else new).append(gold)
            self._fingerprints.add(fingerprint)
        if self._retokenize:
            for position in np.flatnonzero(self._random.random(len(familiar)) < _RETOKENIZED):
                familiar[position] = self._retokenize(familiar[position])
        loss = 0.0
        for run in runs_of(new, self._new_batch_size, _measure):
            loss += self._learn_batch(run, is_new=True)
            self._new_tokens += sum(len(gold.rows) for gold in run)
        for run in runs_of(familiar, lambda: _BATCH_TOKENS, _measure):
            loss += self._learn_batch(run, is_new=False)
        return loss

    def _insides(self, golds: Sequence[Gold]) -> list[Gold]:
        """A model stays flat until it meets a nested entity."""
        before, self._nesting = self._nesting, widened(self._nesting, golds)
        if self._nesting.shortest and not before.shortest:
            self.features = self.features.with_templates(WITHIN_TEMPLATES)
            self._batches.use(self.features)
        return list(inside_golds(golds, self._nesting, self.features.given))

    def _new_batch_size(self) -> int:
        return min(max(self._new_tokens // 4, _FIRST_BATCH_TOKENS), _BATCH_TOKENS)

    def _learn_batch(self, golds: Sequence[Gold], is_new: bool) -> float:
        batch, layout = self._batches.make(
            golds, self.labels, self._weights, is_new=is_new, vary_case=self._settings.vary_case
        )
        if not len(batch.pieces):
            return 0.0
        if is_new:
            self._calibration.observe(self._weights, batch)
        if self._counts:
            if is_new:
                self._counts.count(batch)
            batch = self._counts.without_rare(batch)
        if self._settings.incorrect_spans_key is not None:
            self._rule_out(self._settings.incorrect_spans_key, golds, batch, layout)
        return self._learner.learn(self._weights, batch, int(self._random.integers(2**31)))

    def _rule_out(self, key: str, golds: Sequence[Gold], batch: Batch, layout: Layout) -> None:
        places = np.flatnonzero(~batch.gaps)
        tokens, spans, first = layout.origin[places], [], 0
        for gold in golds:
            for start, end, label in gold.incorrect_spans(key):
                low, high = np.searchsorted(tokens, (first + start, first + end))
                if label in self.labels and low < high:
                    spans.append((places[low], places[high - 1] + 1, self.labels.index(label)))
            first += len(gold.rows)
        if spans:
            rule_out(spans, self._weights, batch, self._learner.margin)

    def model(self) -> Model:
        """The weights as they stand, frozen."""
        weights = self._weights.freeze(self._learner.unit)
        temperature = self._calibration.temperature(self._weights)
        return replace(self._with_weights(weights), temperature=temperature)

    def _with_weights(self, weights: Weights) -> Model:
        features = copy(self.features)
        features.literal = self._batches.literal.names()
        model = replace(self._start, labels=list(self.labels), nesting=self._nesting)
        return replace(model, features=features, weights=weights)
