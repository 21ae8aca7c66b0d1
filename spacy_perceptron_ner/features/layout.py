"""Documents laid end to end as one sequence of word types, ready for windows to slide over.

White space is left out. Gaps stand around sentences, so no kernel has to test for an edge.
"""

from typing import NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Integer, Ints, Longs
from ..kernel import kernel
from .spelling import CASE, SPACE
from .words import GAP_TYPE

# The columns of a token array: a word's id, 1 at a sentence start, and spaCy's IOB code.
WORD, SENTENCE_START, ENTITY_IOB = range(3)

# How far the cached window and the widest feature look to each side.
WINDOW, REACH = 2, 4


class Layout(NamedTuple):
    types: Ints  # The word type at each place.
    origin: Ints  # The token at each place; -1 in a gap.
    bounds: Ints  # Where each document starts, and where one more would.


@kernel
def is_preset(tokens: Longs, token: int) -> bool:
    """Whether a token is blocked or part of an entity already: IOB codes 1 and 3."""
    return tokens[token, ENTITY_IOB] & np.uint64(1) != 0


@kernel
def _gap(place: Integer, length: Integer, types: Ints, origin: Ints) -> int:
    for gap in range(place, place + length):
        types[gap], origin[gap] = GAP_TYPE, -1
    return place + length


@kernel
def _lay_out(
    tokens: Longs,
    words: Ints,
    lengths: Ints,
    attributes: Hashes,
    types: Ints,
    origin: Ints,
    bounds: Ints,
) -> int:
    place, end = _gap(0, np.int64(REACH), types, origin), 0
    for document in range(len(lengths)):
        bounds[document], starts_sentence = place, False
        start, end = end, end + lengths[document]
        for token in range(start, end):
            starts_sentence |= tokens[token, SENTENCE_START] == 1
            # Preset white space stays, because no new entity may pass over it.
            if attributes[CASE, words[token]] == SPACE and not is_preset(tokens, token):
                continue
            if starts_sentence and place > bounds[document]:
                place = _gap(place, np.int64(WINDOW), types, origin)
            types[place], origin[place] = words[token], token
            place, starts_sentence = place + 1, False
        place = _gap(place, np.int64(REACH), types, origin)
    bounds[len(lengths)] = place
    return place


def lay_out(tokens: Longs, types: Ints, lengths: Ints, attributes: Hashes) -> Layout:
    """Lay out documents of the given `lengths`, whose tokens have the given `types`."""
    room = (1 + WINDOW) * len(tokens) + REACH * (len(lengths) + 1)
    placed, origin = np.empty(room, np.int32), np.empty(room, np.int32)
    bounds = np.empty(len(lengths) + 1, np.int32)
    size = _lay_out(tokens, types, lengths, attributes, placed, origin, bounds)
    return Layout(placed[:size], origin[:size], bounds)
