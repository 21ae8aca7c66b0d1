"""The states of the lattice, and how an encoding ties them into tags.

State 0 is outside any entity. Each label has one state for each role, so every encoding decodes
on the same lattice: states that share a tag simply share their weights. Only differences between
scores matter, so weights are stored relative to the outside state, which needs no column. Four
labels then fill one vector exactly; spare states that pad a vector can never be entered.
"""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from ..kernel import kernel
from .arrays import Flags, Floats, Integer, Ints
from .encoding import BEGIN, LAST, ROLES, UNIT, Encoding
from .simd import LANES

OUTSIDE = 0
FORBIDDEN = np.float32(-np.inf)


# These work on arrays of states in Python, and on single states in kernels.


@register_jitable
def state_of(label: Integer, role: Integer) -> Integer:
    return 1 + 4 * label + role


@register_jitable
def label_of(state: Integer) -> Integer:
    """-1 for the outside state."""
    return (state - 1) >> 2


@register_jitable
def role_of(state: Integer) -> Integer:
    """The outside state has the role of a unit: nothing runs into it, or on from it."""
    return (state - 1) & 3


@register_jitable
def opens(state: Integer) -> Any:
    """Whether a state starts an entity or is outside."""
    return (role_of(state) == BEGIN) | (role_of(state) == UNIT)


@register_jitable
def closes(state: Integer) -> Any:
    """Whether a state ends an entity or is outside."""
    return (role_of(state) == LAST) | (role_of(state) == UNIT)


def width_for(label_count: int) -> int:
    """How many columns a row of weights has."""
    return max(1, -(-label_count * len(ROLES) // LANES)) * LANES


def all_states(label_count: int) -> Ints:
    return np.arange(1 + width_for(label_count), dtype=np.int32)


def kinship(encoding: Encoding, label_count: int) -> tuple[Flags, Flags]:
    """For each pair of states, whether their tags have the same label, and the same prefix."""
    states = all_states(label_count)
    labels, prefixes = label_of(states), np.array(list(encoding.prefixes))[role_of(states)]
    prefixes[OUTSIDE] = "O"
    return labels[:, None] == labels, prefixes[:, None] == prefixes


def same_tag(encoding: Encoding, label_count: int) -> Flags:
    """For each pair of states, whether the encoding writes them alike."""
    same_label, same_prefix = kinship(encoding, label_count)
    return same_label & same_prefix


def legal_transitions(encoding: Encoding, label_count: int) -> Floats:
    """0 where the column's state may follow the row's, and FORBIDDEN elsewhere."""
    states = all_states(label_count)
    labels, closed, opening = label_of(states), closes(states)[:, None], opens(states)
    same_label = (labels[:, None] == labels) & (labels >= 0)
    starts_anew = closed & opening & (encoding.separates_neighbours | ~same_label)
    continues = ~closed & ~opening & same_label
    used = labels < label_count
    return np.where((starts_anew | continues) & used & used[:, None], np.float32(0), FORBIDDEN)


@kernel
def list_spans(path: Ints, spans: Ints) -> int:
    """List a path's entities as rows of start, end and label; return their number."""
    count = start = 0
    for place in range(len(path)):
        start = place if opens(path[place]) else start
        if path[place] != OUTSIDE and closes(path[place]):
            spans[count, 0], spans[count, 1] = start, place + 1
            spans[count, 2] = label_of(path[place])
            count += 1
    return count


def spans_of(path: Ints) -> Ints:
    spans = np.empty((len(path), 3), np.int32)
    return spans[: list_spans(path, spans)]
