"""Gold Docs from column files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...errors import InputError
from ..docs import make_doc
from ..places import Place, set_origin
from ..sources import Source
from ..summary import Summary
from ..tag_reader import TagReader
from .conllu_entities import annotate_words
from .passages import ColumnFile, Passage
from .schema import Schema

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab


def read_columns(source: Source, vocab: Vocab, summary: Summary, gold: bool) -> Iterator[Doc]:
    file = ColumnFile(source, summary, needs_tags=True)
    schema = file.schema
    if schema.chunk == schema.tag:  # The chunks are what is to be learnt, so they are no input.
        schema.chunk = None
    _state_choice_of_columns(schema, summary)
    _state_what_is_unread(file, gold)
    reader = TagReader(schema.notation, summary, source.options.spans_key)
    for passage in file:
        doc = passage_doc(passage, schema, vocab)
        set_origin(doc, Place(source.name, passage.first_line), passage.line_numbers)
        if schema.layers:
            _check_for_heading(passage, schema)
            layers = [passage.column(layer) for layer in schema.layers]
            reader.annotate(doc, layers, passage.sentence_starts, passage.place_of)
        elif schema.conllu and schema.conllu.entities is not None:
            annotate_words(doc, passage, schema, reader)
        elif schema.conllu or not gold:
            summary.count(len(doc))
        else:
            raise InputError(
                f"{source.name}: found no column of tags; name it with `tag_column`, "
                "or give `tag_names` if the tags are numbers"
            )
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


def _check_for_heading(passage: Passage, schema: Schema) -> None:
    if passage.line_numbers[0] == 1:
        for cell in (passage.rows[0][layer] for layer in schema.layers):
            if not schema.notation.reads(cell):
                raise InputError(
                    f"{passage.place_of(0)}: {schema.notation.complaint(cell)}; "
                    "if this row holds headings, give that of the tags as `tag_column`"
                )


def _state_what_is_unread(file: ColumnFile, gold: bool) -> None:
    schema, remark = file.schema, file.summary.remark
    if file.is_from_label_studio:
        remark("Label Studio's CoNLL tags unfinished tasks O; its JSON tells them apart")
    elif schema.conllu and not schema.layers and schema.conllu.entities is None:
        if gold or any("Entity=" in line for line in file.head):
            remark("Found no NER=, NE= or name= in MISC; the brackets of Entity= are not read")
    elif not (schema.layers or schema.conllu) and schema.pos is None and schema.width > 1:
        remark("Found no column of tags (see `tag_column` and `tag_names`)")


def _state_choice_of_columns(schema: Schema, summary: Summary) -> None:
    rivals = [i + 1 for i in schema.tag_candidates if i not in (*schema.layers, schema.word)]
    if schema.layers and (rivals or schema.word or schema.width > 2):
        numbers = ", ".join(str(i + 1) for i in schema.layers)
        tags = f"column {numbers}" if len(schema.layers) == 1 else f"the layers {numbers}"
        other = f"; column {rivals[-1]} could be the tags too (`tag_column`)" if rivals else ""
        summary.remark(f"Words are from column {schema.word + 1}, tags from {tags}{other}")
