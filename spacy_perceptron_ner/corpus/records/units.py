"""What the offsets of a file count.

Python counts code points, but tools that run in a browser or in Java count UTF-16 units, of which
an emoji has two. Nothing in a file says which, so the spans themselves are the evidence.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..options import Offsets
from ..places import Place
from ..summary import Summary
from .marks import Mark, is_list_of
from .parsing import Record

ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# A line break that was saved as CR LF may have counted twice too, though it is read as one.
_DOUBLED = [ASTRAL, re.compile("\n"), re.compile(f"\n|{ASTRAL.pattern}")]
_ENOUGH_EVIDENCE = 20
_MOST_HELD = 10_000  # Records that wait for that evidence.


@dataclass
class MarkedText:
    """A record's annotation is its `marks`, or else `tags` for its `words`, or it has none."""

    place: Place
    record: Record
    text: str
    marks: list[Mark] | None = None
    words: list[str] | None = None
    tags: list[str] | None = None
    doubtful: list[Mark] = field(default_factory=list)


def in_code_points(
    texts: Iterable[MarkedText], offsets: Offsets | None, summary: Summary
) -> Iterator[MarkedText]:
    """From the first text for which the unit matters, texts wait until it is clear."""
    held: list[tuple[MarkedText, list[Mark] | None]] = []
    for_utf16 = {None: 0, "utf-16": 1, "code-points": -1}[offsets] * _ENOUGH_EVIDENCE
    for marked in texts:
        as_utf16 = _other_reading(marked, summary)
        if as_utf16 and marked.marks and abs(for_utf16) < _ENOUGH_EVIDENCE:
            for_utf16 += _faults(marked.marks, marked.text) - _faults(as_utf16, marked.text)
        held.append((marked, as_utf16))
        if held[0][1] is None or abs(for_utf16) >= _ENOUGH_EVIDENCE or len(held) >= _MOST_HELD:
            yield from (_settled(*each, for_utf16, summary) for each in held)
            held.clear()
    yield from (_settled(*each, for_utf16, summary) for each in held)


def _other_reading(marked: MarkedText, summary: Summary) -> list[Mark] | None:
    """The marks as UTF-16 would place them, if that differs and the record cannot tell.

    A record can tell if it has tokens to go by, or if its spans quote their text.
    """
    marks, text = marked.marks, marked.text
    if not marks or marked.words or is_list_of(marked.record.get("tokens"), dict):
        return None
    if any(mark.quote is not None for mark in marks):
        if any(mark.misquotes(text) for mark in marks):
            readings = [marks, *(_recounted(marks, text, doubled) for doubled in _DOUBLED)]
            marked.marks = min(readings, key=lambda each: sum(m.misquotes(text) for m in each))
            if marked.marks is not marks:
                kind = "Records that count an emoji or a line break as two, recounted"
                summary.repairs[kind].add(marked.place)
        return None
    as_utf16 = marks if text.isascii() else _recounted(marks, text, ASTRAL)
    return as_utf16 if _differing(marks, as_utf16, text) else None


def _differing(marks: list[Mark], others: list[Mark], text: str) -> list[Mark]:
    """The marks of either reading that are another span in the other, white space aside."""

    def trimmed(mark: Mark) -> tuple[int, str]:
        covered = text[mark.edges[0] : mark.edges[-1]]
        return mark.edges[0] + len(covered.rstrip()), covered.strip()

    pairs = (pair for pair in zip(marks, others, strict=True) if pair[0] != pair[1])
    return [mark for pair in pairs if trimmed(pair[0]) != trimmed(pair[1]) for mark in pair]


def _recounted(marks: list[Mark], text: str, doubled: re.Pattern[str]) -> list[Mark]:
    """In code points, from offsets in which each of some characters counts twice."""
    halves = [match.start() + n for n, match in enumerate(doubled.finditer(text), 1)]
    return [
        mark._replace(edges=tuple(edge - bisect_left(halves, edge) for edge in mark.edges))
        for mark in marks
    ]


def _faults(marks: list[Mark], text: str) -> int:
    """Annotators seldom cut a word, take in a space or mark no word at all."""
    faults = 0
    for start, end in (piece for mark in marks for piece in mark.pieces):
        if not start < end <= len(text):
            faults += 4
            continue
        faults += 2 * (not any(map(str.isalnum, text[start:end])))
        faults += text[start].isspace() + text[end - 1].isspace()
        faults += 2 * sum(0 < i < len(text) and text[i - 1 : i + 1].isalnum() for i in (start, end))
    return faults


def _settled(
    marked: MarkedText, as_utf16: list[Mark] | None, for_utf16: int, summary: Summary
) -> MarkedText:
    if as_utf16 is None or marked.marks is None or for_utf16 < 0:
        return marked
    if for_utf16 > 0:
        summary.remark("Offsets count UTF-16 units, in which an emoji is two (see `offsets`)")
        marked.marks = as_utf16
        return marked
    kind = "Records whose offsets may count code points or UTF-16, left unknown (give `offsets`)"
    summary.repairs[kind].add(marked.place)
    marked.doubtful = _differing(marked.marks, as_utf16, marked.text)
    doubtful = set(marked.doubtful)
    marked.marks = [mark for mark in marked.marks if mark not in doubtful]
    return marked
