"""Temporal and numerical expressions in English text, and their values.

`words` splits the text, `grammar` matches the rules in `patterns`, and `guards` drops the matches
that their neighbours contradict. What a rule builds (`amounts`, `dates`, `times`, `durations`)
does not depend on the reference date until `finder` asks it for its value.
"""

from .finder import Expression, find_values

__all__ = ["Expression", "find_values"]
