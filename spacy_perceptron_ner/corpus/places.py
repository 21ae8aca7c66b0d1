"""Where in which file something was read."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


class Place(NamedTuple):
    """A line of a file, counting from 1. Several records may share a line."""

    file: str
    line: int
    record: int | None = None
    # For a text that runs over the file's lines: the offset at which each further line begins.
    breaks: Sequence[int] = ()

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" + (f", record {self.record}" if self.record else "")


# Not in `Doc.user_data`, which would carry the user's paths into saved files.
# Plain tuples and bytes, because the garbage collector soon stops visiting those.
_ORIGINS: WeakKeyDictionary[Doc, tuple] = WeakKeyDictionary()


def set_origin(doc: Doc, place: Place, token_lines: Sequence[int] = ()) -> None:
    _ORIGINS[doc] = (*place, array("Q", token_lines).tobytes())


def place_of(token: Token) -> Place | None:
    """The file and line of a token in a Doc that was read, or None for any other Doc or a copy.

    In JSON and tables it is the line on which the token's record begins, and in a `.spacy` file
    the document's number.
    """
    if token.doc not in _ORIGINS:
        return None
    file, line, record, breaks, token_lines = _ORIGINS[token.doc]
    if token_lines:
        return Place(file, memoryview(token_lines).cast("Q")[token.i])
    return Place(file, line + bisect_right(breaks, token.idx), record)
