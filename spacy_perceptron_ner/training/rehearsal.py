"""Keeping old labels while learning new ones from documents that mark only the new."""

import numpy as np

from ..corpus.docs import OUTSIDE
from ..features.layout import ENTITY_IOB
from ..model.recognizer import Tagger
from .gold import LABEL, Gold


def with_old_labels(gold: Gold, earlier: Tagger) -> Gold:
    """Let the model that training began with fill in the labels that a document leaves out."""
    if gold.covered is None:
        return gold
    missing = set(earlier.model.labels) - gold.covered
    tokens = gold.tokens.copy()
    # The document's own entities are presets to the earlier model.
    columns = earlier.tag([gold.doc()], np.ascontiguousarray(tokens[:, :LABEL])).columns
    label_ids = np.array([gold.doc().vocab.strings[label] for label in missing], np.uint64)
    is_filled = np.isin(columns[:, 1], label_ids) & (tokens[:, ENTITY_IOB] == OUTSIDE)
    tokens[is_filled, ENTITY_IOB:] = columns[is_filled]
    return gold._replace(tokens=tokens, covered=gold.covered | missing)
