"""JSON objects that can be written again with each untouched field exactly as it came.

Python's own values would not do: 1e400 becomes Infinity, and a long decimal is rounded.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

_DECODER = json.JSONDecoder()
_SEPARATORS = re.compile(r"[\s,:]*")
_LINE_BREAK = re.compile(r"[\r\n]\s*")  # JSON has none inside a string.


class VerbatimObject(dict[str, Any]):
    """Fields may be added, replaced or deleted. A change inside a field's value goes unnoticed."""

    __slots__ = ("_original", "_text")

    def __init__(self, fields: dict[str, Any], text: str) -> None:
        self.update(fields)
        self._original, self._text = fields, text

    def to_line(self, encode: Callable[[Any], str]) -> str:
        """The object's own text, with the new and the replaced fields at its end."""
        original, kept = self._original, self._text[1:-1].strip()
        if self == original:
            return f"{{{_unbroken(kept)}}}"
        new = {k: v for k, v in self.items() if k not in original or v is not original[k]}
        if stale := {key for key in original if key in new or key not in self}:
            parts = _parts(self._text)
            members = zip(parts, parts, strict=True)
            kept = ",".join(f"{k}:{v}" for (name, k), (_, v) in members if name not in stale)
        return "{" + ",".join(filter(None, (_unbroken(kept), encode(new)[1:-1]))) + "}"


def _unbroken(text: str) -> str:
    return _LINE_BREAK.sub("", text) if "\n" in text or "\r" in text else text


def verbatim(value: Any, text: str) -> Any:
    """`value`, which was parsed from `text`, with its outermost objects as `VerbatimObject`s."""
    if isinstance(value, list):
        return [verbatim(*part) for part in _parts(text)]
    return VerbatimObject(value, text) if isinstance(value, dict) else value


def _parts(text: str) -> Iterator[tuple[Any, str]]:
    """The items of a valid array, or the keys and values of an object, each with its text."""
    end = 1
    while (gap := _SEPARATORS.match(text, end)) and gap.end() < len(text) - 1:
        value, end = _DECODER.raw_decode(text, gap.end())
        yield value, text[gap.end() : end]
