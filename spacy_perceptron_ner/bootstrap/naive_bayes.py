"""Naive Bayes, trained by expectation maximisation.

A name mostly has one label, so each mention also hears from the contexts of all the others.
"""

import numpy as np

from .decision_list import label_by_turns
from .matrix import Reals
from .task import NO_LABEL, Outcome, Task, evened, rounds
from .views import CLASS_KINDS

# Further rounds fit the text better and the labels worse.
_ROUNDS = 6
# What one of co-training's labels counts for at the start, against a seed's.
_GUESS_WEIGHT = 0.005
_SMOOTHING = 0.03
# Features overlap, so their evidence counts for less than naive Bayes supposes.
_TEMPERATURE = 5.0
_CONTEXT_WEIGHT, _POOLED_WEIGHT = 0.5, 2.0
_HEAD_WEIGHT = 2.0
# Shared among the classes of a word. Against a background, little else sets a word apart.
_CLASSES_WEIGHT, _CLASSES_WEIGHT_IN_BACKGROUND = 3.5, 6.0
_MIN_PROBABILITY = 0.6


def expect_and_maximise(task: Task) -> Outcome:
    scales = _feature_weights(task)[:, None]
    kinds = task.examples.kinds()
    # A seed name counts once, however often it occurs.
    weights = np.where(task.is_seed, 1 / task.mentions, task.weights)[:, None]

    def maximise(beliefs: Reals) -> Reals:
        # Evened kind by kind, or a label's seeds would claim all names of their length.
        counts = task.matrix.totals(beliefs * weights)
        return scales * np.log(evened(counts, kinds.times(kinds.totals(counts))) + _SMOOTHING)

    beliefs = _first_beliefs(task)
    for _ in rounds(range(_ROUNDS)):
        scores = _scores(task, maximise(beliefs))
        if task.background:  # It is far more frequent than the rest, which evened counts hide.
            scores += np.log((beliefs * weights).sum(0) + _SMOOTHING)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        beliefs = odds / odds.sum(1, keepdims=True)
        settled = task.with_teams(beliefs)
        beliefs = np.where(settled[:, None] == NO_LABEL, beliefs, task.one_hot(settled))
    evidence = maximise(beliefs)
    labels = np.where(beliefs.max(1) > _MIN_PROBABILITY, beliefs.argmax(1), NO_LABEL)
    return Outcome(labels, lambda matrix: matrix.times(evidence)[:, : len(task.wanted)].argmax(1))


def _first_beliefs(task: Task) -> Reals:
    """From a few seeds, naive Bayes jumps to conclusions, so cautious co-training goes first.

    Its labels weigh so little that they only decide what the seeds leave open.
    """
    if task.background:
        return task.one_hot(task.with_seeds(task.label_count - 1))
    _, labels = label_by_turns(task.without_others(), task.weights)
    trust = np.where(task.is_seed, 1, _GUESS_WEIGHT * ~task.tables.is_row)
    return task.one_hot(task.with_seeds(labels)) * trust[:, None]


def _feature_weights(task: Task) -> Reals:
    weights = np.where(task.is_context, _CONTEXT_WEIGHT, 1.0)
    weights[task.examples.has_kind(["head"])] = _HEAD_WEIGHT
    is_class = task.examples.has_kind(CLASS_KINDS)
    columns = {task.examples.features[i][1].partition(":")[0] for i in np.flatnonzero(is_class)}
    share = _CLASSES_WEIGHT_IN_BACKGROUND if task.background else _CLASSES_WEIGHT
    weights[is_class] = share / max(len(columns), 1)
    return weights


def _scores(task: Task, evidence: Reals) -> Reals:
    # A feature that only one name has would just repeat the last round's guess for it.
    evidence = evidence * task.is_shared[:, None]
    by_context = task.pooled(task.matrix.times(evidence * task.is_context[:, None]))
    pooled = _POOLED_WEIGHT * by_context / np.sqrt(task.mentions)[:, None]
    return (task.matrix.times(evidence) + pooled) / _TEMPERATURE
