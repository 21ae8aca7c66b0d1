"""What white space means: which line breaks only wrap prose, and what parts a line into columns."""

from typing import Any, NamedTuple

import numpy as np

from ..chain.arrays import Integer, as_int
from ..kernel import kernel
from . import marks, roles
from .marks import ANGLE, CLOSE, NEWLINE, ROUND, STOP
from .roles import Text, assign, attribute_at, has, has_all, is_capitalised, touches_next
from .spelling import CASE, LOWER_CASE, MARK, NUMBER, WIDTH
from .tokens import SPACE_AFTER

# A line is full if the next word would take it past this share of its longest neighbour. The
# slack is for proportional type and for wrapping by hand.
_FULL = 0.8
# In characters. Prose is seldom wrapped narrower than the first, nor an item wider than the second.
_NARROW_LINE, _WIDE_LINE = 28, 58
# Spaces that part columns even in prose.
_WIDE_GAP = 4
# So many stray gaps in a document show that its narrow ones are no columns.
_STRAY_GAPS = 2
_LONGEST_SENTENCE = 150
# The marks of a line that only rules off a table's head, as |---|:-:|.
_RULING = marks.RULE | marks.HYPHEN | marks.COLON
# A line with more words for each break is prose that has a stray one.
_WORDS_A_CELL = 4


class Line(NamedTuple):
    start: int  # After any marks of quotation.
    body: int  # After any bullet, or the mark of a heading.
    end: int  # Its line break, or the end of the document.
    width: int
    first_width: int  # Up to the first space.
    words: int
    small_words: int
    has_content_word: bool  # A small word that is longer than those within names.
    breaks: int
    has_key: bool  # As in "Sent by: Oda".
    leads_to_stop: bool


@kernel
def _after_bullet(text: Text, token: Integer) -> int:
    """Pass "-", "##", "3.", "b)" or "(b)" if a space follows."""
    end = token
    while has(text, end, marks.HEADING):
        end += 1
    if end == token and has(text, token, marks.BULLET):
        end += 1
    elif end == token:
        label = token + has_all(text, token, marks.OPEN | ROUND)
        case, width = attribute_at(text, CASE, label), attribute_at(text, WIDTH, label)
        is_label = (case == NUMBER and width <= 3) or (case == LOWER_CASE and width == 1)
        is_closed = has_all(text, label + 1, CLOSE | ROUND) or has(text, label + 1, STOP)
        if is_label and is_closed and touches_next(text, label):
            end = label + 2
    is_set_off = not touches_next(text, end - 1) or (
        has(text, token, marks.BULLET)
        and not has(text, token, marks.EMPHASIS)
        and attribute_at(text, CASE, end) >= LOWER_CASE
    )
    return end if is_set_off and end < len(text.types) and not has(text, end, NEWLINE) else token


@kernel
def _is_prose(words: Integer, small_words: Integer) -> bool:
    return small_words >= 2 and 5 * small_words >= 2 * words


@kernel
def _gap_at(text: Text, token: Integer) -> int:
    """The width of white space within a line."""
    return attribute_at(text, WIDTH, token) + int(text.rows[token - 1, SPACE_AFTER])


@kernel
def _leads_to_stop(text: Text, end: Integer, width: Integer) -> bool:
    """Whether a sentence ends after a line's end, with no line much shorter on the way."""
    so_far = width
    for token in range(end, min(end + _LONGEST_SENTENCE, len(text.types))):
        if has(text, token, NEWLINE):
            if has(text, token, marks.BLANK_LINE) or 2 * so_far < width:
                break
            so_far = 0
        elif has(text, token, STOP) and so_far > 2:  # Not that of an item's number.
            return True
        else:
            so_far += attribute_at(text, WIDTH, token) + int(text.rows[token, SPACE_AFTER])
    return False


@kernel
def _read_line(text: Text, start: Integer, may_continue: bool) -> Line:
    """Measure the line from a token on, and give its quotation marks and columns their roles."""
    while has(text, start, marks.SPACE | ANGLE) and text.roles[start] <= roles.SPACING:
        if has(text, start, NEWLINE | marks.TAB | marks.OPEN):
            break
        text.roles[start] = roles.BULLET if has(text, start, ANGLE) else roles.SPACING
        start += 1
    body = end = _after_bullet(text, start)
    width = first_width = words = small_words = breaks = seen = 0
    has_key = has_content_word = False
    while end < len(text.types) and not has(text, end, NEWLINE):
        width += attribute_at(text, WIDTH, end)
        first_width = first_width or (0 if touches_next(text, end) else width)
        width += int(text.rows[end, SPACE_AFTER])
        seen |= attribute_at(text, MARK, end)
        breaks += text.roles[end] == roles.FIELD
        if text.roles[end] <= roles.FRINGE:
            words += attribute_at(text, CASE, end) >= LOWER_CASE
            is_small = attribute_at(text, CASE, end) == LOWER_CASE
            small_words += is_small
            has_content_word |= is_small and attribute_at(text, WIDTH, end) > 3
            if has(text, end, marks.COLON):
                has_key |= words <= (3 if is_capitalised(text, body) else 1)
        end += 1
    # Justified type and a double space are no columns.
    if (
        body > start
        and end > body
        and has(text, start, marks.HEADING)
        and has(text, end - 1, marks.HEADING)
    ):
        text.roles[end - 1] = roles.BULLET
    leads_to_stop = _leads_to_stop(text, end, width)
    flows = may_continue or (leads_to_stop and width >= _NARROW_LINE)
    flows |= has(text, end - 1, marks.COMMA) or (small_words > 0 and has(text, end - 1, STOP))
    narrowest = _WIDE_GAP if flows or _is_prose(words, small_words) else 2
    for token in range(
        body, end if seen & (marks.SPACE | marks.BAR | marks.RULE | marks.PICTURE) else body
    ):
        mark = attribute_at(text, MARK, token)
        if mark & marks.TAB:
            text.roles[token] = roles.TAB
        elif mark and text.roles[token] <= roles.SPACING:
            is_gap = mark == marks.SPACE and body < token and _gap_at(text, token) >= narrowest
            if is_gap or mark & marks.BAR or (not words and seen & marks.RULE and mark & _RULING):
                text.roles[token] = roles.COLUMN
            elif mark & marks.INVISIBLE:
                text.roles[token] = roles.SEAM
        breaks += roles.COLUMN <= text.roles[token] <= roles.TAB
    return Line(
        start,
        body,
        end,
        width,
        first_width,
        words,
        small_words,
        has_content_word,
        breaks,
        has_key,
        leads_to_stop,
    )


@kernel
def _is_row(line: Line) -> bool:
    return line.breaks > 0 and _WORDS_A_CELL * (line.breaks + 1) > line.words


@kernel
def _wraps(text: Text, before: Line, line: Line, after: Line, runs_on: bool, is_item: bool) -> bool:
    """Whether `line` goes on in `after`. `runs_on` says that `before` went on in `line`."""
    are_rows = line.breaks and after.breaks
    if are_rows or _is_row(line) or _is_row(after) or after.start == after.end:
        return False
    if line.body > line.start and has(text, line.start, marks.HEADING):
        return False
    ends_clause = has(text, line.end - 1, STOP | marks.COLON)
    if after.body > after.start and (is_item or ends_clause or not runs_on):
        return False
    if after.has_key and line.has_key and not runs_on:
        return False
    words = line.words + after.words + before.words * runs_on
    small_words = line.small_words + after.small_words + before.small_words * runs_on
    is_prose = _is_prose(words, small_words) and max(line.words, after.words) >= 3
    if is_prose and line.words > 1 and attribute_at(text, CASE, after.start) == LOWER_CASE:
        return True
    reach = line.width + 1 + after.first_width
    is_full = reach > _FULL * max(after.width, before.width * runs_on)
    if reach < _NARROW_LINE:
        return is_full and is_prose and line.leads_to_stop
    is_prose &= line.has_content_word or after.has_content_word
    # A short line ends a paragraph, and is an item if the paragraph goes on.
    is_last = not has(text, after.end, NEWLINE) or has(text, after.end, marks.BLANK_LINE)
    is_wide = reach >= _WIDE_LINE and (is_last or 2 * after.width > line.width)
    return is_full and (is_prose or runs_on or line.leads_to_stop or is_wide)


@kernel
def _is_hyphenated(text: Text, line: Line, after: Line) -> bool:
    last = line.end - 1
    if not has(text, last, marks.HYPHEN) or after.start != after.body:
        return False
    if has(text, last, marks.BULLET):  # The hyphen is a token of its own.
        last = last - 1 if touches_next(text, last - 1) else -1
    if min(attribute_at(text, CASE, last), attribute_at(text, CASE, after.start)) < LOWER_CASE:
        return False
    return text.roles[last] == text.roles[after.start] == roles.WORD


@kernel
def _is_loosely_spaced(text: Text) -> bool:
    """Whether narrow gaps keep following words such as "of" and "the", which end no cell."""
    count = 0
    for token in range(1, len(text.types) - 1):
        if attribute_at(text, MARK, token) == marks.SPACE and _gap_at(text, token) < _WIDE_GAP:
            is_after_small = attribute_at(text, CASE, token - 1) == LOWER_CASE
            is_after_small &= attribute_at(text, WIDTH, token - 1) <= 3
            count += is_after_small and attribute_at(text, CASE, token + 1) >= LOWER_CASE
    return count >= _STRAY_GAPS


@kernel
def read_lines(text: Text) -> None:
    runs_on: Any = np.bool_(False)
    is_loose = _is_loosely_spaced(text)
    before = line = _read_line(text, as_int(0), is_loose)
    assign(text, line.start, line.body - 1, roles.BULLET)
    is_item = line.body > line.start
    while line.end < len(text.types):
        may_continue = line.leads_to_stop and line.width >= _NARROW_LINE and not line.breaks
        may_continue &= not has(text, line.end - 1, STOP | marks.COLON)
        after, role = _read_line(text, line.end + 1, may_continue or is_loose), roles.LINE
        if has(text, line.end, marks.BLANK_LINE) or line.start == line.end:
            role = roles.PARAGRAPH
        elif has(text, line.end, marks.TAB):
            role = roles.TAB
        elif _is_hyphenated(text, line, after):
            role = roles.SEAM
        elif _wraps(text, before, line, after, runs_on, is_item):
            role = roles.SPACING
        # Within a tag, too, these two end a name.
        if text.roles[line.end] == roles.SPACING or role in (roles.PARAGRAPH, roles.TAB):
            text.roles[line.end] = role
        runs_on = role < roles.FIRST_BREAK
        if not runs_on:
            assign(text, after.start, after.body - 1, roles.BULLET)
            is_item = after.body > after.start
        before, line = line, after
