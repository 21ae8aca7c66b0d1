"""Gold Docs from column files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import InputError
from .docs import make_doc
from .layout import Layout
from .passages import ColumnFile, Passage
from .sources import Source
from .summary import Summary
from .tag_reader import TagReader

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab


def read_columns(source: Source, vocab: Vocab, summary: Summary, gold: bool) -> Iterator[Doc]:
    file = ColumnFile(source, summary)
    layout = file.layout
    if layout.chunk == layout.tag:  # The chunks are what is to be learnt, so they are no input.
        layout.chunk = None
    _state_choice_of_columns(layout, summary)
    reader = TagReader(layout.notation, summary)
    for passage in file:
        doc = passage_doc(passage, layout, vocab)
        if layout.tag is not None:
            tags = passage.column(layout.tag)
            reader.annotate(doc, tags, passage.sentence_starts, passage.place_of)
        elif layout.is_conllu or not gold:
            summary.count(len(doc))
        else:
            raise InputError(f"{source.name}: found no column of tags; name it with --tag-column")
        yield doc
    reader.finish()


def passage_doc(passage: Passage, layout: Layout, vocab: Vocab) -> Doc:
    """Everything in a passage but its entities."""
    return make_doc(
        vocab,
        passage.column(layout.word),
        sentence_starts=passage.sentence_starts,
        pos=None if layout.pos is None else passage.column(layout.pos),
        chunks=None if layout.chunk is None else passage.column(layout.chunk),
    )


def _state_choice_of_columns(layout: Layout, summary: Summary) -> None:
    rivals = [i + 1 for i in layout.tag_candidates if i not in (layout.tag, layout.word)]
    if layout.tag is not None and (rivals or layout.word or layout.width > 2):
        choice = f"Words are from column {layout.word + 1}, tags from column {layout.tag + 1}"
        other = f"; column {rivals[-1]} could be the tags too (--tag-column)" if rivals else ""
        summary.remark(choice + other)
