"""The English grammar. `grammar.py`, one folder up, explains the notation.

Each module has `ANCHORS`, the terms of which an expression needs at least one unless it has
digits, and `RULES`. Text with no anchor and no digit is never parsed.
"""

from . import dates, durations, holidays, money, numbers, times, units

_MODULES = (numbers, money, units, durations, dates, holidays, times)

ANCHORS = [terms for module in _MODULES for terms in getattr(module, "ANCHORS", ())]
RULES = [*ANCHORS, *(rule for module in _MODULES for rule in module.RULES)]
