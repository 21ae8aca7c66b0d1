"""Documents laid end to end as one sequence of word types, ready for windows to slide over.

White space is left out. Gaps stand around sentences, so no kernel has to test for an edge.
"""

from typing import NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Integer, Ints, Longs
from ..kernel import kernel
from .spelling import CASE, SPACE
from .tokens import SENTENCE_START, Tokens, is_preset
from .words import GAP_TYPE

# How far the cached window and the widest feature look to each side.
WINDOW, REACH = 2, 4


class Layout(NamedTuple):
    types: Ints  # The word type at each place.
    origin: Ints  # The token at each place; -1 in a gap.
    bounds: Ints  # Where each document starts, and where one more would.

    def to_tokens(self, spans: Ints) -> None:
        """Turn the start and end of each span from places into tokens."""
        _to_tokens(self.origin, spans)


@kernel
def _to_tokens(origin: Ints, spans: Ints) -> None:
    for span in spans:
        span[0], span[1] = origin[span[0]], origin[span[1] - 1] + 1


@kernel
def _gap(place: Integer, length: Integer, types: Ints, origin: Ints) -> int:
    for gap in range(place, place + length):
        types[gap], origin[gap] = GAP_TYPE, -1
    return place + length


@kernel
def _lay_out(
    rows: Longs,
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
            starts_sentence |= rows[token, SENTENCE_START] == 1
            # Preset white space stays, because no new entity may pass over it.
            if attributes[CASE, words[token]] == SPACE and not is_preset(rows, token):
                continue
            if starts_sentence and place > bounds[document]:
                place = _gap(place, np.int64(WINDOW), types, origin)
            types[place], origin[place] = words[token], token
            place, starts_sentence = place + 1, False
        place = _gap(place, np.int64(REACH), types, origin)
    bounds[len(lengths)] = place
    return place


def lay_out(tokens: Tokens, types: Ints, attributes: Hashes) -> Layout:
    """`types` has the word type of each token."""
    rows, lengths = tokens.rows, tokens.lengths
    room = (1 + WINDOW) * len(rows) + REACH * (len(lengths) + 1)
    placed, origin = np.empty(room, np.int32), np.empty(room, np.int32)
    bounds = np.empty(len(lengths) + 1, np.int32)
    size = _lay_out(rows, types, lengths, attributes, placed, origin, bounds)
    return Layout(placed[:size], origin[:size], bounds)
