"""The part that each token plays in a document, and the view of it that the rules work on."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Integer, Ints, Longs
from ..kernel import inline_kernel
from .marks import SPACE
from .spelling import CASE, MARK, TITLE_CASE
from .tokens import SPACE_AFTER

# NumPy integers, for the reason given in marks.py.
# A fringe is a "the" or "'s" that markup parts from a name. A seam is white space that may lie
# inside a word, and a tail is the rest of such a word.
WORD, FRINGE, SPACING, SEAM, TAIL = np.arange(5, dtype=np.int64)
# Markup is read past. Breaks, from the weakest to the strongest, end a name.
MARKUP = ("tag", "link", "footnote", "emphasis", "bullet", "picture")
BREAKS = ("field", "column", "tab", "line", "block", "paragraph")
ROLES = ("word", "fringe", "spacing", "seam", "tail", *MARKUP, *BREAKS)
TAG, LINK, FOOTNOTE, EMPHASIS, BULLET, PICTURE = np.flatnonzero(np.isin(ROLES, MARKUP))
FIELD, COLUMN, TAB, LINE, BLOCK, PARAGRAPH = np.flatnonzero(np.isin(ROLES, BREAKS))
FIRST_MARKUP, FIRST_BREAK = TAG, FIELD


def bits_of(names: Iterable[str]) -> int:
    """One bit for each role of markup or of a break."""
    return sum({1 << ROLES.index(name, FIRST_MARKUP) for name in names})


class Text(NamedTuple):
    """One document's tokens."""

    rows: Longs
    types: Ints
    attributes: Hashes
    roles: Ints


@inline_kernel
def attribute_at(text: Text, attribute: Integer, token: Integer) -> Integer:
    """0 beyond either end."""
    return int(text.attributes[attribute, text.types[token]]) if 0 <= token < len(text.types) else 0


@inline_kernel
def has(text: Text, token: Integer, marks: Integer) -> bool:
    """Whether a token has any of the marks."""
    return attribute_at(text, MARK, token) & marks != 0


@inline_kernel
def has_all(text: Text, token: Integer, marks: Integer) -> bool:
    return attribute_at(text, MARK, token) & marks == marks


@inline_kernel
def is_capitalised(text: Text, token: Integer) -> bool:
    return attribute_at(text, CASE, token) >= TITLE_CASE


@inline_kernel
def touches_next(text: Text, token: Integer) -> bool:
    """Whether two tokens, neither of them white space, have none between them."""
    if not 0 <= token < len(text.types) - 1 or text.rows[token, SPACE_AFTER]:
        return False
    return not (has(text, token, SPACE) or has(text, token + 1, SPACE))


@inline_kernel
def assign(text: Text, first: Integer, last: Integer, role: Integer) -> None:
    for token in range(first, last + 1):
        text.roles[token] = role
