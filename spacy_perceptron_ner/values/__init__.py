"""Temporal and numerical expressions in English text, and their values.

`words` splits the text, `grammar` matches the rules in `patterns`, and `guards` drops the matches
that their neighbours contradict. What a rule builds (`amounts`, `dates`, `times`, `durations`)
does not depend on the reference date until `finder` asks it for its value.
"""

from .context import read_reference
from .entities import LABELS, TEMPORAL_LABELS, entity_values
from .finder import Expression, find_values

__all__ = [
    "LABELS",
    "TEMPORAL_LABELS",
    "Expression",
    "entity_values",
    "find_values",
    "read_reference",
]
