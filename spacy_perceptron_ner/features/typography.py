"""The typographic marks that a model has weights for, as written.

Training reads them as their plain forms. A model of format 1 may have learned from nothing but
„German“ quotes or Chinese commas, and would know less if they were straightened for it.
"""

import numpy as np

from ..chain.index import KeyIndex
from .plain import TYPOGRAPHIC
from .spelling import FORM, attributes_of
from .templates import block_keys, compile_templates

_MARKS = [*TYPOGRAPHIC, "’s", *"！＂％＆＇（），－．／：；？［］～"]


def typography_known_to(index: KeyIndex) -> frozenset[str]:
    keys, program = (
        np.empty((1, len(_MARKS)), np.uint32),
        compile_templates([("form[0]", [(FORM, 0)])]),
    )
    block_keys(attributes_of(_MARKS, kept=_MARKS), program, 0, len(_MARKS), keys)
    return frozenset(mark for mark, row in zip(_MARKS, index.find(keys[0]), strict=True) if row)
