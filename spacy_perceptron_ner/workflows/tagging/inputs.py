"""The documents to tag in a file, read past any bad records."""

import codecs
from collections.abc import Iterator
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc

from ...corpus import Source, read_for_tagging, read_texts
from ...corpus.exports import text_of
from ...corpus.plain import read_plain
from ...corpus.records import OnBadRecord, Record, read_records
from ...errors import InputError


def read_inputs(
    source: Source, nlp: Language, on_bad: OnBadRecord
) -> Iterator[tuple[str | Doc, Record]]:
    """What the pipeline is to see of each document, and the record that its entities go into."""
    match source.format:
        case "columns":
            for doc, lines in read_for_tagging(source, nlp):
                yield doc, {"text": " ".join(lines.passage.column(lines.layout.word))}
        case "json" | "table":
            yield from _with_fields(_line_by_line(source, on_bad), nlp.max_length, on_bad)
        case "text":
            for text in read_plain(_line_by_line(source, on_bad), on_bad):
                yield text, {"text": text}
        case "spacy":
            for text in read_texts(source):
                yield _within(nlp.max_length, text, source.name), {"text": text}


def _with_fields(source: Source, limit: int, on_bad: OnBadRecord) -> Iterator[tuple[str, Record]]:
    for place, record in read_records(source, on_bad, parse_cells=False):
        try:
            record["text"] = _within(limit, text_of(record, place), place)
        except InputError as error:
            on_bad(error)
        else:
            yield record["text"], record


def _within(limit: int, text: str, place: str) -> str:
    if len(text) > limit:
        raise InputError(f"{place}: a text is longer than {limit:,} characters")
    return text


def _line_by_line(source: Source, on_bad: OnBadRecord) -> Source:
    """Where lines are records, a byte that is not UTF-8 need spoil only one of them."""
    has_records = source.format == "json" or (source.format == "text" and source.options.lines)
    is_utf8 = codecs.lookup(source.options.charset).name == "utf-8" and "\0" not in source.sample
    return _Utf8Lines(source, on_bad) if has_records and is_utf8 else source


class _Utf8Lines(Source):
    """Reads Latin-1, which leaves every byte as it is, and then decodes each line by itself."""

    def __init__(self, source: Source, on_bad: OnBadRecord) -> None:
        options = replace(source.options, charset="latin-1", format=source.format)
        super().__init__(source.name, source._stream, options)
        self._source, self._on_bad = source, on_bad

    def lines(self) -> Iterator[str]:
        for number, line in enumerate(super().lines(), 1):
            try:
                yield line.encode("latin-1").decode().removeprefix("\ufeff") or "\n"
            except UnicodeDecodeError:
                self._on_bad(self._source._undecodable(self.place(number)))
                yield "\n"
