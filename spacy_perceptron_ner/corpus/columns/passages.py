"""Dividing a column file into documents, sentences and rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, islice
from operator import itemgetter

from ...errors import InputError
from ..places import Place
from ..sources import Source
from ..summary import Summary
from ..tags import UNKNOWN
from .cells import LABEL_STUDIO_FILLER
from .schema import DOCSTART, METADATA, NEWDOC, find_schema

HEAD_LINES = 10_000
_KNOWN_ROWS = 20_000
_LINES_FOR_A_DAMAGED_ROW = 100  # With more damage than that, the schema is in doubt.


class Line(Enum):
    """What a line is, when it is not a token."""

    BLANK = auto()
    COMMENT = auto()
    NEWDOC = auto()
    DOCSTART = auto()
    HEADER = auto()
    WORDLESS = auto()
    CONTINUED = auto()  # Its text stands with the line on which its row began.


@dataclass
class Passage:
    """One document's stretch of a file. Laid end to end, the passages' lines are the file."""

    file_name: str
    first_line: int
    lines: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    line_numbers: list[int] = field(default_factory=list)
    sentence_starts: list[int] = field(default_factory=list)
    other_lines: dict[int, Line] = field(default_factory=dict)

    def column(self, index: int) -> list[str]:
        return list(map(itemgetter(index), self.rows))

    def place_of(self, token: int) -> Place:
        return Place(self.file_name, self.line_numbers[token])


class ColumnFile:
    """A column file, whose first lines are read ahead to find its schema."""

    def __init__(self, source: Source, summary: Summary, *, needs_tags: bool = False) -> None:
        self.needs_tags = needs_tags
        self.source = source
        self.summary = summary
        self._known_rows: dict[str, list[str]] = {}  # Most lines of a corpus are repeats.
        self._damaged_lines: set[int] = set()
        self._rest = source.lines()
        self.head = list(islice(self._rest, HEAD_LINES))
        try:
            self.schema = find_schema(self.head, source.options)
        except InputError as error:
            raise InputError(f"{source.name}: {error}") from None
        # Its export has one -DOCSTART-, and then each task as if it were a sentence.
        opening = "".join(self.head[:2])
        self.is_from_label_studio = (
            opening.startswith(f"{DOCSTART} -X- O\n") and LABEL_STUDIO_FILLER in opening
        )

    def __iter__(self) -> Iterator[Passage]:
        return self.passages(chain(self.head, self._rest))

    def passages(self, lines: Iterable[str]) -> Iterator[Passage]:
        schema = self.schema
        has_documents = schema.document is not None or any(
            DOCSTART in line or NEWDOC.match(line) for line in self.head
        )
        sentences, documents = _Numbering(schema.sentence), _Numbering(schema.document)
        has_documents &= not self.is_from_label_studio
        if schema.separator.quoted:
            lines = schema.separator.join_rows(lines, schema.width)
        is_numbered = schema.sentence is not None or schema.document is not None
        passage = Passage(self.source.name, first_line=1)
        new_sentence, new_document = True, False
        for number, line in enumerate(lines, 1):
            row = self._known_rows.get(line) or self._read(line, number, new_sentence)
            if not isinstance(row, list):
                passage.other_lines[number] = row
                if row in (Line.DOCSTART, Line.NEWDOC) and not self.is_from_label_studio:
                    has_documents = new_document = True
                new_sentence |= row is Line.BLANK and schema.sentence is None
            else:
                if is_numbered:
                    new_sentence |= sentences.moves_on(row)
                    new_document |= documents.moves_on(row)
                if new_sentence or new_document:
                    if passage.rows and (new_document or not has_documents):
                        yield passage
                        passage = Passage(self.source.name, first_line=number)
                    passage.sentence_starts.append(len(passage.rows))
                    new_sentence = new_document = False
                passage.rows.append(row)
                passage.line_numbers.append(number)
            passage.lines.append(line)
        if not passage.rows:
            raise InputError(f"{self.source.name}: empty, or without any words")
        yield passage

    def _read(self, line: str, number: int, between_sentences: bool) -> list[str] | Line:
        """The cells of a token's row, or the kind of any other line."""
        schema = self.schema
        cells = schema.separator.split(line)
        if not any(cells):
            return Line.BLANK if line else Line.CONTINUED
        if number <= schema.header_line:
            return Line.HEADER if number == schema.header_line else self._skip_remark(number)
        if line[0] == "#":
            if METADATA.match(line):
                return Line.NEWDOC if NEWDOC.match(line) else Line.COMMENT
            if between_sentences and schema.is_comment(line, cells):
                return self._skip_remark(number)
        if DOCSTART in line and (DOCSTART in cells or line.startswith(DOCSTART)):
            return Line.DOCSTART
        if len(cells) != schema.width:
            if (even := schema.separator.resplit(line, schema.width)) is None:
                found = f"but found {len(cells)} in {line.strip()[:60]!r}"
                cause = f"expected {schema.width} columns as in the other rows, {found}"
                return self._damaged_row(cells, number, cause)
            cells = even
        if schema.conllu and not schema.conllu.is_word(cells):
            return Line.WORDLESS
        if not cells[schema.word]:
            self.summary.repairs["Rows without a word, skipped"].add(self.source.place(number))
            return Line.WORDLESS
        if schema.tag is not None and not cells[schema.tag]:
            if self.needs_tags:
                return self._damaged_row(cells, number, schema.notation.complaint(""))
            cells[schema.tag] = UNKNOWN
        if line[0] != "#" and len(self._known_rows) < _KNOWN_ROWS:
            self._known_rows[line] = cells
        return cells

    def _skip_remark(self, number: int) -> Line:
        self.summary.repairs["Comments and titles, skipped"].add(self.source.place(number))
        return Line.COMMENT

    def _damaged_row(self, cells: list[str], number: int, cause: str) -> list[str]:
        """A row with the word and unknown tags, as long as such rows are rare."""
        place, schema = self.source.place(number), self.schema
        self._damaged_lines.add(number)
        if len(self._damaged_lines) * _LINES_FOR_A_DAMAGED_ROW > max(number, len(self.head)):
            others = len(self._damaged_lines) - 1
            first = min(self._damaged_lines)
            more = f" (and {others:,} more such rows from line {first} on)" if others else ""
            raise InputError(f"{place}: {cause}{more}")
        self.summary.repairs["Rows with too few or too many cells, left unknown"].add(place)
        row = [UNKNOWN if i in schema.layers else "" for i in range(schema.width)]
        row[schema.word] = next(filter(None, cells[schema.word :] + cells[::-1]))
        extra = len(cells) - schema.width
        if extra > 0 and schema.tag is not None and not schema.notation.reads(cells[schema.tag]):
            pieces = cells[schema.word : schema.word + extra + 1]  # The word holds the separator.
            row[schema.word] = schema.separator.character.join(pieces)
        return row


class _Numbering:
    """A column that numbers sentences or documents, on every row or only on their first."""

    def __init__(self, column: int | None) -> None:
        self.column = column
        self.current = ""

    def moves_on(self, row: list[str]) -> bool:
        if self.column is None or row[self.column] in ("", self.current):
            return False
        self.current = row[self.column]
        return True
