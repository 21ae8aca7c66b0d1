"""A trained model, and its fields in a saved file."""

import math
from dataclasses import dataclass
from typing import get_args

import numpy as np

from ..chain.arrays import enlarged
from ..chain.encoding import ENCODINGS
from ..chain.index import KeyIndex
from ..chain.states import legal_transitions, width_for
from ..chain.weights import Weights
from ..features.extractor import Features
from ..features.gazetteer import Gazetteer
from ..features.lexicon import Lexicon
from ..settings import MAX_LABELS, LearnerName
from ..storage import Fields, list_of, pack_array, require, unpack_array

_MAX_TRANSITION = 2**20


@dataclass(frozen=True)
class Model:
    labels: list[str]
    encoding: str
    features: Features
    weights: Weights
    learner: str = "perceptron"
    statistics: bytes = b""  # What the learner keeps besides the weights.

    def to_fields(self) -> Fields:
        weights = self.weights.keeping(np.asarray(self.weights.rows.any(axis=1)))
        lexicon, gazetteer = self.features.lexicon, self.features.gazetteer
        return {
            "labels": self.labels,
            "encoding": self.encoding,
            "templates": self.features.names,
            "lexicon": lexicon and lexicon.data,
            "gazetteer": gazetteer and gazetteer.to_fields(),
            "keys": pack_array(weights.index.keys[1 : weights.index.size]),
            "rows": pack_array(weights.rows),
            "transitions": pack_array(weights.transitions),
            "unit": weights.unit,
            "learner": self.learner,
            "statistics": self.statistics,
        }

    @classmethod
    def from_fields(cls, fields: Fields) -> "Model":
        """Kernels do not check bounds, so everything that they will index is checked here."""
        labels, encoding = checked_labels(fields["labels"]), fields["encoding"]
        features = Features(
            list_of(str, fields["templates"]),
            None if fields["lexicon"] is None else Lexicon(bytes(memoryview(fields["lexicon"]))),
            None if fields["gazetteer"] is None else Gazetteer.from_fields(fields["gazetteer"]),
        )
        keys, width = unpack_array(fields["keys"], np.uint32, None), width_for(len(labels))
        index = KeyIndex(keys)
        rows = unpack_array(fields["rows"], np.int16, len(keys) + 1, width)
        require(index.size == len(rows) and not rows[0].any(), "the features and rows disagree")
        transitions = unpack_array(fields["transitions"], np.float32, width + 1, width + 1)
        legal = legal_transitions(ENCODINGS[encoding], len(labels)) == 0
        require(
            (abs(transitions[legal]) < _MAX_TRANSITION).all()
            and np.isneginf(transitions[~legal]).all(),
            "the transitions do not fit the encoding",
        )
        weights = Weights(index, enlarged(rows), transitions, checked_scale(fields["unit"]))
        learner = fields["learner"]
        require(learner in get_args(LearnerName), "the learner is unknown")
        statistics = bytes(memoryview(fields["statistics"]))
        return cls(labels, encoding, features, weights, learner, statistics)


def checked_labels(labels: object) -> list[str]:
    checked = list_of(str, labels)
    require(all(label and not label.startswith("!") for label in checked), "bad labels")
    require(len(set(checked)) == len(checked) <= MAX_LABELS, "bad labels")
    return checked


def checked_scale(scale: float) -> float:
    require(abs(math.log(scale)) < 20, "a scale is out of range")
    return float(scale)
