"""Chunks with escapes, loose accents or invisible characters split as their plain spelling does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..features.plain import ESCAPE, INVISIBLE, SOFT_HYPHEN, VARIANTS, plain

_ACCENTS = "[\u0300-\u036f]"
#: Curly quotes are left to the language's rules, which tell opening from closing ones.
NOT_PLAIN = re.compile(
    "|".join([ESCAPE.pattern, INVISIBLE.pattern, VARIANTS.pattern, _ACCENTS, "[‐‑]"])
)
_CHARACTER = re.compile(
    rf"(?:{ESCAPE.pattern}|.)(?:{_ACCENTS}|[\ufe00-\ufe0f]|{SOFT_HYPHEN}$){{0,30}}", re.DOTALL
)
_ZERO_WIDTH_SPACE = "\u200b"


class Run(NamedTuple):
    """Plain text without a space, and where each of its characters starts and ends in the chunk."""

    text: str
    spans: list[tuple[int, int]]


def plain_runs(chunk: str) -> Iterator[Run]:
    """What lies between two runs stands for white space."""
    characters: list[str] = []
    spans: list[tuple[int, int]] = []
    for match in _CHARACTER.finditer(chunk):
        spelling = plain(match[0])
        if match[0] == _ZERO_WIDTH_SPACE or spelling.isspace():
            yield Run("".join(characters), spans)
            characters, spans = [], []
        else:
            characters.append(spelling.replace(" ", ""))
            spans += [match.span()] * len(characters[-1])
    yield Run("".join(characters), spans)
