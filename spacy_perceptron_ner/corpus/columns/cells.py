"""Splitting the lines of a column file into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

_BLANKS = re.compile(r"[ \t]+")


@dataclass(frozen=True)
class Separator:
    """What stands between cells. A space means any run of white space."""

    character: str
    quoted: bool = False

    def split(self, line: str) -> list[str]:
        if self.character == " ":
            return line.split()
        cells = line.split(self.character)
        if self.quoted and '"' in line:
            with suppress(csv.Error):  # A quotation mark that opens no cell is a word.
                cells = next(csv.reader([line.rstrip()], delimiter=self.character, strict=True))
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


def usual_width(rows: Sequence[list[str]]) -> int:
    """The commonest number of cells, and of equally common ones the first."""
    return Counter(map(len, rows)).most_common(1)[0][0]


def possible_separators(lines: Sequence[str]) -> Iterator[Separator]:
    """The separators that divide at least half of the lines, likeliest first."""
    text = "\n" + "".join(lines)
    # Tab-separated corpora hold bare quotation marks, unless a spreadsheet or R wrote them.
    quotes_tabs = '\n"\t' not in text and (
        '""""\t' in text or all('\t"' in line and line.rstrip().endswith('"') for line in lines)
    )
    for character, quoted in ("\t", quotes_tabs), (",", True), (";", True), ("|", True):
        if 2 * sum(character in line for line in lines) >= len(lines):
            yield Separator(character, quoted)
    if 2 * sum(len(line.split()) > 1 for line in lines) >= len(lines):
        yield Separator(" ")
