"""Writing predictions into Docs, and `ent._.confidence`."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import ENT_ID, ENT_IOB, ENT_KB_ID, ENT_TYPE, IDX, LENGTH
from spacy.tokens import Doc, Span

from ...chain.arrays import Ints, Longs
from ...corpus.docs import IOB_MISSING, IOB_OUTSIDE
from ...errors import InputError
from ...features.tokens import Tokens, is_preset
from ...kernel import kernel
from ...model.docs import mark_entities
from ...model.recognizer import Entities
from ...private_names import extension_key

_ENTITY_ATTRIBUTES = [ENT_IOB, ENT_TYPE]
_CONFIDENCE, _BY_LABEL = "confidence", "confidences"
# Marks a Doc as tagged with confidences, so that `to_json` accepts one without entities too.
_HAS_CONFIDENCE = extension_key(_CONFIDENCE)


@dataclass
class Run:
    """What was found in some Docs that were tagged together."""

    entities: Entities
    label_ids: Longs
    columns: Longs  # [token, (ENT_IOB, ENT_TYPE)]; ENT_IOB is missing where a preset must stay.
    has_presets: bool

    @cached_property
    def listed(self) -> list[tuple[int, int, int]]:
        """Each entity's start, end and label ID. Short Docs take a list's part faster."""
        starts, ends, labels = self.entities.spans.T
        return list(
            zip(starts.tolist(), ends.tolist(), self.label_ids[labels].tolist(), strict=True)
        )


class Prediction(NamedTuple):
    """One Doc's part of a run: the tokens from `start` to `end`."""

    run: Run
    start: int
    end: int

    def entities(self) -> tuple[Ints, list[float]]:
        spans, confidences = self.run.entities
        own = slice(*spans[:, 0].searchsorted((self.start, self.end)))
        return spans[own] - np.array([self.start, self.start, 0]), confidences[own].tolist()


@kernel
def _fill_columns(rows: Longs, spans: Ints, label_ids: Longs, columns: Longs) -> bool:
    has_presets = False
    for token in range(len(rows)):
        has_presets |= is_preset(rows, token)
        columns[0, token] = IOB_MISSING if is_preset(rows, token) else IOB_OUTSIDE
    mark_entities(spans, label_ids, columns[0], columns[1])
    return has_presets


def predictions_of(tokens: Tokens, entities: Entities, label_ids: Longs) -> list[Prediction]:
    columns = np.zeros((2, len(tokens.rows)), np.uint64)
    has_presets = _fill_columns(tokens.rows, entities.spans, label_ids, columns)
    run = Run(entities, label_ids, columns.T, has_presets)
    bounds = accumulate(tokens.lengths.tolist(), initial=0)
    return [Prediction(run, start, end) for start, end in pairwise(bounds)]


def set_entities(doc: Doc, prediction: Prediction, *, overwrite: bool) -> Sequence[str]:
    """Write the new entities and keep the preset ones. Return the labels of those."""
    run, start, end = prediction
    columns, kept = run.columns[start:end], []
    if overwrite:  # The IDs belong to the entities that go.
        doc.from_array([ENT_KB_ID, ENT_ID], np.zeros_like(columns))
    if run.has_presets:
        is_kept = columns[:, 0] == IOB_MISSING
        columns[is_kept] = presets = doc.to_array(_ENTITY_ATTRIBUTES)[is_kept]
        kept = [doc.vocab.strings[label] for label in np.unique(presets[:, 1]).tolist() if label]
    doc.from_array(_ENTITY_ATTRIBUTES, columns)
    return kept


def set_span_group(doc: Doc, prediction: Prediction, key: str) -> None:
    listed, first = prediction.run.listed, prediction.start
    own = listed[bisect_left(listed, (first,)) : bisect_left(listed, (prediction.end,))]
    doc.spans[key] = [Span(doc, start - first, end - first, label) for start, end, label in own]


def set_confidences(doc: Doc, prediction: Prediction) -> None:
    """spaCy keys an extension by offsets alone, so each value is also stored under its label."""
    data, (spans, confidences) = doc.user_data, prediction.entities()
    data.setdefault(_HAS_CONFIDENCE, None)
    if not confidences:
        return
    characters, strings = doc.to_array([IDX, LENGTH]), doc.vocab.strings
    for start, end, label, confidence in zip(
        characters[spans[:, 0], 0].tolist(),
        characters[spans[:, 1] - 1].sum(axis=1).tolist(),
        prediction.run.label_ids[spans[:, 2]].tolist(),
        confidences,
        strict=True,
    ):
        data[extension_key(_CONFIDENCE, start, end)] = confidence
        key = extension_key(_BY_LABEL, start, end)
        data[key] = {**data.get(key, {}), strings[label]: confidence}


def _confidence(span: Span) -> float | None:
    data, offsets = span.doc.user_data, (span.start_char, span.end_char)
    if by_label := data.get(extension_key(_BY_LABEL, *offsets)):
        return by_label.get(span.label_)
    confidence = data.get(extension_key(_CONFIDENCE, *offsets))  # All that JSON carries.
    if confidence is None and _HAS_CONFIDENCE not in data:
        raise InputError(
            "This Doc was tagged without confidences: set `confidence = true` in the config of "
            "perceptron_ner"
        )
    return confidence


def register_confidence(*, is_wanted: bool) -> None:
    """Another library's extension of the same name is only replaced if ours is asked for."""
    if is_wanted or not Span.has_extension(_CONFIDENCE):
        Span.set_extension(_CONFIDENCE, getter=_confidence, force=True)
