"""Keeping old labels while learning new ones from documents that mark only the new."""

import numpy as np

from ..corpus.docs import IOB_OUTSIDE
from ..features.tokens import ENTITY_IOB
from ..model.docs import mark_entities
from ..model.recognizer import Recognizer
from ..settings import Settings
from .gold import LABEL, Gold, tokens_of_golds

_PLAIN = Settings()


def with_old_labels(gold: Gold, earlier: Recognizer) -> Gold:
    """Let the model that training began with fill in the labels that a document leaves out."""
    labels = earlier.model.labels
    if gold.covered is None or gold.covered.issuperset(labels):
        return gold
    if gold.outer and not earlier.model.nesting.may_hold(gold.outer.label, len(gold.rows)):
        return gold._replace(covered=None)
    # The document's own entities are presets to the earlier model.
    spans = earlier(tokens_of_golds([gold], earlier.model.features.given), _PLAIN).spans
    is_missing = np.array([label not in gold.covered for label in labels])
    label_ids = np.array(list(map(gold.doc().vocab.strings.__getitem__, labels)), np.uint64)
    iob, types = gold.rows[:, [ENTITY_IOB, LABEL]].T.copy()
    mark_entities(spans[is_missing[spans[:, 2]]], label_ids, iob, types)
    rows, is_outside = gold.rows.copy(), gold.rows[:, ENTITY_IOB] == IOB_OUTSIDE
    rows[is_outside, ENTITY_IOB], rows[is_outside, LABEL] = iob[is_outside], types[is_outside]
    return gold._replace(rows=rows, covered=None)
