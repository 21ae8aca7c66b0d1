"""A span as a record gives it, before its offsets are known to be right."""

import re
from types import UnionType
from typing import Any, NamedTuple, TypeGuard

from ...errors import InputError
from ..places import Place
from ..tags import O_TAG

# The names that tools give to the parts of a span, the commonest first.
_STARTS = ("start", "start_offset", "startOffset", "start_char", "start_position", "begin")
_ENDS = ("end", "end_offset", "endOffset", "end_char", "end_position")
_LABELS = ("label", "labels", "entity_type", "type", "entity", "entity_group", "tag")
_QUOTES = ("text", "entity_value")
_SPACING = re.compile(r"\s|\\n")  # Label Studio quotes a line break as a backslash and an n.
_PREFIX = re.compile("^[BI]-")


class Mark(NamedTuple):
    """`edges` are a start and an end for each of its pieces. Without a label it is unknown."""

    edges: tuple[int, ...]
    label: str | None
    quote: str | None = None

    @property
    def pieces(self) -> list[tuple[int, int]]:
        return list(zip(self.edges[::2], self.edges[1::2], strict=True))

    def misquotes(self, text: str) -> bool:
        """Whether it gives a text other than the one that it covers."""
        if self.quote is None:
            return False
        covered = "".join(text[start:end] for start, end in self.pieces)
        return _SPACING.sub("", self.quote) != _SPACING.sub("", covered)


def marks_of(span: Any, place: Place, names: dict[str, str], end_shift: int = 0) -> list[Mark]:
    """One mark for each of a span's labels. `names` are those of numbered labels."""
    match span:
        case Mark():
            marks = [span]
        case [start, end, label, *_]:
            marks = _marks(start, end, label, None, place, names, end_shift)
        case dict() if all(span.keys() & keys for keys in (_STARTS, _ENDS, _LABELS)):
            start, end, label, quote = (
                next((span[key] for key in keys if key in span), None)
                for keys in (_STARTS, _ENDS, _LABELS, _QUOTES)
            )
            marks = _marks(start, end, label, quote, place, names, end_shift)
        case _:
            raise InputError(f"{place}: a span needs a start, an end and a label: {span!r:.80}")
    for start, end in marks[0].pieces:
        if start >= end:
            raise InputError(
                f"{place}: the span from {start} to {end} does not end after it starts"
            )
    return marks


def _marks(
    start: Any, end: Any, label: Any, quote: Any, place: Place, names: dict[str, str], shift: int
) -> list[Mark]:
    edges = offset(start, place), offset(end, place) + shift
    quote = quote if isinstance(quote, str) else None
    labels = label if isinstance(label, list) else [label]
    return [Mark(edges, _label(each, place, names), quote) for each in labels] or [
        Mark(edges, None)
    ]


def resembles_span(value: Any) -> bool:
    """Whether something may be a span, in the form of any tool at all."""
    match value:
        case [int(), int(), str(), *_] | [str(), int(), int(), *_] | [str(), str(), int(), int()]:
            return True
        case [[_, *_] as first, *_]:
            return resembles_span(first)
        case dict():
            keys = " ".join(value).lower()
            return bool(
                re.search("start|begin|offset|points|span|location", keys)
                and re.search("label|type|entity|class|categor", keys)
                and not all(isinstance(each, str) for each in value.values())
            )
    return False


def offset(value: Any, place: Place) -> int:
    digits = str(value).removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 18:
        raise InputError(f"{place}: {value!r:.40} is not a character offset")
    return int(digits)


def _label(value: Any, place: Place, names: dict[str, str]) -> str:
    if type(value) is int:
        if names.get(str(value), O_TAG) == O_TAG:
            raise InputError(
                f"{place}: the label {value} is a number; name it in `tag_names`, "
                f"as in {value}=PER,{value + 1}=LOC, or as in O,PER,LOC from 0 on"
            )
        value = _PREFIX.sub("", names[str(value)])
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"{place}: a label must be a name, not {value!r:.40}")
    return encodable(" ".join(value.split()), place)


def encodable(text: str, place: Place) -> str:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{place}: a lone surrogate, {text[error.start]!a}, at character {error.start}"
        ) from None
    return text


def is_list_of(value: Any, kind: type | UnionType) -> TypeGuard[list]:
    return bool(value) and isinstance(value, list) and all(isinstance(v, kind) for v in value)
