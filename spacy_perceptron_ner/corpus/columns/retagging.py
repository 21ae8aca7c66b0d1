"""Tagging a column file: its words go out as Docs, and its lines come back with one more cell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..groups import spans_of
from ..nesting import layers_of
from ..options import DEFAULTS, ReadOptions
from ..sources import Location, open_sources
from ..summary import Summary
from ..tags import O_TAG, Notation, Scheme, Spelling, best_scheme, decode, encode, spellings
from .gold import passage_doc
from .passages import HEAD_LINES, ColumnFile, Line, Passage
from .schema import Schema

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Rows that are no tokens get a cell too, so that the columns stay even.
_FILLERS = {Line.DOCSTART: O_TAG, Line.WORDLESS: O_TAG, Line.HEADER: "predicted"}


@dataclass(frozen=True)
class ColumnLines:
    """The lines that a Doc was read from."""

    passage: Passage
    schema: Schema
    scheme: Scheme

    def with_tags(self, doc: Doc, spans_key: str | None = None, depth: int = 1) -> str:
        """The lines, with the Doc's entities appended as the file itself would spell them.

        A span group takes a cell for each of `depth` layers, the outermost first.
        """
        passage, separator = self.passage, self.schema.separator.character
        notation = self.schema.notation if self.schema.notation.has_labels else Notation()
        starts = set(passage.sentence_starts)
        layers = [*layers_of(spans_of(doc, spans_key)), *[[]] * depth][:depth]
        columns = [encode(layer, len(doc), self.scheme, starts, notation) for layer in layers]
        # A label must stay one cell.
        columns = [[tag.replace(separator, "_") for tag in column] for column in columns]
        rows = map(separator.join, zip(*columns, strict=True))
        cells = dict(zip(passage.line_numbers, rows, strict=True))
        cells |= {
            number: separator.join([_FILLERS[kind]] * depth)
            for number, kind in passage.other_lines.items()
            if kind in _FILLERS
        }
        numbered = enumerate(passage.lines, passage.first_line)
        lines = ((number, line.rstrip("\n")) for number, line in numbered if line)
        return "".join(
            f"{line.rstrip(' ')}{separator}{cells[number]}\n" if number in cells else f"{line}\n"
            for number, line in lines
        )


def read_for_tagging(
    path: Location, nlp: Language, options: ReadOptions = DEFAULTS
) -> Iterator[tuple[Doc, ColumnLines]]:
    """Each document of a column file without its entities, for `nlp.pipe(as_tuples=True)`."""
    for source in open_sources(path, options):
        file = ColumnFile(source, Summary())
        scheme = _opening_scheme(file)
        for passage in file:
            doc = passage_doc(passage, file.schema, nlp.vocab)
            yield doc, ColumnLines(passage, file.schema, scheme)


def _opening_scheme(file: ColumnFile) -> Scheme:
    column, notation = file.schema.tag, file.schema.notation
    counts: Counter[Spelling] = Counter()
    if column is not None:
        for passage in file.passages(file.head):
            tags = [notation[t] if notation.reads(t) else None for t in passage.column(column)]
            starts = set(passage.sentence_starts)
            counts.update(spellings(decode(tags, starts), tags, starts))
    scheme = best_scheme(counts)
    # IOB1 looks like IO until two entities touch, which may be further on.
    return "iob1" if scheme == "io" and len(file.head) == HEAD_LINES else scheme
