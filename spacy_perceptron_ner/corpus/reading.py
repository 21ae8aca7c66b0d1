"""One way in for every format."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .columns.gold import read_columns
from .columns.passages import ColumnFile
from .docbin import read_docbin
from .docs import tokenize
from .options import DEFAULTS, ReadOptions
from .plain import read_plain
from .records.exports import text_of
from .records.gold import read_gold_records, records_of
from .sources import Location, Source, open_sources
from .summary import Summary

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


def read_gold(
    path: Location, nlp: Language, options: ReadOptions = DEFAULTS, summary: Summary | None = None
) -> Iterator[Doc]:
    """The annotated documents in a file, a folder or standard input (`-`).

    Tokens whose entity is unknown have `ent_iob` 0. A chunk column goes to `user_data[CHUNKS]`,
    and the (start, end, label) of spans that fit no tokens to `user_data[MISALIGNED]`.
    `place_of` gives the file and line of any token.
    """
    for source in open_sources(path, options):
        yield from _read(source, nlp, summary or Summary(), gold=True)


def read_docs(
    path: Location, nlp: Language, options: ReadOptions = DEFAULTS, summary: Summary | None = None
) -> Iterator[Doc]:
    """Like `read_gold`, but documents without annotation are welcome too."""
    for source in open_sources(path, options):
        yield from _read(source, nlp, summary or Summary(), gold=False)


def read_texts(path: Location, options: ReadOptions = DEFAULTS) -> Iterator[str]:
    """The text of each document, in any format. Words from columns are joined by spaces."""
    for source in open_sources(path, options):
        match source.format:
            case "text":
                yield from read_plain(source)
            case "columns":
                file = ColumnFile(source, Summary())
                yield from (" ".join(passage.column(file.schema.word)) for passage in file)
            case "spacy":
                from spacy.vocab import Vocab

                yield from (doc.text for doc in read_docbin(source, Vocab(), Summary()))
            case _:
                yield from (text_of(record, place) for place, record in records_of(source))


def _read(source: Source, nlp: Language, summary: Summary, gold: bool) -> Iterator[Doc]:
    match source.format:
        case "spacy":
            yield from read_docbin(source, nlp.vocab, summary)
        case "text" if not gold:
            summary.remark("Read as plain text, without annotation (see `format`)")
            for text in read_plain(source):
                doc = tokenize(nlp, text, source.name)
                summary.count(len(doc))
                yield doc
        case "columns" | "text":  # Gold that looks like plain text learns what it lacks.
            yield from read_columns(source, nlp.vocab, summary, gold)
        case _:
            yield from read_gold_records(source, nlp, summary, gold)
