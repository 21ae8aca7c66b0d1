"""Last touches to a trained model, which need the end of training or a dev set."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..chain.states import OUTSIDE, all_states, opens
from ..model.snapshot import Snapshot
from ..pipeline.ner.component import PerceptronNER
from .score import Tally

# In features, and in steps of the weights.
_LARGE_MODEL, _FAINT = 50_000, 8
# Bonuses for starting an entity, in log-odds, and what a dev set must show for one to be kept.
_BONUSES = (0.5, 1.0, 1.5, 2.0, 3.0, 4.0)
_ENOUGH_ENTITIES, _CLEAR_GAIN = 100, 1.0


def drop_faint_features(ner: PerceptronNER) -> None:
    """Half of a large model's features took part in a single update, and decide nothing."""
    model = ner.snapshot.model
    strength = np.abs(model.weights.rows).max(axis=1)
    if len(strength) > _LARGE_MODEL:
        kept = strength > min(_FAINT, np.median(strength))
        model = replace(model, weights=model.weights.keeping(kept))
    ner.snapshot = Snapshot.of(model, ner.snapshot.temperature)


def favour_recall(ner: PerceptronNER, score: Callable[[], Tally]) -> float:
    """Make entities cheaper to start, if the dev set clearly gains. Return its F1.

    A model that learned from sparse labels, or from names that repeat, is too shy on new text.
    """
    plain, tally = ner.snapshot, score()
    chosen = plain
    precision, recall, plain_f1 = tally.scores()
    best_f1 = plain_f1
    if precision > recall + _CLEAR_GAIN and tally.gold.total() >= _ENOUGH_ENTITIES:
        for bonus in _BONUSES:
            ner.snapshot = _with_bonus(plain, bonus)
            precision, recall, f1 = score().scores()
            if f1 > max(best_f1, plain_f1 + _CLEAR_GAIN):
                chosen, best_f1 = ner.snapshot, f1
            if recall > precision:
                break
    ner.snapshot = chosen
    return best_f1


def _with_bonus(snapshot: Snapshot, log_odds: float) -> Snapshot:
    model, weights = snapshot.model, snapshot.model.weights
    states = all_states(len(model.labels))
    bonus = np.float32(round(log_odds * snapshot.temperature / weights.unit))
    transitions = weights.transitions + bonus * (opens(states) & (states != OUTSIDE))
    model = replace(model, weights=weights._replace(transitions=transitions))
    return Snapshot.of(model, snapshot.temperature)
