"""The states of the lattice, and how an encoding ties them into tags.

State 0 is outside any entity. Each label has one state for each role, so every encoding decodes
on the same lattice: states that share a tag simply share their weights. Only differences between
scores matter, so weights are stored relative to the outside state, which needs no column. Four
labels then fill one vector exactly; spare states that pad a vector can never be entered.
"""

import numpy as np

from .arrays import Flags, Floats, Integer, Ints
from .encoding import CLOSING_ROLES, OPENING_ROLES, ROLES, Encoding
from .simd import LANES

OUTSIDE = 0
FORBIDDEN = np.float32(-np.inf)


def state_of(label: Integer, role: Integer) -> Integer:
    return 1 + len(ROLES) * label + role


def labels_of(states: Ints) -> Ints:
    """The label of each state; -1 for outside."""
    return (states - 1) // len(ROLES)


def roles_of(states: Ints) -> Ints:
    return (states - 1) % len(ROLES)


def opens(states: Ints) -> Flags:
    """Whether each state starts an entity or is outside."""
    return np.isin(roles_of(states), OPENING_ROLES)


def closes(states: Ints) -> Flags:
    """Whether each state ends an entity or is outside."""
    return np.isin(roles_of(states), CLOSING_ROLES)


def width_for(label_count: int) -> int:
    """How many columns a row of weights has."""
    return max(1, -(-label_count * len(ROLES) // LANES)) * LANES


def all_states(label_count: int) -> Ints:
    return np.arange(1 + width_for(label_count), dtype=np.int32)


def kinship(encoding: Encoding, label_count: int) -> tuple[Flags, Flags]:
    """For each pair of states, whether their tags have the same label, and the same prefix."""
    states = all_states(label_count)
    labels, prefixes = labels_of(states), np.array(list(encoding.prefixes))[roles_of(states)]
    prefixes[OUTSIDE] = "O"
    return labels[:, None] == labels, prefixes[:, None] == prefixes


def same_tag(encoding: Encoding, label_count: int) -> Flags:
    """For each pair of states, whether the encoding writes them alike."""
    same_label, same_prefix = kinship(encoding, label_count)
    return same_label & same_prefix


def legal_transitions(encoding: Encoding, label_count: int) -> Floats:
    """0 where the column's state may follow the row's, and FORBIDDEN elsewhere."""
    states = all_states(label_count)
    labels, closed, opening = labels_of(states), closes(states)[:, None], opens(states)
    same_label = (labels[:, None] == labels) & (labels >= 0)
    starts_anew = closed & opening & (encoding.separates_neighbours | ~same_label)
    continues = ~closed & ~opening & same_label
    used = labels < label_count
    return np.where((starts_anew | continues) & used & used[:, None], np.float32(0), FORBIDDEN)


def spans_of(path: Ints) -> Ints:
    """A path's entities, as rows of start, end and label."""
    inside = np.flatnonzero(path)
    starts, lasts = inside[opens(path[inside])], inside[closes(path[inside])]
    return np.column_stack([starts, lasts + 1, labels_of(path[starts])]).astype(np.int32)
