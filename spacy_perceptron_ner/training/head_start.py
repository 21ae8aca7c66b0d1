"""Starting a model of an English corpus from what the bundled model knows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from spacy.strings import get_string_id

from ..chain.arrays import Floats, enlarged
from ..chain.encoding import ENCODINGS, ROLES
from ..chain.states import OUTSIDE, legal_transitions
from ..chain.weights import Weights
from ..corpus.docs import IOB_MISSING
from ..features.tokens import ENTITY_IOB
from ..model import bundled
from ..model.docs import tokens_of
from ..model.model import Model
from ..model.recognizer import Recognizer
from ..settings import Settings
from .gold import ANNOTATED_LABELS, LABEL, Gold, labels_of

# The English weights presume the defaults of these settings.
_PRESUMED = ("learner", "encoding", "margin", "min_count")
# Every label takes a copy of the English features' weights, about a megabyte.
_MOST_LABELS = 40
# The English model must find this share of some label's tokens to have anything to give.
_LEAST_OVERLAP = 0.1
# Weaker weights give way sooner where the corpus has other conventions.
_STRENGTH = 0.75


def head_start(blank: Model, settings: Settings, golds: Sequence[Gold]) -> Model | None:
    """`blank` with the English weights under the golds' labels, or None if they do not suit it.

    Each label starts as a blend of the English labels that its tokens are given, and as strong as
    their share of those tokens. One that the English model has no notion of starts near zero.
    """
    if blank.labels or sum(len(gold.rows) for gold in golds) > settings.head_start_tokens:
        return None
    labels = sorted(labels_of(golds))
    is_usual = all(getattr(settings, name) == getattr(Settings, name) for name in _PRESUMED)
    is_partial = any(ANNOTATED_LABELS in gold.example.reference.user_data for gold in golds)
    if not is_usual or is_partial or len(labels) > _MOST_LABELS:
        return None
    english = bundled.model()
    if not _reads_alike(blank, english):
        return None
    counts = _overlap(english, golds, labels)
    both, sizes = counts[:-1, :-1], counts.sum(axis=0)[:-1]
    found = both.sum(axis=0) / np.maximum(sizes, 1)
    if found.max() < _LEAST_OVERLAP:
        return None
    # An English label that mostly means something else counts for less.
    affinity = both**2 / (counts.sum(axis=1, keepdims=True)[:-1] + 1)
    shares = found * affinity / np.maximum(affinity.sum(axis=0), 1e-9)
    temperature = _STRENGTH * float(found.mean()) * english.temperature
    weights = _blended(english, shares)
    return replace(blank, labels=labels, weights=weights, temperature=temperature)


def _reads_alike(blank: Model, english: Model) -> bool:
    ours, theirs = blank.features, english.features
    has_classes = ours.lexicon and theirs.lexicon and ours.lexicon.holds(theirs.lexicon.data)
    return bool(has_classes) and set(ours.names).issuperset(theirs.names)


def _overlap(english: Model, golds: Sequence[Gold], labels: list[str]) -> Floats:
    """Known tokens, counted by [English label, gold label]. The last of each is for none."""
    counts, recognizer = np.zeros((len(english.labels) + 1, len(labels) + 1)), Recognizer(english)
    numbers = {0: -1} | {get_string_id(label): number for number, label in enumerate(labels)}
    settings = Settings()
    for gold in golds:
        found = np.full(len(gold.rows), -1)
        tokens = tokens_of([gold.example.reference], presets=False)
        for start, end, label in recognizer(tokens, settings).spans:
            found[start:end] = label
        marked = np.array([numbers[label] for label in gold.rows[:, LABEL].tolist()], int)
        np.add.at(counts, (found, marked), gold.rows[:, ENTITY_IOB] != IOB_MISSING)
    return counts.astype(np.float32)


def _blended(english: Model, shares: Floats) -> Weights:
    """The weights of new labels, from the share that each has of each English label."""
    weights, legal = (
        english.weights,
        legal_transitions(ENCODINGS[english.encoding], shares.shape[1]),
    )
    by_role = np.kron(shares, np.eye(len(ROLES)))
    blend = np.zeros((len(weights.transitions), len(legal)), np.float32)  # [English state, new]
    blend[OUTSIDE, OUTSIDE], blend[1 : 1 + len(by_role), 1 : 1 + by_role.shape[1]] = 1, by_role
    rows = np.rint(weights.rows @ (_STRENGTH * blend[1:, 1:])).astype(np.int16)
    is_legal = np.isfinite(weights.transitions)
    total = blend.T @ np.where(is_legal, weights.transitions, 0) @ blend
    transitions = legal + _STRENGTH * total / np.maximum(blend.T @ is_legal @ blend, 1e-9)
    return weights._replace(rows=enlarged(rows), transitions=transitions.astype(np.float32))
