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

_WITHOUT_TAGS = {
    False: "Found no column of tags (see `tag_column` and `tag_names`)",
    True: "Found no NER=, NE= or name= in MISC; the brackets of Entity= are not read",
}


def read_columns(source: Source, vocab: Vocab, summary: Summary, gold: bool) -> Iterator[Doc]:
    file = ColumnFile(source, summary, needs_tags=True)
    schema = file.schema
    if schema.chunk == schema.tag:  # The chunks are what is to be learnt, so they are no input.
        schema.chunk = None
    _state_choice_of_columns(schema, summary)
    if file.is_from_label_studio:
        summary.remark("Label Studio's CoNLL tags unfinished tasks O; its JSON tells them apart")
    reader = TagReader(schema.notation, summary, source.options.spans_key)
    for passage in file:
        doc = passage_doc(passage, schema, vocab)
        set_origin(doc, Place(source.name, passage.first_line), passage.line_numbers)
        if schema.layers:
            layers = [passage.column(layer) for layer in schema.layers]
            reader.annotate(doc, layers, passage.sentence_starts, passage.place_of)
        elif schema.conllu and schema.conllu.entities is not None:
            annotate_words(doc, passage, schema, reader)
        elif schema.conllu or not gold:
            summary.remark(_WITHOUT_TAGS[schema.conllu is not None])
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


def _state_choice_of_columns(schema: Schema, summary: Summary) -> None:
    rivals = [i + 1 for i in schema.tag_candidates if i not in (*schema.layers, schema.word)]
    if schema.layers and (rivals or schema.word or schema.width > 2):
        numbers = ", ".join(str(i + 1) for i in schema.layers)
        tags = f"column {numbers}" if len(schema.layers) == 1 else f"the layers {numbers}"
        other = f"; column {rivals[-1]} could be the tags too (`tag_column`)" if rivals else ""
        summary.remark(f"Words are from column {schema.word + 1}, tags from {tags}{other}")
