"""A trained model: what can be derived from it, and its fields in a saved file."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np
from spacy.errors import Errors

from ..chain.arrays import enlarged
from ..chain.encoding import ENCODINGS
from ..chain.index import KeyIndex
from ..chain.posterior import Posterior
from ..chain.states import all_states, label_of, legal_transitions, opens, width_for
from ..chain.weights import Weights
from ..errors import InputError
from ..features.extractor import Features
from ..features.gazetteer import Gazetteer
from ..features.lexicon import Lexicon
from ..features.roles import BREAKS, MARKUP
from ..features.typography import typography_known_to
from ..settings import MAX_LABELS, LearnerName
from ..storage import Fields, list_of, pack_array, require, unpack_array
from .nesting import FLAT, Nesting

_MAX_TRANSITION = 2**20


@dataclass(frozen=True)
class Model:
    """It never changes, so threads and pipelines may share it."""

    labels: list[str]
    encoding: str
    features: Features
    weights: Weights
    learner: str = "perceptron"
    statistics: bytes = b""  # What the learner keeps besides the weights.
    temperature: float = 1.0  # A path's probability goes with exp(score / temperature).
    nesting: Nesting = FLAT

    def posterior(self) -> Posterior:
        return Posterior(self.weights.transitions, self.temperature / self.weights.unit)

    def with_bias(self, log_odds: float, labels: Collection[str]) -> "Model":
        """A model that is this much readier to start an entity with one of the labels."""
        states, weights = all_states(len(self.labels)), self.weights
        is_start = opens(states) & np.isin(label_of(states), self._numbers_of(labels))
        bonus = np.float32(round(log_odds * self.temperature / weights.unit))
        biased = weights._replace(transitions=weights.transitions + bonus * is_start)
        return replace(self, weights=biased)

    def with_only(self, labels: Collection[str]) -> "Model":
        """A model without its other labels."""
        numbers, weights = self._numbers_of(labels), self.weights
        states = np.flatnonzero(np.isin(label_of(all_states(len(self.labels))), [-1, *numbers]))
        transitions = legal_transitions(ENCODINGS[self.encoding], len(numbers))
        transitions[: len(states), : len(states)] = weights.transitions[np.ix_(states, states)]
        rows = enlarged(weights.rows[:, states[1:] - 1], len(weights.rows), len(transitions) - 1)
        narrowed = weights._replace(rows=rows, transitions=transitions)
        return replace(self, labels=[self.labels[number] for number in numbers], weights=narrowed)

    def _numbers_of(self, labels: Collection[str]) -> list[int]:
        return [number for number, label in enumerate(self.labels) if label in labels]

    def to_fields(self) -> Fields:
        weights = self.weights.keeping(np.asarray(self.weights.rows.any(axis=1)))
        lexicon, gazetteer = self.features.lexicon, self.features.gazetteer
        return {
            "labels": self.labels,
            "encoding": self.encoding,
            "templates": self.features.names,
            "lexicon": lexicon and lexicon.data,
            "gazetteer": gazetteer and gazetteer.to_fields(),
            "literal": self.features.literal,
            "keys": pack_array(weights.index.keys[1 : weights.index.size]),
            "rows": pack_array(weights.rows),
            "transitions": pack_array(weights.transitions),
            "unit": weights.unit,
            "learner": self.learner,
            "statistics": self.statistics,
            "temperature": self.temperature,
            "nesting": self.nesting.to_fields(),
        }

    @classmethod
    def from_fields(cls, fields: Fields) -> "Model":
        """Kernels do not check bounds, so everything that they will index is checked here."""
        labels, encoding = check_labels(list_of(str, fields["labels"])), fields["encoding"]
        keys, width = unpack_array(fields["keys"], np.uint32, None), width_for(len(labels))
        index, literal = KeyIndex(keys), list_of(str, fields["literal"])
        require({*literal} <= {*MARKUP, *BREAKS}, "a role of the layout is unknown")
        features = Features(
            list_of(str, fields["templates"]),
            None if fields["lexicon"] is None else Lexicon(bytes(memoryview(fields["lexicon"]))),
            None if fields["gazetteer"] is None else Gazetteer.from_fields(fields["gazetteer"]),
            literal,
            typography_known_to(index),
        )
        rows = unpack_array(fields["rows"], np.int16, len(keys) + 1, width)
        require(index.size == len(rows) and not rows[0].any(), "the features and rows disagree")
        transitions = unpack_array(fields["transitions"], np.float32, width + 1, width + 1)
        legal = legal_transitions(ENCODINGS[encoding], len(labels)) == 0
        require(
            (abs(transitions[legal]) < _MAX_TRANSITION).all()
            and np.isneginf(transitions[~legal]).all(),
            "the transitions do not fit the encoding",
        )
        weights = Weights(index, enlarged(rows), transitions, _checked_scale(fields["unit"]))
        learner = fields["learner"]
        require(learner in get_args(LearnerName), "the learner is unknown")
        statistics = bytes(memoryview(fields["statistics"]))
        temperature = _checked_scale(fields["temperature"])
        nesting = Nesting.from_fields(fields["nesting"])
        return cls(labels, encoding, features, weights, learner, statistics, temperature, nesting)


def check_labels(labels: list[str]) -> list[str]:
    for label in labels:
        if not isinstance(label, str) or not label:
            raise ValueError(Errors.E187)
        if label.startswith("!"):
            raise ValueError(Errors.E869.format(label=label))
    if len(labels) > MAX_LABELS:
        raise InputError(f"{len(labels)} labels are past the limit of {MAX_LABELS}")
    require(len(set(labels)) == len(labels), "a label is listed twice")
    return labels


def _checked_scale(scale: float) -> float:
    require(abs(math.log(scale)) < 20, "a scale is out of range")
    return float(scale)
