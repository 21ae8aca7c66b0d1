"""Splitting the lines of a column file into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from ..tags import O_TAG, UNKNOWN

_BLANKS = re.compile(r"[ \t]+")
# What Label Studio's CoNLL has between a word and its tag, whose label may hold spaces.
LABEL_STUDIO_FILLER = " -X- _ "
_LONGEST_CELL_LINES = 10


@dataclass(frozen=True)
class Separator:
    """What stands between cells. A space means any run of white space."""

    character: str
    quoted: bool = False
    # Where only the rows of entities have further cells: the width of the others, and of those.
    ragged: tuple[int, int] | None = None

    def split(self, line: str) -> list[str]:
        if self.character == " ":
            return line.rstrip().split(None, 3) if LABEL_STUDIO_FILLER in line else line.split()
        cells = line.split(self.character)
        if self.quoted and '"' in line:
            with suppress(csv.Error):  # A quotation mark that opens no cell is a word.
                cells = next(csv.reader([line.rstrip()], delimiter=self.character, strict=True))
        if self.ragged and self.ragged[0] <= len(cells) < self.ragged[1]:
            cells += [UNKNOWN] * (self.ragged[1] - len(cells))
        return list(map(str.strip, cells))

    def resplit(self, line: str, width: int) -> list[str] | None:
        """Find `width` cells in a line that `split` gave another number for, if that is safe."""
        cells = self.split(line)
        if len(cells) > width and not any(cells[width:]):
            return cells[:width]
        if self.character in " \t":
            # Spaces typed for a tab, or a word that holds a no-break space or is one.
            cells = _BLANKS.split(line.strip(" \t\n"))
            if line[0] == " " and len(cells) == width - 1:
                cells.insert(0, "")
        return list(map(str.strip, cells)) if len(cells) == width else None

    def join_rows(self, lines: Iterable[str], width: int) -> Iterator[str]:
        """Put a row with quoted line breaks in the place of its first line, and "" in the rest."""
        lines = iter(lines)
        ahead: list[str] = []
        while line := ahead.pop(0) if ahead else next(lines, ""):
            length = 0
            if line.count('"') % 2 and len(self.split(line)) < width:
                ahead += islice(lines, _LONGEST_CELL_LINES - len(ahead))
                length = next((n for n, rest in enumerate(ahead, 1) if rest.count('"') % 2), 0)
                if len(self.split(row := "".join([line, *ahead[:length]]))) != width:
                    row, length = line, 0
                line, ahead = row, ahead[length:]
            yield line
            yield from [""] * length


def usual_width(rows: Sequence[list[str]]) -> int:
    """The commonest number of cells, and of equally common ones the first."""
    return Counter(map(len, rows)).most_common(1)[0][0]


def _raggedness(lines: Sequence[str]) -> tuple[int, int] | None:
    """Rows may end at their O, and go on after an entity's tag with its details or inner tags."""
    widths = Counter(line.count("\t") + 1 for line in lines if line.endswith(f"\t{O_TAG}\n"))
    if not widths:
        return None
    short = widths.most_common(1)[0][0]
    rows = [line.rstrip().split("\t") for line in lines if line.count("\t") >= short]
    entities = [row for row in rows if len(row) > short and row[short - 1][:2] in ("B-", "I-")]
    if 100 * len(entities) <= len(lines) or 2 * len(entities) <= len(rows):
        return None
    return short, max(map(len, entities))


def possible_separators(lines: Sequence[str]) -> Iterator[Separator]:
    """The separators that divide at least half of the lines, likeliest first."""
    text = "\n" + "".join(lines)
    # Tab-separated corpora hold bare quotation marks, unless a spreadsheet or R wrote them.
    quotes_tabs = '\n"\t' not in text and (
        '""""\t' in text or all('\t"' in line and line.rstrip().endswith('"') for line in lines)
    )
    for character, quoted in ("\t", quotes_tabs), (",", True), (";", True), ("|", True):
        if 2 * sum(character in line for line in lines) >= len(lines):
            yield Separator(character, quoted, _raggedness(lines) if character == "\t" else None)
    if 2 * sum(len(line.split()) > 1 for line in lines) >= len(lines):
        yield Separator(" ")
