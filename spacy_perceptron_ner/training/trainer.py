"""Training: the one loop behind `update`, `spacy train` and the command line."""

import zlib
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from ..chain.encoding import ENCODINGS
from ..chain.weights import TrainingWeights
from ..features.layout import WORD, Layout
from ..learners.batch import Batch
from ..model.docs import batches
from ..model.model import Model
from ..model.recognizer import Tagger
from ..settings import Settings
from .batches import BatchMaker
from .calibration import Calibration
from .gold import Gold, labels_of
from .incorrect_spans import rule_out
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


class Trainer:
    """Trains on from a model, which may have no labels or weights yet."""

    def __init__(
        self,
        start: Model,
        temperature: float | None,
        settings: Settings,
        learner: Learner,
        retokenize: Retokenizer | None = None,
    ) -> None:
        self._settings, self._features, self._encoding = settings, start.features, start.encoding
        self._labels = list(start.labels)
        self._weights = TrainingWeights(
            ENCODINGS[start.encoding], len(start.labels), start.weights, averaged=settings.averaged
        )
        self._learner, self._learner_name = learner, start.learner
        self._random = np.random.default_rng(settings.seed)
        self._batches = BatchMaker(start.features, self._random)
        self._calibration = Calibration(temperature)
        self._counts = FeatureCounts(settings.min_count) if settings.min_count > 1 else None
        self._fingerprints: set[int] = set()
        self._new_tokens = 0
        self._earlier = Tagger(start) if start.labels else None
        # Given columns and incorrect spans hold for the original tokens only.
        is_free = not start.features.given and settings.incorrect_spans_key is None
        self._retokenize = retokenize if is_free else None

    def learn(self, golds: Sequence[Gold], admit_label: Callable[[str], object]) -> float:
        """One pass over the examples; return the loss. `admit_label` may refuse a new label."""
        if labels := sorted(labels_of(golds).difference(self._labels)):
            for label in labels:
                admit_label(label)
            self._weights.add_labels(len(labels))
            self._labels += labels
        if self._earlier:
            golds = [with_old_labels(gold, self._earlier) for gold in golds]
        new: list[Gold] = []
        familiar: list[Gold] = []
        for position in self._random.permutation(len(golds)).tolist():
            fingerprint = zlib.crc32(golds[position].tokens[:, WORD].tobytes())
            (familiar if fingerprint in self._fingerprints else new).append(golds[position])
            self._fingerprints.add(fingerprint)
        if self._retokenize:
            for position in np.flatnonzero(self._random.random(len(familiar)) < _RETOKENIZED):
                familiar[position] = self._retokenize(familiar[position])
        loss = 0.0
        for run in batches(new, Gold.doc, self._new_batch_size):
            loss += self._learn_batch(run, is_new=True)
            self._new_tokens += sum(len(gold.tokens) for gold in run)
        for run in batches(familiar, Gold.doc, lambda: _BATCH_TOKENS):
            loss += self._learn_batch(run, is_new=False)
        return loss

    def _new_batch_size(self) -> int:
        return min(max(self._new_tokens // 4, _FIRST_BATCH_TOKENS), _BATCH_TOKENS)

    def _learn_batch(self, golds: Sequence[Gold], is_new: bool) -> float:
        vary_case = self._settings.vary_case and not is_new
        batch, layout = self._batches.make(golds, self._labels, self._weights, vary_case=vary_case)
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
                if label in self._labels and low < high:
                    spans.append((places[low], places[high - 1] + 1, self._labels.index(label)))
            first += len(gold.tokens)
        if spans:
            rule_out(spans, self._weights, batch, self._learner.margin)

    def model(self) -> Model:
        weights = self._weights.freeze(self._learner.unit)
        return Model(
            list(self._labels), self._encoding, self._features, weights, self._learner_name
        )

    def temperature(self) -> float:
        return self._calibration.temperature(self._weights)
