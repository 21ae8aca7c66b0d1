"""Nested entities, from the outside in.

The words of each entity that may hold another are read again as a little document, by the same
weights and with the entity's label as one more column. So time is spent only where an inner entity
can be, and a name that was learned on its own is known inside another.
"""

from dataclasses import replace

import numpy as np

from ..chain.arrays import Ints
from ..features.tokens import SENTENCE_START, WITHIN, Tokens
from ..settings import MAX_LABELS, MAX_TOKENS, Settings
from .model import Model
from .nesting import label_codes, within_column
from .recognizer import Entities, Recognizer


def recognizer_for(model: Model) -> Recognizer:
    return NestedRecognizer(model) if model.nesting.shortest else Recognizer(model)


def insides_of(tokens: Tokens, spans: Ints, labels: list[str]) -> tuple[Tokens, Ints]:
    """Each span as a document, and where each of their tokens is in `tokens`."""
    starts, ends, numbers = spans.T
    lengths = ends - starts
    sources = np.repeat(ends - np.cumsum(lengths), lengths)
    sources = (sources + np.arange(len(sources))).astype(np.int32)
    rows = tokens.rows[sources]
    rows[:, SENTENCE_START] = 0
    given = {name: column[sources] for name, column in tokens.given.items()}
    given[WITHIN] = within_column(label_codes(labels)[numbers], lengths)
    return Tokens(rows, lengths, lambda chosen: tokens.spell(sources[chosen]), given), sources


class NestedRecognizer(Recognizer):
    """Gives only the outermost entities unless the settings have a `spans_key`."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        shortest = model.nesting.shortest
        self._shortest = np.array([shortest.get(label, MAX_TOKENS + 1) for label in model.labels])

    def __call__(self, tokens: Tokens, settings: Settings) -> Entities:
        if settings.spans_key is None:
            return super().__call__(tokens, settings)
        if not settings.min_confidence:
            return self._all_layers(tokens, settings)
        # A doubtful entity may hold a sure one.
        every = replace(settings, confidence=True, min_confidence=0)
        return self._all_layers(tokens, every).at_least(settings.min_confidence)

    def _all_layers(self, tokens: Tokens, settings: Settings) -> Entities:
        layers = [super().__call__(tokens, settings)]
        while len(layers) < self.model.nesting.depth:
            spans = layers[-1].spans
            holders = spans[spans[:, 1] - spans[:, 0] >= self._shortest[spans[:, 2]]]
            if not len(holders):
                break
            insides, sources = insides_of(tokens, holders, self.model.labels)
            inner, confidences = super().__call__(insides, settings)
            if not len(inner):
                break
            inner[:, 0], inner[:, 1] = sources[inner[:, 0]], sources[inner[:, 1] - 1] + 1
            layers.append(Entities(inner, confidences))
        return layers[0] if len(layers) == 1 else _merged(layers)


def _merged(layers: list[Entities]) -> Entities:
    """Each entity once, by its start, and before those within it."""
    spans, confidences = map(np.concatenate, zip(*layers, strict=True))
    extents = spans[:, 0].astype(np.int64) * MAX_TOKENS - spans[:, 1]
    _, firsts = np.unique(extents * MAX_LABELS + spans[:, 2], return_index=True)
    order = firsts[np.lexsort((firsts, extents[firsts]))]
    return Entities(spans[order], confidences[order] if len(confidences) else confidences)
