"""The best path through a lattice.

A lattice is `scores[token, state]` and `transitions[from, to]`, with the outside state before the
first token and after the last. Constraints are FORBIDDEN scores: a token's allowed tags are its
finite ones, and a forced boundary is a token that may not continue an entity.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..kernel import inline_kernel, kernel
from .arrays import Floats, Integer, Ints, as_int
from .encoding import BEGIN, INSIDE, LAST, ROLES, UNIT
from .simd import LANES, lanes_above, largest, load, lowest_lane, maximum, splat, spread, store
from .states import FORBIDDEN, OUTSIDE, label_of, opens, state_of, width_for

# Rows of a guide: what the recurrence needs of the transitions, laid out as vectors.
FROM_BEGIN, FROM_INSIDE, _HEAD_START, _OPENING = range(4)


class SpanPenalty(NamedTuple):
    """A score added to the paths that hold exactly this entity."""

    start: int
    end: int
    label: int
    score: float


def guide_for(transitions: Floats) -> Floats:
    guide = np.empty((4, len(transitions)), np.float32)
    refresh_guide(transitions, guide)
    return guide


@kernel
def refresh_guide(transitions: Floats, guide: Floats) -> None:
    for first in range(1, len(transitions), 4):
        for state in range(first, first + 4):
            guide[FROM_BEGIN, state] = transitions[first + BEGIN, state]
            guide[FROM_INSIDE, state] = transitions[first + INSIDE, state]
            guide[_HEAD_START, state] = FORBIDDEN
        # The most that any next state gains by following this one instead of the outside state.
        for state in range(first + LAST, first + UNIT + 1):
            gain = splat(transitions[state, OUTSIDE] - transitions[OUTSIDE, OUTSIDE])
            for lane in range(1, len(transitions), LANES):
                difference = load(transitions, state, lane) - load(transitions, OUTSIDE, lane)
                gain = maximum(difference, gain)
            guide[_HEAD_START, state] = largest(gain)


@inline_kernel
def _advance(scores: Floats, token: int, transitions: Floats, guide: Floats, best: Floats) -> int:
    """Fill `best[token]`, the best prefix of each state; return the outside state's predecessor."""
    last = token - 1
    # Scores are kept relative to the outside state, so that they stay exact in a long document.
    base = best[last, OUTSIDE] if best[last, OUTSIDE] > FORBIDDEN else np.float32(0)
    outside, contenders = best[last, OUTSIDE] - base, 0
    to_outside, predecessor = outside + transitions[OUTSIDE, OUTSIDE], OUTSIDE
    for lane in range(1, len(transitions), LANES):
        before = load(best, last, lane) - splat(base)
        contenders |= lanes_above(before + load(guide, _HEAD_START, lane), outside)
        from_begin = spread(before, BEGIN) + load(guide, FROM_BEGIN, lane)
        from_inside = spread(before, INSIDE) + load(guide, FROM_INSIDE, lane)
        from_outside = splat(outside) + load(transitions, OUTSIDE, lane)
        store(guide, _OPENING, lane, maximum(maximum(from_begin, from_inside), from_outside))
    # Mostly, an entity that ends here is too far behind to win any next state.
    for first in range(1, len(transitions) if contenders else 0, LANES):
        before = load(best, last, first) - splat(base)
        contenders = lanes_above(before + load(guide, _HEAD_START, first), outside)
        while contenders:
            state, contenders = first + lowest_lane(contenders), contenders & (contenders - 1)
            closed = best[last, np.uint64(state)] - base
            leaving = closed + transitions[np.uint64(state), OUTSIDE]
            predecessor = state if leaving > to_outside else predecessor
            to_outside = leaving if leaving > to_outside else to_outside
            for lane in range(1, len(transitions), LANES):
                after = splat(closed) + load(transitions, state, lane)
                store(guide, _OPENING, lane, maximum(after, load(guide, _OPENING, lane)))
    best[token, OUTSIDE] = scores[token, OUTSIDE] + to_outside
    for lane in range(1, len(transitions), LANES):
        store(best, token, lane, load(scores, token, lane) + load(guide, _OPENING, lane))
    return predecessor


@kernel
def _best_before(
    best: Floats, token: int, transitions: Floats, guide: Floats, following: Integer
) -> int:
    if not opens(following):
        begin, inside = state_of(label_of(following), BEGIN), state_of(label_of(following), INSIDE)
        from_begin = best[token, begin] + transitions[begin, following]
        from_inside = best[token, inside] + transitions[inside, following]
        return inside if from_inside > from_begin else begin
    outside = best[token, OUTSIDE]
    top, winner = outside + transitions[OUTSIDE, following], OUTSIDE
    for first in range(1, len(transitions), LANES):
        contenders = lanes_above(
            load(best, token, first) + load(guide, _HEAD_START, first), outside
        )
        while contenders:
            state, contenders = first + lowest_lane(contenders), contenders & (contenders - 1)
            score = best[token, state] + transitions[state, following]
            top, winner = (score, state) if score > top else (top, winner)
    return winner


@kernel
def decode(scores: Floats, transitions: Floats, guide: Floats, best: Floats, path: Ints) -> None:
    """Write the best path for the first `len(path)` tokens.

    `best` is working space with as many rows, and may be the scores themselves.
    """
    if len(path) == 0:
        return
    for state in range(len(transitions)):
        best[0, state] = scores[0, state] + transitions[OUTSIDE, state]
    for token in range(1, len(path)):
        path[token - 1] = _advance(scores, token, transitions, guide, best)
    following = as_int(OUTSIDE)
    for token in range(len(path) - 1, -1, -1):
        if following != OUTSIDE or token == len(path) - 1:
            path[token] = _best_before(best, token, transitions, guide, following)
        following = path[token]


@inline_kernel
def is_gap(scores: Floats, place: int) -> bool:
    """Whether a place can only be outside. It parts the lattice into two that are independent."""
    return not lanes_above(load(scores, place, 1), FORBIDDEN)


@kernel
def sentence_around(scores: Floats, place: int) -> tuple[int, int]:
    """The start and end of the places between two gaps."""
    start = end = place
    while start > 0 and not is_gap(scores, start - 1):
        start -= 1
    while end < len(scores) and not is_gap(scores, end):
        end += 1
    return start, end


@kernel
def decode_sentences(
    scores: Floats, transitions: Floats, guide: Floats, best: Floats, path: Ints
) -> None:
    """The same from gap to gap, which keeps `best` in the processor's cache. A gap comes last."""
    start = 0
    for place in range(len(path)):
        if is_gap(scores, place):
            decode(scores[start:], transitions, guide, best, path[start:place])
            path[place], start = OUTSIDE, place + 1


def best_path(scores: Floats, transitions: Floats, penalties: Sequence[SpanPenalty] = ()) -> Ints:
    """The best path under span penalties. The arguments are left as they are.

    A state does not remember where its entity began. So each penalised start gets a private copy
    of its label's states, which the entities that begin there must use.
    """
    starts = sorted({(span.start, span.label) for span in penalties})
    label_count = len(transitions) // len(ROLES)
    copied = [state_of(label, role) for _, label in starts for role in ROLES]
    original = np.zeros(1 + width_for(label_count + len(starts)), np.int32)
    used = len(transitions) + len(copied)
    original[:used] = [*range(len(transitions)), *copied]
    wide = np.full((len(scores), len(original)), FORBIDDEN)
    wide[:, :used] = scores[:, original[:used]]
    for copy, (start, label) in enumerate(starts, label_count):
        for role in (BEGIN, UNIT):
            wide[:, state_of(copy, role)] = FORBIDDEN
            wide[start, state_of(copy, role)] = scores[start, state_of(label, role)]
            wide[start, state_of(label, role)] = FORBIDDEN
    for start, end, label, score in penalties:
        copy = label_count + starts.index((start, label))
        wide[end - 1, state_of(copy, UNIT if end - start == 1 else LAST)] += score
    wide_transitions = transitions[np.ix_(original, original)]
    for label in range(len(original) // len(ROLES)):
        open_states = slice(state_of(label, BEGIN), state_of(label, INSIDE) + 1)
        wide_transitions[open_states, : state_of(label, 0)] = FORBIDDEN
        wide_transitions[open_states, state_of(label + 1, 0) :] = FORBIDDEN
    path = np.empty(len(scores), np.int32)
    decode(wide, wide_transitions, guide_for(wide_transitions), wide, path)
    return original[path]
