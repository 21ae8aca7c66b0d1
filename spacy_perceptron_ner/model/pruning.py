"""Shrinking a trained model by leaving out its weakest features."""

from dataclasses import replace

import numpy as np

from ..chain.arrays import Ints
from ..errors import InputError
from .model import Model

_KEY_BYTES = 4
# Each attempt aims this far under the budget, so that few are needed.
_AIM = 0.97
_LARGE_MODEL = 50_000  # In features.
_FAINT = 8  # In steps of the weights.


def megabytes_of(model: Model) -> float:
    """What the weights take on disk. A lexicon and gazetteers come on top."""
    fields = model.to_fields()
    return sum(len(fields[name]["bytes"]) for name in ("keys", "rows", "transitions")) / 1e6


def _strengths(model: Model) -> Ints:
    rows = model.weights.rows
    return np.maximum(rows.max(axis=1), -rows.min(axis=1).astype(np.int32))


def without_faint_features(model: Model) -> Model:
    """Half of a large model's features took part in a single update, and decide nothing."""
    strength = _strengths(model)
    if len(strength) <= _LARGE_MODEL:
        return model
    is_kept = strength > min(_FAINT, np.median(strength))
    return replace(model, weights=model.weights.keeping(is_kept))


def prune(model: Model, megabytes: float) -> Model:
    """Keep as many of the strongest features as fit. A model that fits already is unchanged."""
    strength = _strengths(model)
    features = int(np.count_nonzero(strength))
    count = int(min(features, megabytes * 1e6 / _KEY_BYTES))
    if count == features and megabytes_of(model) <= megabytes:
        return model
    while count > 0:
        smaller = _strongest(model, strength, count)
        size = megabytes_of(smaller)
        if size <= megabytes:
            return smaller
        count = int(count * _AIM * megabytes / size)
    raise InputError(f"No model with these labels fits in {megabytes:g} MB")


def _strongest(model: Model, strength: Ints, count: int) -> Model:
    """Weights are rounded to a power of two, so that rounding errs less than pruning does."""
    chosen = np.argsort(-strength, kind="stable")[:count]
    weights = model.weights.keeping(np.isin(np.arange(len(strength)), chosen))
    step = 2 ** max(int(strength[chosen[-1]]).bit_length() - 2, 0)
    rows = weights.rows
    np.minimum(rows, np.iinfo(rows.dtype).max - step, out=rows)
    rows += step // 2
    rows &= -step
    return replace(model, weights=weights)
