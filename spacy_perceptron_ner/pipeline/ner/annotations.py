"""Writing predictions into Docs, and `ent._.confidence`."""

import numpy as np
from spacy.attrs import ENT_ID, ENT_IOB, ENT_KB_ID, ENT_TYPE, IDX, LENGTH
from spacy.tokens import Doc, Span

from ...chain.arrays import Floats, Longs
from ...corpus.docs import BEGIN, INSIDE, MISSING
from ...errors import InputError

ENTITY_ATTRIBUTES = [ENT_IOB, ENT_TYPE]

# Stored as spaCy stores extensions, which it knows how to carry between Docs and processes.
_HAS_CONFIDENCE = ("._.", "has_confidence", None, None)
_CONFIDENCES = "confidences"


def set_around_presets(doc: Doc, columns: Longs) -> list[str]:
    """Write the new entities and keep the preset ones. Return the labels of those."""
    is_preset = columns[:, 0] == MISSING
    columns[is_preset] = presets = doc.to_array(ENTITY_ATTRIBUTES)[is_preset]
    doc.from_array(ENTITY_ATTRIBUTES, columns)
    return [doc.vocab.strings[label] for label in np.unique(presets[:, 1]).tolist() if label]


def clear_links(doc: Doc) -> None:
    """Drop the IDs of entities that are being overwritten."""
    doc.from_array([ENT_KB_ID, ENT_ID], np.zeros((len(doc), 2), np.uint64))


def _entities(columns: Longs) -> tuple[list[int], list[int]]:
    """The first and last token of each entity."""
    iob = columns[:, 0]
    is_last = (iob & 1).astype(np.bool_)
    is_last[:-1] &= iob[1:] != INSIDE
    return (iob == BEGIN).nonzero()[0].tolist(), is_last.nonzero()[0].tolist()


def set_span_group(doc: Doc, columns: Longs, key: str) -> None:
    doc.spans[key] = [
        Span(doc, first, last + 1, label=int(columns[first, 1]))
        for first, last in zip(*_entities(columns), strict=True)
    ]


def set_confidences(doc: Doc, columns: Longs, confidences: Floats) -> None:
    """spaCy keys an extension by offsets alone, so each value is stored under its label."""
    data = doc.user_data
    data[_HAS_CONFIDENCE] = True
    firsts, lasts = _entities(columns)
    if not firsts:
        return
    characters, strings = doc.to_array([IDX, LENGTH]), doc.vocab.strings
    for start, (last_start, last_length), label, confidence in zip(
        characters[firsts, 0].tolist(),
        characters[lasts].tolist(),
        columns[firsts, 1].tolist(),
        confidences[lasts].tolist(),
        strict=True,
    ):
        key = ("._.", _CONFIDENCES, start, last_start + last_length)
        data[key] = {**data.get(key, {}), strings[label]: confidence}


def _confidence(span: Span) -> float | None:
    data = span.doc.user_data
    by_label = data.get(("._.", _CONFIDENCES, span.start_char, span.end_char))
    if by_label is None and _HAS_CONFIDENCE not in data:
        raise InputError(
            "This Doc was tagged without confidences: set `confidence = true` in the config of "
            "perceptron_ner"
        )
    return by_label and by_label.get(span.label_)


def register_confidence(*, is_wanted: bool) -> None:
    """Another library's extension of the same name is only replaced if ours is asked for."""
    if is_wanted or not Span.has_extension("confidence"):
        Span.set_extension("confidence", getter=_confidence, force=True)
