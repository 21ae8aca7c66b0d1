"""A second pass that makes a document's labels agree.

Each entity of the first pass votes for its words: how far each label fell behind the best one
over the same tokens. A word that stands alone elsewhere has the mean of the others' votes added
to its scores, so "Venn" follows "Oda Venn" unless its own context clearly says otherwise.
"""

import numpy as np

from ..kernel import kernel
from .arrays import Floats, Hashes, Ints, as_int
from .encoding import UNIT
from .states import FORBIDDEN, OUTSIDE, label_of, list_spans, role_of, state_of
from .viterbi import decode, is_gap, sentence_around

# Chosen on dev data. The most that one vote holds against a label, in steps of frozen weights
# (2.5 margins), and how many lone words a longer name outweighs.
_VOTE_LIMIT, _LONGER_NAME = 640, 8


@kernel
def _vote(scores: Floats, path: Ints, start: int, end: int, vote: Floats) -> None:
    """Each label's standing over one entity's tokens."""
    best = FORBIDDEN
    for label in range(len(vote)):
        vote[label] = 0
        for place in range(start, end):
            vote[label] += scores[place, state_of(label, role_of(path[place]))]
        best = vote[label] if vote[label] > best else best
    for label in range(len(vote)):
        vote[label] = vote[label] - best if vote[label] - best > -_VOTE_LIMIT else -_VOTE_LIMIT


@kernel
def _collect(
    scores: Floats, path: Ints, spans: Ints, mentions: Hashes, box_of: Ints, boxes: Floats
) -> None:
    """A box holds one word's sum of votes for each label, and then their total weight."""
    vote, used = boxes[0, :-1], 0
    for start, end, _ in spans:
        _vote(scores, path, as_int(start), as_int(end), vote)
        weight = 1 if end - start == 1 else _LONGER_NAME
        for word in mentions[start:end]:
            if word:
                if not box_of[word]:
                    box_of[word] = used = used + 1
                    boxes[used, :] = 0
                for label in range(len(vote)):
                    boxes[box_of[word], label] += weight * vote[label]
                boxes[box_of[word], -1] += weight


@kernel
def _sway(scores: Floats, path: Ints, place: int, box: Floats, vote: Floats) -> bool:
    """Add the others' votes to a lone word's scores; return whether its own label lost any."""
    is_entity, best = path[place] != OUTSIDE, FORBIDDEN
    if box[-1] == is_entity:
        return False
    if is_entity:
        _vote(scores, path, place, place + 1, vote)
    for label in range(len(vote)):
        others = box[label] - vote[label] if is_entity else box[label]
        vote[label] = np.rint(others / (box[-1] - is_entity + 1))
        best = vote[label] if vote[label] > best else best
    for state in range(1, state_of(len(vote), 0)):
        scores[place, state] += vote[label_of(state)] - best
    return is_entity and vote[label_of(path[place])] < best


@kernel
def _revise(
    scores: Floats,
    transitions: Floats,
    guide: Floats,
    best: Floats,
    path: Ints,
    mentions: Hashes,
    spans: Ints,
    box_of: Ints,
    boxes: Floats,
) -> None:
    _collect(scores, path, spans[: list_spans(path, spans)], mentions, box_of, boxes)
    start = end = 0  # The sentence that is to be decoded again.
    for place in range(len(path)):
        if box_of[mentions[place]] and role_of(path[place]) == UNIT and not is_gap(scores, place):
            box = boxes[box_of[mentions[place]]]
            if _sway(scores, path, place, box, boxes[0, :-1]) and place >= end:
                start, end = sentence_around(scores, place)
        if place + 1 == end:
            decode(scores[start:], transitions, guide, best, path[start:end])


def make_consistent(
    scores: Floats,
    transitions: Floats,
    guide: Floats,
    best: Floats,
    path: Ints,
    mentions: Hashes,
    labels: int,
) -> None:
    """Revise `scores` and their best `path`. Mentions of one word share a place in `mentions`.

    Votes only lower scores, so a sentence whose entities lost nothing keeps its path.
    """
    if voters := np.count_nonzero(mentions):
        spans, box_of = np.empty((len(path), 3), np.int32), np.zeros(len(path), np.int32)
        boxes = np.empty((voters + 1, labels + 1), np.float32)
        _revise(scores, transitions, guide, best, path, mentions, spans, box_of, boxes)
