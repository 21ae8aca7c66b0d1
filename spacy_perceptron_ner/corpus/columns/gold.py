"""Gold Docs from column files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...errors import InputError
from ..docs import make_doc
from ..sources import Source
from ..summary import Summary
from ..tag_reader import TagReader
from .passages import ColumnFile, Passage
from .schema import Schema

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab


def read_columns(source: Source, vocab: Vocab, summary: Summary, gold: bool) -> Iterator[Doc]:
    file = ColumnFile(source, summary)
    schema = file.schema
    if schema.chunk == schema.tag:  # The chunks are what is to be learnt, so they are no input.
        schema.chunk = None
    _state_choice_of_columns(schema, summary)
    reader = TagReader(schema.notation, summary)
    for passage in file:
        doc = passage_doc(passage, schema, vocab)
        if schema.tag is not None:
            tags = passage.column(schema.tag)
            reader.annotate(doc, tags, passage.sentence_starts, passage.place_of)
        elif schema.is_conllu or not gold:
            summary.count(len(doc))
        else:
            raise InputError(f"{source.name}: found no column of tags; name it with `tag_column`")
        yield doc
    reader.finish()


def passage_doc(passage: Passage, schema: Schema, vocab: Vocab) -> Doc:
    """Everything in a passage but its entities."""
    return make_doc(
        vocab,
        passage.column(schema.word),
        sentence_starts=passage.sentence_starts,
        pos=None if schema.pos is None else passage.column(schema.pos),
        chunks=None if schema.chunk is None else passage.column(schema.chunk),
    )


def _state_choice_of_columns(schema: Schema, summary: Summary) -> None:
    rivals = [i + 1 for i in schema.tag_candidates if i not in (schema.tag, schema.word)]
    if schema.tag is not None and (rivals or schema.word or schema.width > 2):
        choice = f"Words are from column {schema.word + 1}, tags from column {schema.tag + 1}"
        other = f"; column {rivals[-1]} could be the tags too (`tag_column`)" if rivals else ""
        summary.remark(choice + other)
