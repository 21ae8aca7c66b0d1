"""Documents laid end to end as one sequence of word types, ready for windows to slide over.

White space and markup are left out. Gaps stand around sentences, so no kernel has to test for an
edge. A break between short cells becomes a pause, which reads as a comma: that is how the prose
that a model learns from lists names. Any other break becomes a gap.
"""

from typing import Any, NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Integer, Ints, Longs, as_int
from ..kernel import kernel
from . import marks, markup
from .fields import read_fields
from .lines import read_lines
from .roles import (
    FIELD,
    FIRST_BREAK,
    FRINGE,
    LINK,
    PARAGRAPH,
    SEAM,
    SPACING,
    TAG,
    TAIL,
    WORD,
    Text,
    attribute_at,
    has,
)
from .seams import mend
from .spelling import MARK
from .tokens import SENTENCE_START, SPACE_AFTER, Tokens, is_preset
from .words import FIRST_PAUSE_TYPE, GAP_TYPE, WordTable

# How far the cached window and the widest feature look to each side.
WINDOW, REACH = 2, 4
# In tokens. Anything longer between two breaks is a sentence.
_LONGEST_CELL = 7


class Layout(NamedTuple):
    types: Ints  # The word type at each place.
    origin: Ints  # The token at each place; -1 where no entity may be.
    bounds: Ints  # Where each document starts, and where one more would.
    roles: Ints  # The role of each token.

    def to_tokens(self, spans: Ints) -> None:
        """Turn the start and end of each span from places into tokens."""
        _to_tokens(self.origin, self.roles, spans)


@kernel
def _to_tokens(origin: Ints, roles: Ints, spans: Ints) -> None:
    for span in spans:
        first, last = span[0], span[1] - 1
        if first < last and roles[origin[first]] == FRINGE and roles[origin[first + 1]] == WORD:
            first += 1
        if first < last and roles[origin[last]] == FRINGE and roles[origin[last - 1]] == WORD:
            last -= 1
        end = origin[last] + 1
        while end < len(roles) and roles[end] == TAIL:
            end += 1
        span[0], span[1] = origin[first], end


@kernel
def _read_roles(text: Text) -> bool:
    """Return whether there may be a seam."""
    seen = unspaced = 0
    for token in range(len(text.types)):
        mark = int(text.attributes[MARK, text.types[token]])
        text.roles[token] = SPACING if mark & marks.SPACE else WORD
        seen |= mark
        unspaced |= 0 if text.rows[token, SPACE_AFTER] else mark
    if unspaced & (marks.COMMA | marks.EQUALS) or seen & (marks.CURLY | marks.SQUARE):
        read_fields(text)
    if seen & markup.MARKS:
        markup.read_markup(text)
    if seen & (marks.SPACE | marks.BAR) or has(text, 0, marks.BULLET | marks.HEADING | marks.ANGLE):
        read_lines(text)
    return seen & marks.SPACE != 0


@kernel
def _role_at(text: Text, literal: int, token: Integer) -> Integer:
    """Preset white space stays, because no new entity may pass over it."""
    role = text.roles[token]
    is_literal = literal >> role & 1 and role <= FIELD
    return WORD if is_literal or role == FRINGE or is_preset(text.rows, token) else role


@kernel
def _starts_cell(text: Text, literal: int, start: Integer) -> bool:
    """Whether few words follow before the next break."""
    count = 0
    for token in range(start, len(text.types)):
        role = _role_at(text, literal, token)
        if role >= FIRST_BREAK:
            break
        count += role == WORD
        if count > _LONGEST_CELL:
            return False
    return True


@kernel
def _is_within(text: Text, token: Integer) -> Any:
    """Whether a token goes on with a word, a tag or a link, whose punctuation ends no sentence."""
    role = text.roles[token]
    return role == TAIL or (TAG <= role <= LINK and token > 0 and text.roles[token - 1] == role)


@kernel
def _gap(place: Integer, length: Integer, types: Ints, origin: Ints) -> int:
    for gap in range(place, place + length):
        types[gap], origin[gap] = GAP_TYPE, -1
    return place + length


@kernel
def _place(
    text: Text, literal: int, first: Integer, start: Integer, types: Ints, origin: Ints
) -> int:
    """Lay out a document, whose tokens count from `first`, at `start`; return where it ends."""
    place = cell = start
    last_word: Integer = as_int(-1)
    starts_sentence, strongest, is_barred = False, -1, False
    for token in range(len(text.types)):
        if text.rows[token, SENTENCE_START] == 1:
            starts_sentence |= has(text, last_word, marks.STOP) or not _is_within(text, token)
        role = text.roles[token] and _role_at(text, literal, token)
        if role != WORD:
            if role >= FIRST_BREAK:
                is_barred |= not literal >> role & 1
                if strongest < 0 or role > text.roles[strongest]:
                    strongest = token
            continue
        if strongest >= 0 and place > start:
            # Any sentence splitter starts one at a blank line, so that says nothing new.
            is_barred |= starts_sentence and text.roles[strongest] != PARAGRAPH
            ending = attribute_at(text, MARK, last_word)
            are_cells = place - cell <= _LONGEST_CELL and _starts_cell(text, literal, token)
            if is_barred and (ending & marks.STOP or not are_cells):
                place = _gap(place, as_int(WINDOW), types, origin)
            elif is_barred and ending & (marks.COMMA | marks.COLON):
                origin[place - 1] = -1
            else:
                types[place] = FIRST_PAUSE_TYPE + text.roles[strongest] - FIRST_BREAK
                origin[place] = -1 if is_barred else first + strongest
                place += 1
            cell = place
        elif starts_sentence and place > start:
            cell = place = _gap(place, as_int(WINDOW), types, origin)
        types[place], origin[place] = text.types[token], first + token
        place, last_word = place + 1, token
        starts_sentence, strongest, is_barred = False, -1, False
    return place


@kernel
def _lay_out(
    rows: Longs,
    words: Ints,
    lengths: Ints,
    attributes: Hashes,
    literal: int,
    is_mended: bool,
    places: Ints,
    bounds: Ints,
) -> int:
    """Return the number of places; negated if there are seams, which are to be mended first."""
    types, origin, roles = places[0], places[1], places[2]
    end, has_seams = as_int(0), False
    place = _gap(end, as_int(REACH), types, origin)
    for document in range(len(lengths)):
        start, end = end, end + lengths[document]
        text = Text(rows[start:end], words[start:end], attributes, roles[start:end])
        if not is_mended and _read_roles(text):
            for role in text.roles:
                has_seams |= role == SEAM
        bounds[document] = place
        place = _place(text, literal, start, place, types, origin)
        place = _gap(place, as_int(REACH), types, origin)
    bounds[len(lengths)] = place
    return -place if has_seams else place


def lay_out(tokens: Tokens, words: WordTable, literal: int = 0) -> Layout:
    """`literal` has a bit for each role of markup or break that an entity may hold."""
    rows, lengths, types = tokens.rows, tokens.lengths, words.types_of(tokens)
    places = np.empty((3, (1 + WINDOW) * len(rows) + REACH * (len(lengths) + 1)), np.int32)
    roles, bounds = places[2, : len(rows)], np.empty(len(lengths) + 1, np.int32)
    size = _lay_out(rows, types, lengths, words.attributes, literal, False, places, bounds)
    if size < 0:
        mend(tokens, words, types, roles)
        size = _lay_out(rows, types, lengths, words.attributes, literal, True, places, bounds)
    return Layout(places[0, :size], places[1, :size], bounds, roles)
