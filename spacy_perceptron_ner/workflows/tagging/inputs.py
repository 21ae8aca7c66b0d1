"""The documents to tag in a file, read past any bad records."""

from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ...corpus import Source, read_for_tagging, read_texts
from ...corpus.docs import within_limit
from ...corpus.plain import read_plain
from ...corpus.records.exports import text_of
from ...corpus.records.parsing import OnBadRecord, Record, read_records
from ...errors import InputError


def read_inputs(
    source: Source, nlp: Language, on_bad: OnBadRecord
) -> Iterator[tuple[str | Doc, Record]]:
    """What the pipeline is to see of each document, and the record that its entities go into."""
    if source.format == "json" or (source.format == "text" and source.options.lines):
        source.on_undecodable = on_bad  # Lines are records, so a stray byte spoils only one.
    match source.format:
        case "columns":
            for doc, lines in read_for_tagging(source, nlp):
                yield doc, {"text": " ".join(lines.passage.column(lines.schema.word))}
        case "json" | "table":
            yield from _with_fields(source, nlp.max_length, on_bad)
        case "text":
            for text in read_plain(source, on_bad):
                yield text, {"text": text}
        case _:
            for text in read_texts(source):
                yield within_limit(nlp.max_length, text, source.name), {"text": text}


def _with_fields(source: Source, limit: int, on_bad: OnBadRecord) -> Iterator[tuple[str, Record]]:
    for place, record in read_records(source, on_bad, as_written=True):
        try:
            record["text"] = within_limit(limit, text_of(record, place), place)
        except InputError as error:
            on_bad(error)
        else:
            yield record["text"], record
