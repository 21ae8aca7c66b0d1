"""The `perceptron_ner` component."""

import warnings
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import EntityRecognizer
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab

from ...errors import InputError
from ...features.lexicon import Lexicon
from ...features.tokens import Tokens
from ...files import write_file
from ...model import bundled
from ...model.docs import runs_of, tokens_of
from ...model.model import Model, check_labels
from ...model.nested_recognizer import recognizer_for
from ...model.recognizer import Entities, Recognizer
from ...pool import Pool
from ...settings import MAX_LABELS, Settings
from ...storage import Fields, list_of, pack, unpack
from ...training.blank import blank_model, lexicon_at_hand
from ...training.checks import (
    check_golds,
    warn_of_left_out_spans,
    warn_of_merges,
    warn_of_nothing_to_learn,
)
from ...training.gold import gold_of, labels_of, unaligned_gold
from ...training.learners import trainer_for
from ...training.retokenizer import Retokenizer, retokenizer_for
from ...training.trainer import Trainer
from ..stored import MODEL_FILE, StoredPipe
from . import annotations
from .annotations import Prediction

# Tokens tagged at once: enough to hide Python's costs, few enough for the processor's cache.
RUN_TOKENS = 4_000

_runs = partial(runs_of, size=lambda: RUN_TOKENS)


class PerceptronNER(StoredPipe):
    """A named entity recogniser that stands in for spaCy's `EntityRecognizer`."""

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        settings: Settings,
        scorer: Callable[..., dict] | None,
        nlp: Language | None = None,
    ) -> None:
        # spaCy leaves a component without a Thinc model to train itself.
        self.vocab, self.name, self.model = vocab, name, None
        self.cfg: dict[str, Any] = {}
        self.settings, self.scorer = settings, scorer
        # The labels that the training data marks, if training goes on from a model with more.
        self.marked_labels: frozenset[str] | None = None
        # Classes that a new model has beside the bundled ones, in place of the vocabulary's.
        self.added_lexicon: Lexicon | None = None
        self._labels: set[str] = set()
        # The weights are the trainer's if there is one, else the model's, else the bundled ones.
        self._model: Model | None = None
        self._trainer: Trainer | None = None
        self._serving: tuple[Model, Pool[Recognizer]] | None = None
        self._is_trained = self._starts_afresh = self._has_met_gold = False
        self._has_left_out_spans = False
        self._retokenize: Retokenizer | None = None
        self._unchecked_pipeline = nlp and weakref.ref(nlp)
        if settings.pretrained and vocab.lang != bundled.LANGUAGE:
            raise InputError(f"`pretrained`: the bundled model is English, not {vocab.lang!r}")
        annotations.register_confidence(is_wanted=settings.confidence)

    # Labels

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted(self._labels.union(bundled.LABELS if self._is_stand_in else ())))

    @property
    def _is_stand_in(self) -> bool:
        """Whether the English model predicts, because there are no weights of the user's own."""
        return not self._is_trained and self.vocab.lang == bundled.LANGUAGE

    @property
    def label_data(self) -> list[str]:
        return sorted(self._labels)

    def add_label(self, label: str) -> int:
        """Predictions stay as they are until an update has an example of the label."""
        if label in self._labels:
            return 0
        check_labels([*self._labels, label])
        self._labels.add(label)
        self.vocab.strings.add(label)
        return 1

    # Tagging

    @property
    def current_model(self) -> Model:
        """The model that predictions come from. Setting it ends a run of updates."""
        return (self._serving or self._serve())[0]

    @current_model.setter
    def current_model(self, model: Model) -> None:
        if self._serving:
            self._labels.difference_update(self._serving[0].labels)
        self._model, self._trainer, self._serving = model, None, None
        self._is_trained, self._starts_afresh = True, False
        for label in model.labels:
            self.add_label(label)

    def _serve(self) -> tuple[Model, Pool[Recognizer]]:
        """Freezing a trainer's weights waits until they are needed, so that updates are cheap."""
        model = self._trainer.model() if self._trainer else self._model
        if model is None and not self._is_stand_in:
            raise InputError(
                f"[E109] Component {self.name!r} is not trained. Call nlp.initialize and "
                "nlp.update with examples, or run `perceptron-ner train`"
            )
        model = model or bundled.model()
        serving = self._serving = model, Pool(partial(recognizer_for, model))
        return serving

    def recognize(self, tokens: Tokens, settings: Settings) -> Entities:
        """Run the core. Any number of threads may, each with a recognizer of its own."""
        _, pool = self._serving or self._serve()
        recognizer = pool.take()
        entities = recognizer(tokens, settings)
        pool.give_back(recognizer)
        return entities

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """One prediction for each Doc. The Docs are left as they are."""
        if self._unchecked_pipeline:
            self._warn_if_overshadowed()
        settings, model, docs, predictions = self.settings, self.current_model, list(docs), []
        for run in [docs] if len(docs) == 1 else _runs(docs):
            tokens = tokens_of(run, model.features.given, presets=settings.keeps_presets)
            # A memory zone or a sourced pipeline can leave the Docs' vocabulary without our labels.
            label_ids = np.array(list(map(run[0].vocab.strings.add, model.labels)), np.uint64)
            entities = self.recognize(tokens, settings)
            predictions += annotations.predictions_of(tokens, entities, label_ids)
        return predictions

    def _warn_if_overshadowed(self) -> None:
        """Only a pipeline in use has its final order, and its components switched on or off."""
        nlp, self._unchecked_pipeline = (
            self._unchecked_pipeline and self._unchecked_pipeline(),
            None,
        )
        if nlp and self.settings.keeps_presets and self.name in nlp.pipe_names:
            for name, earlier in nlp.pipeline[: nlp.pipe_names.index(self.name)]:
                if isinstance(earlier, EntityRecognizer):
                    warnings.warn(
                        f"{name!r} runs before {self.name!r}, which keeps its entities and so adds "
                        f"next to nothing. Load the pipeline with exclude=[{name!r}], or set "
                        "overwrite=True or a spans_key",
                        stacklevel=2,
                    )

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        settings = self.settings
        for doc, prediction in zip(docs, predictions, strict=True):
            if settings.confidence:
                annotations.set_confidences(doc, prediction)
            if settings.spans_key is not None:
                annotations.set_span_group(doc, prediction, settings.spans_key)
                continue
            # As in spaCy's `ner`, the labels of presets join the component's.
            for label in annotations.set_entities(doc, prediction, overwrite=settings.overwrite):
                if self._is_trained and len(self._labels) < MAX_LABELS:
                    self._labels.add(label)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        key, examples = self.settings.spans_key, list(examples)
        if key is None:
            return super().score(examples, **options)
        # `spacy train` chooses the best model by `ents_f`, which is ours unless another sets it.
        has_ents = any(example.predicted.has_annotation("ENT_IOB") for example in examples)
        score = partial(
            Scorer.score_spans,
            getter=lambda doc, _: doc.spans.get(key, doc.ents),
            has_annotation=lambda doc: key in doc.spans or doc.has_annotation("ENT_IOB"),
            allow_overlap=True,
        )
        return score(examples, f"spans_{key}") | ({} if has_ents else score(examples, "ents"))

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
        settings = self.settings
        if isinstance(labels, Mapping):
            labels = {label for counts in labels.values() for label in counts if label}
        if labels is None:
            golds = [unaligned_gold(example, settings.spans_key) for example in get_examples()]
            labels = labels_of(golds)
            self._has_left_out_spans = warn_of_left_out_spans(golds, settings.learner)
            if settings.encoding == "io":
                warn_of_merges(golds)
        for label in sorted(labels):
            self.add_label(label)
        first = self._first_model() if self._labels else None
        self._model = self._trainer = self._serving = None
        self._is_trained, self._starts_afresh = False, not settings.pretrained
        self.marked_labels = frozenset(labels) if settings.pretrained and labels else None
        if first:
            self.current_model = first
        self._retokenize = retokenizer_for(nlp) if nlp else None

    def _first_model(self) -> Model:
        if self.settings.pretrained:
            return bundled.model()
        added = self.added_lexicon or lexicon_at_hand(self.settings, self.vocab)
        return blank_model(self.settings, self.vocab.lang or "xx", added)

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
        key, marked = self.settings.spans_key, self.marked_labels
        marked = marked if self.settings.keep_labels else None
        golds = [gold_of(example, key, marked) for example in examples if len(example)]
        if not golds:
            return losses
        trainer = self._trainer or self._new_trainer(any(gold.covered for gold in golds))
        # Whatever can be refused is refused before anything changes.
        labels = sorted(labels_of(golds).union(trainer.labels))
        check_labels(list(self._labels.union(labels)))
        check_golds(golds, trainer.features, len(labels), self.settings)
        if not self._has_met_gold:
            self._has_met_gold = True
            warn_of_nothing_to_learn(golds, bool(labels or self._labels), self.name, self.settings)
        if key is not None and not self._has_left_out_spans:
            self._has_left_out_spans = warn_of_left_out_spans(golds, self.settings.learner)
        for label in labels:
            self.add_label(label)
        self._trainer, self._is_trained = trainer, True
        try:
            losses[self.name] += trainer.learn(golds)
        finally:
            self._serving = None
        return losses

    def _new_trainer(self, is_partial: bool) -> Trainer:
        """Examples that say they mark only some labels count on a model that knows the others."""
        goes_on = self._is_stand_in and (is_partial or not self._starts_afresh)
        start = self.current_model if self._is_trained or goes_on else self._first_model()
        return trainer_for(start, self.settings, self._retokenize)

    # Saving

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        model = self.current_model.to_fields() if self._saves_model(exclude) else None
        fields = {"labels": self.label_data, "model": model, "is_trained": self._is_trained}
        return pack("model", fields)

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        super().to_disk(path, exclude=exclude)
        if self._saves_model(exclude) and bundled.is_part_of(self.current_model):
            write_file(Path(path, bundled.CREDITS.name), [bundled.CREDITS.read_bytes()])

    def _saves_model(self, exclude: Sequence[str]) -> bool:
        return MODEL_FILE not in exclude and (self._is_trained or self._is_stand_in)

    def _load(self, data: bytes, source: object, exclude: Sequence[str]) -> None:
        def build(fields: Fields) -> tuple[list[str], Model | None, bool]:
            saved = None if MODEL_FILE in exclude else fields["model"]
            labels = check_labels(list_of(str, fields["labels"]))
            return labels, saved and Model.from_fields(saved), fields["is_trained"]

        labels, self._model, is_trained = unpack("model", data, build, source)
        self._labels, self._trainer, self._serving = set(labels), None, None
        self._is_trained = self._starts_afresh = False
        self.marked_labels = None
        if self._model and is_trained:
            self.current_model = self._model

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab, self.name, self.settings, self.scorer), self.to_bytes()
