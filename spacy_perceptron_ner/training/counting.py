"""Training by counting: a document counts on its first visit, and later epochs change nothing."""

from collections.abc import Sequence
from dataclasses import replace

from ..chain.tagset import tagset_of
from ..errors import InputError
from ..learners.hmm import HMMLearner
from ..learners.naive_bayes import NaiveBayes
from ..model.model import Model
from ..settings import Settings
from .gold import Gold
from .trainer import Trainer


class CountingTrainer(Trainer):
    def __init__(self, start: Model, settings: Settings) -> None:
        if start.labels:
            raise InputError(
                f"A finished {start.learner} model keeps no counts, so it cannot be trained "
                "further: initialize it and train on all the data"
            )
        self._counter = HMMLearner() if start.learner == "hmm" else NaiveBayes()
        super().__init__(start, settings, self._counter)
        self._model, self._is_stale = start, False

    def _insides(self, golds: Sequence[Gold]) -> list[Gold]:
        """Counts could not tell the inside of an entity from a text."""
        return []

    def _learn_batch(self, golds: Sequence[Gold], is_new: bool) -> float:
        if not is_new:
            return 0.0
        batch, _ = self._batches.make(golds, self.labels, self._weights, is_new=True)
        self._is_stale = True
        return self._counter.learn(self._weights, batch, seed=0)

    def model(self) -> Model:
        """The scores are log-probabilities already, so the temperature stays 1."""
        if self._is_stale:
            tagset = tagset_of(self._weights.encoding, len(self.labels))
            weights, statistics = self._counter.estimate(tagset)
            self._model = replace(self._with_weights(weights), statistics=statistics)
            self._is_stale = False
        return self._model
