"""What the rest of a document says about a token."""

from ..chain.arrays import Hashes, Ints
from ..kernel import kernel
from .layout import REACH
from .spelling import GAP, LOWER_CASE, TITLE_CASE, UNCASED

# name_like: 1 on tokens that are worth the costlier features, which is most of any name.
# casing: which cases the sentence's words have, so that a headline's capitals count for less.
# seen_as: which cases this word has anywhere in the document.
# mention: on a name-like token, the first place of its word, if it has another such mention.
CONTEXT = ("name_like", "casing", "seen_as", "mention")
NAME_LIKE, CASING, SEEN_AS, MENTION = range(len(CONTEXT))

# Other places that a name-like token's features may read: mentions of the same word, and the
# document's first word. Place 0 means that there is none.
LINKS = ("first", "next", "opening")
FIRST, NEXT, OPENING = range(len(LINKS))
# Working rows after the links: what is known of a word so far, kept at its first place.
_CASES, _FIRST_MENTION, _LAST_MENTION = range(len(LINKS), len(LINKS) + 3)
LINK_ROWS = _LAST_MENTION + 1

_CAPITALISED_MID_SENTENCE = 1


@kernel
def _mark_sentences(case: Hashes, context: Hashes) -> None:
    start, has_small, has_capital = 0, False, False
    for end in range(len(case)):
        has_small |= case[end] == LOWER_CASE
        has_capital |= case[end] >= TITLE_CASE
        if case[end] == GAP:
            lowest = UNCASED if has_capital else LOWER_CASE
            for place in range(start, end + 1):
                context[NAME_LIKE, place] = case[place] >= lowest
                context[CASING, place] = 1 + has_small + 2 * has_capital
            start, has_small, has_capital = end + 1, False, False


@kernel
def _link_mentions(
    lower: Hashes, case: Hashes, start: int, end: int, table: Ints, context: Hashes, links: Ints
) -> None:
    for slot in range(len(table)):
        table[slot] = 0
    for place in range(start, end):
        if case[place] < LOWER_CASE:
            continue
        slot = (lower[place] * len(table)) >> 32
        while table[slot] and lower[table[slot]] != lower[place]:
            slot = slot + 1 if slot + 1 < len(table) else 0
        table[slot] = leader = table[slot] or place
        links[_CASES, leader] |= 1 << case[place]
        if case[place] >= TITLE_CASE and case[place - 1] == LOWER_CASE:
            links[_CASES, leader] |= _CAPITALISED_MID_SENTENCE
        if context[NAME_LIKE, place]:
            context[MENTION, place] = leader
            links[NEXT, links[_LAST_MENTION, leader]] = place
            links[FIRST, place] = links[_FIRST_MENTION, leader]
            links[_FIRST_MENTION, leader] = links[FIRST, place] or place
            links[_LAST_MENTION, leader] = place
            links[OPENING, place] = start
    links[NEXT, 0] = 0
    for place in range(start, end):
        leader = context[MENTION, place]
        context[SEEN_AS, place] = links[_CASES, leader]
        context[MENTION, place] *= links[_FIRST_MENTION, leader] != links[_LAST_MENTION, leader]


@kernel
def read_documents(
    lower: Hashes, case: Hashes, bounds: Ints, table: Ints, context: Hashes, links: Ints
) -> None:
    """Fill the zeroed `context` and `links`. `table` is working space, twice their length."""
    _mark_sentences(case, context)
    for document in range(len(bounds) - 1):
        start, end = bounds[document], bounds[document + 1] - REACH
        _link_mentions(lower, case, start, end, table[: 2 * (end - start)], context, links)
