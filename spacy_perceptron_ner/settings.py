"""The component's settings, with their defaults and limits."""

import math
from dataclasses import dataclass, field
from typing import Literal, get_args

from .chain.encoding import EncodingName
from .errors import InputError, check_choice
from .features.groups import GROUPS

MAX_LABELS = 256
MAX_TOKENS = 10_000_000
# A Doc's lattice takes 32 bytes for each token and label.
MAX_TOKENS_TIMES_LABELS = 256_000_000
MAX_MARGIN = 10_000

LearnerName = Literal[
    "perceptron",
    "crf",
    "memm",
    "maxent",
    "maxent_backward",
    "maxent_independent",
    "naive_bayes",
    "hmm",
]
COUNTING_LEARNERS = ("naive_bayes", "hmm")

# The first two are slow for what they gain, and the others need annotation from upstream.
_OFF_BY_DEFAULT = ("trigrams", "class_context", "pos", "chunks")
FIXED_BY_A_MODEL = ("encoding", "features", "lexicon", "gazetteers", "learner")


def _default_groups() -> dict[str, bool]:
    return {name: name not in _OFF_BY_DEFAULT for name in GROUPS}


@dataclass(frozen=True)
class Settings:
    """See docs/component.md. A trained model keeps its encoding, features and learner."""

    # What to predict.
    overwrite: bool = False
    spans_key: str | None = None
    second_pass: bool = True
    confidence: bool = False
    min_confidence: float = 0.0
    # What to learn from.
    pretrained: bool = False
    keep_labels: bool = True
    head_start_tokens: int = 50_000  # Up to which `train` starts from the English weights.
    encoding: str = "bilou"
    features: dict[str, bool] = field(default_factory=_default_groups)
    lexicon: bool | str = True
    gazetteers: list[str] = field(default_factory=list)
    incorrect_spans_key: str | None = None
    # How to learn.
    learner: str = "perceptron"
    averaged: bool = True
    margin: float = 80.0
    dropout: float = 0.25
    min_count: int = 1
    vary_case: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        check_choice("encoding", self.encoding, get_args(EncodingName))
        check_choice("learner", self.learner, get_args(LearnerName))
        for group in self.features:
            check_choice("features", group, tuple(GROUPS))
        _check_range("min_confidence", self.min_confidence, 0, 1)
        _check_range("margin", self.margin, 0, MAX_MARGIN)
        _check_range("dropout", self.dropout, 0, 0.95)
        _check_range("min_count", self.min_count, 1, math.inf)
        _check_range("head_start_tokens", self.head_start_tokens, 0, math.inf)
        _check_range("seed", self.seed, 0, math.inf)
        for name in FIXED_BY_A_MODEL if self.pretrained else ():
            compared = "groups" if name == "features" else name
            if getattr(self, compared) != getattr(Settings(), compared):
                raise InputError(f"`pretrained`: the bundled model's {name} cannot be changed")

    @property
    def keeps_presets(self) -> bool:
        """Whether the entities that a Doc has already stay, so that new ones must avoid them."""
        return not self.overwrite and self.spans_key is None

    @property
    def groups(self) -> list[str]:
        """The feature groups that are on."""
        return [name for name, is_on in (_default_groups() | self.features).items() if is_on]


def _check_range(name: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        raise InputError(f"{name}: {value} is not between {lowest} and {highest}")
