"""Text files whose spans stand on lines of their own: brat and PubTator."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ...errors import InputError
from ..places import Place
from ..sources import Source, open_sources
from .marks import Mark
from .parsing import Record

_EDGES = r"\d{1,18} \d{1,18}"
_BRAT_SPAN = re.compile(rf"T\S*\s+(\S+) ({_EDGES}(?:; ?{_EDGES})*)(?:\s(.*))?")
_BRAT_OTHER = re.compile(r"([REAMN#]\S*|\*)\t|\s*$")  # Relations, events, attributes and notes.
_PUBTATOR_TEXT = re.compile(r"([^\t|]+)\|[a-z]\|(.*)")
_PUBTATOR_SPAN = re.compile(r"[^\t]+\t(\d{1,18})\t(\d{1,18})\t([^\t]*)\t([^\t\n]+)")
_PUBTATOR_RELATION = re.compile(r"[^\t]+\t[^\t\d][^\t]*\t")


def brat_records(source: Source) -> Iterator[tuple[Place, Record]]:
    """`source` is either file of the pair (brat.nlplab.org/standoff.html)."""
    path = Path(source.name)
    is_text = path.suffix == ".txt"
    partner = path.with_suffix(".ann" if is_text else ".txt")
    if not partner.is_file():
        raise InputError(f"{path}: brat keeps a text and its spans apart, and {partner} is missing")
    for other in open_sources(partner, source.options):
        texts, spans = (source, other) if is_text else (other, source)
        text = "".join(texts.lines())
        breaks = [match.end() for match in re.finditer("\n", text)]
        yield Place(texts.name, 1, breaks=breaks), {"text": text, "spans": _brat_marks(spans)}


def _brat_marks(source: Source) -> list[Mark]:
    marks: list[Mark] = []
    for number, line in enumerate(source.lines(), 1):
        if span := _BRAT_SPAN.fullmatch(line.strip()):
            marks.append(Mark(tuple(map(int, re.findall(r"\d+", span[2]))), span[1], span[3]))
        elif _BRAT_OTHER.match(line):
            continue
        elif marks and "\t" not in line and _lacks_text(marks[-1]):
            marks[-1] = marks[-1]._replace(quote=f"{marks[-1].quote} {line.strip()}")
        else:
            raise InputError(f"{source.place(number)}: not a line of brat's: {line.strip()!r:.60}")
    return marks


def _lacks_text(mark: Mark) -> bool:
    """Other tools than brat itself let a span's text run on over a line break."""
    return mark.quote is not None and len(mark.quote) < sum(b - a for a, b in mark.pieces)


def pubtator_records(source: Source) -> Iterator[tuple[Place, Record]]:
    """Offsets run on from the title to the abstract, with one character between them."""
    lines = ((number, line) for number, line in enumerate(source.lines(), 1) if line.strip())
    for _, document in groupby(lines, lambda each: re.split(r"[|\t]", each[1], maxsplit=1)[0]):
        parts, marks, numbered = [], [], list(document)
        for number, line in numbered:
            if part := _PUBTATOR_TEXT.match(line):
                parts.append(part[2])
            elif span := _PUBTATOR_SPAN.match(line):
                marks.append(Mark((int(span[1]), int(span[2])), span[4].strip(), span[3]))
            elif not _PUBTATOR_RELATION.match(line):
                raise InputError(f"{source.place(number)}: not a line of PubTator's: {line!r:.60}")
        breaks = [len(parts[0]) + 1] if parts else []
        place = Place(source.name, numbered[0][0], breaks=breaks)
        yield place, {"text": "\n".join(parts), "spans": marks}
