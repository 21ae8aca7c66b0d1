"""A model at one moment, with what is derived from it on first use."""

from collections.abc import Callable
from functools import cached_property

from ..chain.posterior import Posterior
from ..storage import Fields
from .model import Model, checked_scale
from .recognizer import Tagger


class Snapshot:
    """Making one is free, so every update can make one. Tagging or saving pays for the rest."""

    def __init__(self, model: Callable[[], Model], temperature: Callable[[], float]) -> None:
        self._model, self._temperature = model, temperature

    @classmethod
    def of(cls, model: Model, temperature: float) -> "Snapshot":
        return cls(lambda: model, lambda: temperature)

    @cached_property
    def model(self) -> Model:
        return self._model()

    @cached_property
    def temperature(self) -> float:
        return self._temperature()

    def settled(self) -> "Snapshot":
        """A snapshot that no longer follows a trainer."""
        return Snapshot.of(self.model, self.temperature)

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.model)

    @cached_property
    def posterior(self) -> Posterior:
        weights = self.model.weights
        return Posterior(weights.transitions, self.temperature / weights.unit)

    def to_fields(self) -> Fields:
        return {**self.model.to_fields(), "temperature": self.temperature}

    @classmethod
    def from_fields(cls, fields: Fields) -> "Snapshot":
        return cls.of(Model.from_fields(fields), checked_scale(fields["temperature"]))
