"""The `perceptron_ner` component."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from spacy.errors import Errors
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import logger
from spacy.vocab import Vocab

from ...corpus.docs import entities_of, sentence_starts_of
from ...corpus.tags import count_touching
from ...errors import InputError
from ...model import bundled
from ...model.docs import batches
from ...model.model import checked_labels
from ...model.recognizer import Prediction
from ...model.snapshot import Snapshot
from ...settings import MAX_LABELS, Settings
from ...storage import Fields, pack, unpack
from ...training.blank import blank_model
from ...training.gold import gold_of, labels_of, unaligned_gold
from ...training.learners import trainer_for
from ...training.retokenizer import Retokenizer, retokenizer_for
from ...training.trainer import Trainer
from ..stored import MODEL_FILE, StoredPipe
from . import annotations

# Tokens tagged at once: enough to hide Python's costs, few enough for the processor's cache.
_BATCH_TOKENS = 4_000

_batches = partial(batches, doc_of=lambda doc: doc, size=lambda: _BATCH_TOKENS)


class PerceptronNER(StoredPipe):
    """A named entity recogniser that stands in for spaCy's `EntityRecognizer`."""

    def __init__(
        self, vocab: Vocab, name: str, settings: Settings, scorer: Callable[..., dict] | None
    ) -> None:
        # spaCy leaves a component without a Thinc model to train itself.
        self.vocab, self.name, self.model = vocab, name, None
        self.cfg: dict[str, Any] = {}
        self.settings, self.scorer = settings, scorer
        self._labels: set[str] = set()
        self._snapshot: Snapshot | None = None
        self._trainer: Trainer | None = None
        # What predicts until there is a snapshot. Training does not build on it.
        self._default = bundled.snapshot() if vocab.lang == bundled.LANGUAGE else None
        if settings.pretrained and not self._default:
            raise InputError(f"pretrained: the bundled model is English, not {vocab.lang!r}")
        self._retokenize: Retokenizer | None = None
        self._lock = threading.RLock()
        annotations.register_confidence(is_wanted=settings.confidence)

    # Labels

    @property
    def labels(self) -> tuple[str, ...]:
        is_bundled = self.settings.pretrained or (self._default and not self._snapshot)
        return tuple(sorted(self._labels.union(bundled.LABELS if is_bundled else ())))

    @property
    def label_data(self) -> list[str]:
        return sorted(self._labels)

    @property
    def is_resizable(self) -> bool:
        return True

    def add_label(self, label: str) -> int:
        """Predictions stay as they are until an update has an example of the label."""
        if not isinstance(label, str) or not label:
            raise ValueError(Errors.E187)
        if label.startswith("!"):
            raise ValueError(Errors.E869.format(label=label))
        if label in self._labels:
            return 0
        if len(self._labels) >= MAX_LABELS:
            raise InputError(f"Label {label!r} is past the limit of {MAX_LABELS}")
        self._labels.add(label)
        self.vocab.strings.add(label)
        return 1

    # Tagging

    @property
    def snapshot(self) -> Snapshot:
        """The model that predictions come from."""
        snapshot = self._snapshot or self._default
        if snapshot is None:
            raise InputError(
                f"[E109] Component {self.name!r} is not trained. Call nlp.initialize and "
                "nlp.update with examples, or run `perceptron-ner train`"
            )
        return snapshot

    @snapshot.setter
    def snapshot(self, snapshot: Snapshot) -> None:
        with self._lock:
            self._snapshot, self._trainer = snapshot, None
            for label in snapshot.model.labels:
                self.add_label(label)

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """One prediction for each Doc. The Docs are left as they are."""
        settings, docs, predictions = self.settings, list(docs), []
        with self._lock:
            snapshot = self.snapshot
            is_weighed = settings.confidence or settings.min_confidence > 0
            posterior = snapshot.posterior if is_weighed else None
            for batch in [docs] if len(docs) == 1 else _batches(docs):
                predictions += snapshot.tagger.predict(batch, settings, posterior)
        return predictions

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        settings = self.settings
        for doc, (columns, confidences, has_presets) in zip(docs, predictions, strict=True):
            if settings.confidence:
                annotations.set_confidences(doc, columns, confidences)
            if settings.spans_key is not None:
                annotations.set_span_group(doc, columns, settings.spans_key)
            elif has_presets:
                # As in spaCy's `ner`, the labels of presets join the component's.
                for label in annotations.set_around_presets(doc, columns):
                    if self._snapshot and len(self._labels) < MAX_LABELS:
                        self._labels.add(label)
            else:
                if settings.overwrite:
                    annotations.clear_links(doc)
                doc.from_array(annotations.ENTITY_ATTRIBUTES, columns)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        key = self.settings.spans_key
        if key is None:
            return super().score(examples, **options)
        return Scorer.score_spans(
            examples, f"spans_{key}", getter=lambda doc, _: doc.spans.get(key, doc.ents)
        )

    # Training

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Any = None,
    ) -> None:
        """Forget all weights. `labels` is a list, or the `label_data` of spaCy's `ner`."""
        validate_get_examples(get_examples, "PerceptronNER.initialize")
        if isinstance(labels, Mapping):
            labels = {label for counts in labels.values() for label in counts if label}
        if labels is None:
            golds = [unaligned_gold(example) for example in get_examples()]
            labels = labels_of(golds)
            self._report_merges([gold.example.reference for gold in golds])
        for label in sorted(labels):
            self.add_label(label)
        with self._lock:
            self._snapshot, self._trainer = self._blank() if self._labels else None, None
            self._retokenize = retokenizer_for(nlp) if nlp else None

    def _blank(self) -> Snapshot:
        if self.settings.pretrained:
            return bundled.snapshot()
        return Snapshot.of(blank_model(self.settings, self.vocab.lang or "xx"), 1.0)

    def _report_merges(self, references: list[Doc]) -> None:
        if self.settings.encoding == "io":
            merged = sum(
                count_touching(entities_of(doc), set(sentence_starts_of(doc))) for doc in references
            )
            if merged:
                logger.warning(
                    "IO tags cannot separate neighbours with one label: %d entities are merged "
                    "into the one before",
                    merged,
                )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Any = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the examples at once. `drop` and `sgd` are for neural components."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples) if isinstance(examples, Iterator) else examples
        validate_examples(examples, "PerceptronNER.update")
        golds = [gold_of(example) for example in examples if len(example)]
        if not golds:
            return losses
        with self._lock:
            if self._trainer is None:
                start = self._snapshot or self._blank()
                inherited = start.temperature if start.model.labels else None
                self._trainer = trainer_for(start.model, inherited, self.settings, self._retokenize)
            self._snapshot = Snapshot(self._trainer.model, self._trainer.temperature)
            losses[self.name] += self._trainer.learn(golds, self.add_label)
        return losses

    # Saving

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        with self._lock:
            snapshot = None if MODEL_FILE in exclude else self._snapshot or self._default
            fields = {"labels": self.label_data, "model": snapshot and snapshot.to_fields()}
            is_trained = self._snapshot is not None
        return pack("model", {**fields, "is_trained": is_trained})

    def _load(self, data: bytes, source: object, exclude: Sequence[str]) -> None:
        def build(fields: Fields) -> tuple[list[str], Snapshot | None, bool]:
            saved = None if MODEL_FILE in exclude else fields["model"]
            snapshot = saved and Snapshot.from_fields(saved)
            return checked_labels(fields["labels"]), snapshot, fields["is_trained"]

        labels, snapshot, is_trained = unpack("model", data, build, source)
        with self._lock:
            self._labels, self._snapshot, self._trainer = set(labels), None, None
            if snapshot and is_trained:
                self.snapshot = snapshot
            elif snapshot:
                self._default = snapshot

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab, self.name, self.settings, self.scorer), self.to_bytes()
