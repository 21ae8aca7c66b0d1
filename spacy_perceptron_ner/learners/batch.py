"""What a learner learns from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Flags, Hashes, Ints
from ..chain.encoding import BEGIN, INSIDE, LAST
from ..chain.states import OUTSIDE, all_states, closes, label_of, opens, role_of
from ..kernel import kernel

# A long sentence is learned in pieces: cut between outside tokens if possible, else anywhere
# that is not inside a known entity.
_SHORT_PIECE, _LONG_PIECE = 32, 256


class Batch(NamedTuple):
    """Tokens with their features and what is known of their states.

    Token `i` has the features `keys[offsets[i] : offsets[i + 1]]` and may be in the states
    `allowed[gold[i]]`. The first rows of `allowed` are the identity, so a token that is known
    exactly has its state as `gold`. Each row of `pieces` is the start and end of one sequence;
    `gaps` marks the padding between sentences, which is in none.
    """

    keys: Hashes
    offsets: Ints
    gold: Ints
    allowed: Flags
    gaps: Flags
    pieces: Ints


def allowed_states(label_count: int, open_labels: Sequence[Sequence[int]]) -> Flags:
    """The identity, then one row for each set of labels: outside, or any role of those."""
    labels = label_of(all_states(label_count))
    partial = [np.isin(labels, [-1, *possible]) for possible in open_labels]
    return np.vstack([np.eye(len(labels), dtype=np.bool_), *partial])


@kernel
def _cut(gold: Ints, is_gap: Flags, state_count: int, pieces: Ints) -> int:
    count, start = 0, 0
    for token in range(len(gold)):
        if is_gap[token]:
            start = token + 1
            continue
        state, length = gold[token], token + 1 - start
        in_entity = OUTSIDE < state < state_count and not closes(state)
        if (
            is_gap[token + 1]
            or (length >= _SHORT_PIECE and state == OUTSIDE and gold[token + 1] == OUTSIDE)
            or (length >= _LONG_PIECE and not in_entity)
        ):
            pieces[count, 0], pieces[count, 1] = start, token + 1
            count, start = count + 1, token + 1
    return count


def cut_into_pieces(gold: Ints, is_gap: Flags, state_count: int) -> Ints:
    """The sequences between gaps. The last token must be a gap."""
    pieces = np.empty((len(gold), 2), np.int32)
    return pieces[: _cut(gold, is_gap, state_count, pieces)]


def merge_neighbours(gold: Ints, state_count: int) -> None:
    """Join adjacent entities of one label, as an encoding that cannot separate them does."""
    inside = (gold > OUTSIDE) & (gold < state_count)
    same_label = label_of(gold[:-1]) == label_of(gold[1:])
    joints = np.flatnonzero(inside[:-1] & inside[1:] & same_label & closes(gold[:-1]))
    gold[joints] += np.where(opens(gold[joints]), BEGIN, INSIDE) - role_of(gold[joints])
    after = joints + 1
    gold[after] += np.where(closes(gold[after]), LAST, INSIDE) - role_of(gold[after])
