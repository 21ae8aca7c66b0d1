"""Find where sentences start among tokens, whichever tokenizer made them."""

import numpy as np

from ..chain.arrays import Integer, Ints, Longs, Wide, as_int
from ..features.tokens import SENTENCE_START, SPACE_AFTER
from ..kernel import inline_kernel, kernel
from . import traits as has
from .periods import at, ends_sentence

_TRAILING = has.CLOSING | has.SPACE | has.ONLY_STOPS | has.EMOTICON


@kernel
def mark_sentences(traits: Wide, rows: Longs, lengths: Ints) -> None:
    """Set SENTENCE_START, where nothing has decided it, in the rows of some documents.

    Straight quotation marks that close gain that trait.
    """
    end = 0
    for length in lengths:
        start, end = end, end + length
        _mark_closing_quotes(traits[start:end], rows[start:end])
        _mark_starts(traits[start:end], rows[start:end])


@kernel
def _mark_starts(traits: Wide, rows: Longs) -> None:
    start = token = so_far = as_int(0)
    while token < len(traits):
        word = traits[token]
        if word & has.ALNUM:
            # After a capital, another may be part of the same name, as in "Formula One racing".
            may_end = not word & (has.STARTS_UPPER | has.LINKING)
            is_final, end = _opens_clause(traits, token + 1) and may_end, token + 1
        else:
            is_final, end = _judge_mark(traits, rows, start, token, so_far)
        so_far |= word
        if is_final and end < len(traits):
            start, so_far = end, as_int(0)
            rows[end, SENTENCE_START] = rows[end, SENTENCE_START] or np.uint64(1)
        token = end


@inline_kernel
def _is_attached(traits: Wide, rows: Longs, token: Integer) -> bool:
    """Whether a token touches the one before it."""
    if not 0 < token < len(traits) or (traits[token - 1] | traits[token]) & has.SPACE:
        return False
    return not rows[token - 1, SPACE_AFTER]


@kernel
def _mark_closing_quotes(traits: Wide, rows: Longs) -> None:
    """A straight quotation mark closes if it leans left or, leaning neither way, by turn."""
    is_open = False
    for token in range(len(traits)):
        if traits[token] & has.STRAIGHT_QUOTE:
            left, right = _is_attached(traits, rows, token), _is_attached(traits, rows, token + 1)
            is_open = not (is_open if left == right else left)
            traits[token] |= 0 if is_open else has.CLOSING


@kernel
def _judge_mark(traits: Wide, rows: Longs, start: int, token: int, so_far: int) -> tuple[bool, int]:
    """Whether a sentence ends with a token and what trails it, and where those end.

    `so_far` has the traits of all the sentence's tokens before it.
    """
    word, end = traits[token], token + 1
    if word & has.SPACE:
        return token > start and word & has.PARAGRAPH_BREAK != 0, end
    if not word & (has.SOFT_END | has.ENDS_IN_STOP):
        return word & has.COLON != 0 and _opens_clause(traits, end), end
    trailing, end = _skip_trailing(traits, rows, end)
    following = at(traits, end)
    if trailing & has.PARAGRAPH_BREAK:
        return True, end
    if following & has.CONTINUES_CLAUSE:
        return False, end
    if word & has.SOFT_END:
        return following & has.STARTS_UPPER != 0 or trailing & has.STOP != 0, end
    if following & has.LOWER and trailing & has.CLOSING:
        return False, end  # "Why?" she asked.
    if trailing & has.STOP:
        return True, end
    if word & (has.PERIOD | has.EXCLAMATION) and _is_attached(traits, rows, token):
        if not trailing and _is_within_a_name(traits, token, so_far):
            return False, end
        if word & has.PERIOD:
            return _is_full_stop(traits, start, token), end
    is_word = word & has.ENDS_IN_PERIOD and not word & has.ONLY_STOPS
    return not is_word or ends_sentence(traits, token, token), end


@inline_kernel
def _skip_trailing(traits: Wide, rows: Longs, token: int) -> tuple[int, int]:
    """Pass further stops, closing marks, footnotes and white space; give their traits and end."""
    trailing = as_int(0)
    while token < len(traits):
        word, is_attached = traits[token], _is_attached(traits, rows, token)
        is_number = word & has.OPEN_BRACKET and at(traits, token + 1) & has.LIST_NUMBER
        if is_attached and is_number and at(traits, token + 2) & has.CLOSING:
            token += 2
        elif not (word & _TRAILING or (is_attached and word & has.FOOTNOTE)):
            break
        trailing, token = trailing | word, token + 1
    return trailing, token


@inline_kernel
def _is_within_a_name(traits: Wide, token: int, so_far: int) -> bool:
    """As in "shares of Yum! Brands" and "the Dept. of Agr. & Fish. after"."""
    word, following = traits[token - 1], at(traits, token + 1)
    if traits[token] & has.PERIOD:
        is_short_form = following & has.LOWER and not (so_far | following) & has.PERSONAL
        is_short_form = is_short_form and not word & has.ABBREVIATION
        return word & has.TITLE != 0 and (following & has.AMPERSAND != 0 or is_short_form != 0)
    if word & has.EXCLAIMED_NAME:
        return not following & has.OPENER
    is_impersonal = at(traits, token - 2) & has.LINKING and not so_far & has.PERSONAL
    return word & has.TITLE != 0 and is_impersonal != 0 and not following & has.OPENER


@inline_kernel
def _is_full_stop(traits: Wide, start: int, period: int) -> bool:
    """A stock tokenizer parts most abbreviations from their period."""
    word = traits[period - 1]
    if period - 1 == start and word & has.LIST_NUMBER:
        return False
    is_abbreviation = word & has.ABBREVIATION and not word & has.ENDS_IN_PERIOD
    return not is_abbreviation or ends_sentence(traits, period - 1, period)


@inline_kernel
def _opens_clause(traits: Wide, token: int) -> bool:
    """Whether a token has a capital that only a new sentence explains, as after a heading."""
    # More capitals would suggest a title.
    small = has.LOWER | has.CAPITAL_I
    return (
        at(traits, token) & has.CLAUSE_OPENER != 0
        and at(traits, token + 1) & small != 0
        and at(traits, token + 2) & small != 0
    )
