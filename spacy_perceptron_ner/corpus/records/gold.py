"""Docs from records, which keep a text apart from its annotations."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ...errors import InputError
from ..docs import make_doc, tokenize
from ..offsets import SpanFitter
from ..options import ReadOptions
from ..places import Place, set_origin
from ..sources import Source
from ..summary import Summary
from ..tag_reader import TagReader
from ..tags import Entity, Notation
from . import exports, label_studio
from .dialects import in_common_form
from .inline import iob_records, opennlp_records, python_records
from .marks import Mark, encodable
from .parsing import Record, TokenRecord, read_records
from .standoff import brat_records, pubtator_records
from .units import MarkedText, in_code_points
from .webanno import webanno_records

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

_READERS: dict[str, Callable[[Source], Iterator[tuple[Place, Record]]]] = {
    "brat": brat_records,
    "iob": iob_records,
    "opennlp": opennlp_records,
    "pubtator": pubtator_records,
    "python": python_records,
    "webanno": webanno_records,
}


def records_of(source: Source) -> Iterator[tuple[Place, Record]]:
    """Each record as a text with its spans, or as words with their tags."""
    if source.format in _READERS:
        return _READERS[source.format](source)
    return in_common_form(read_records(source))


def read_gold_records(source: Source, nlp: Language, summary: Summary, gold: bool) -> Iterator[Doc]:
    options, documents_before = source.options, summary.documents
    tag_reader = TagReader(Notation.of_numbered(options.numbered_tags), summary, options.spans_key)
    for marked in in_code_points(_marked_texts(source, summary, gold), options.offsets, summary):
        doc = _bare_doc(marked, nlp, summary)
        set_origin(doc, marked.place)
        if marked.tags:
            _annotate_words(doc, marked.tags, marked, tag_reader)
        elif marked.marks is None:
            summary.count(len(doc))
        else:
            _annotate(doc, marked, options, summary)
        yield doc
    tag_reader.finish()
    if summary.documents == documents_before and source.format != "brat":
        raise InputError(
            f'{source.name}: no accepted record has "spans", "entities" or "label"; '
            "give any other key as `tag_column`"
        )


def _marked_texts(source: Source, summary: Summary, gold: bool) -> Iterator[MarkedText]:
    options = source.options
    for place, record in label_studio.one_for_each_task(records_of(source), summary):
        if exports.is_turned_down(record, place):
            summary.repairs["Rejected or ignored records, skipped"].add(place)
            continue
        words = exports.words_of(record, place)
        if words and (tags := exports.tags_of(record, len(words), place, options)):
            yield MarkedText(place, record, "", words=words, tags=tags)
            continue
        text = exports.text_of(record, place)
        if not text.strip():
            summary.repairs["Records without text, skipped"].add(place)
            continue
        marks = exports.annotation_of(record, text, place, options, summary)
        if marks is None and gold:
            summary.repairs["Records without annotation, skipped"].add(place)
            continue
        yield MarkedText(
            place, record, text, marks, words if exports.counts_words(record) else None
        )


def _annotate_words(doc: Doc, tags: list[str], marked: MarkedText, reader: TagReader) -> None:
    starts = marked.record.sentence_starts if isinstance(marked.record, TokenRecord) else []
    reader.annotate(doc, [tags], starts, lambda _: marked.place)


def _annotate(doc: Doc, marked: MarkedText, options: ReadOptions, summary: Summary) -> None:
    text, place = marked.text, marked.place
    spans, unknown = [], exports.unknown_of(marked.record, text, place)
    for mark in marked.marks or ():
        if fault := _fault(mark, text):
            shown = mark.quote or text[mark.edges[0] : mark.edges[-1]]
            summary.repairs[f"{fault}, left unknown"].add(f"{place}: {shown!r:.40}")
            unknown.append(mark)
        else:
            spans.append(Entity(min(mark.edges), max(mark.edges), str(mark.label)))
    pieces = [Entity(*piece, "") for mark in unknown + marked.doubtful for piece in mark.pieces]
    SpanFitter(doc, text, place, summary).annotate(
        spans, pieces, options.alignment, options.spans_key
    )


def _fault(mark: Mark, text: str) -> str | None:
    """Why a mark cannot be an entity. Pieces with only white space between them are one."""
    if mark.misquotes(text):
        return "Spans whose offsets miss their text"
    gaps = pairwise(sorted(mark.pieces)) if len(mark.edges) > 2 else ()
    if any(text[end:start].strip() for (_, end), (start, _) in gaps):
        return "Discontinuous spans"
    return None if mark.label else "Spans without a label"


def _bare_doc(marked: MarkedText, nlp: Language, summary: Summary) -> Doc:
    record, place, words = marked.record, marked.place, marked.words
    if words and isinstance(record, TokenRecord):
        pos = record.pos and [encodable(tag, place) for tag in record.pos]
        return make_doc(nlp.vocab, words, sentence_starts=record.sentence_starts, pos=pos)
    if words:
        return make_doc(nlp.vocab, words)
    if record.get("tokens") and not exports.words_of(record, place):
        try:
            return _from_tokens(nlp.vocab, marked.text, record["tokens"])
        except (KeyError, TypeError, ValueError):
            summary.repairs["Records whose tokens do not fit their text, retokenized"].add(place)
    return tokenize(nlp, marked.text, str(place))


def _from_tokens(vocab: Vocab, text: str, tokens: list[dict[str, Any]]) -> Doc:
    """Keep the tokens that the annotator saw, with further ones for any extra white space."""
    words: list[str] = []
    spaces: list[bool] = []
    details: list[dict[str, Any]] = []

    def add(word: str, token: dict[str, Any]) -> None:
        words.append(word)
        spaces.append(False)
        details.append(token)

    def add_gap(gap: str) -> None:
        if gap.strip():
            raise ValueError(gap)
        if words and gap.startswith(" "):
            spaces[-1], gap = True, gap[1:]
        if gap:
            add(gap, {})

    end = 0
    for token in tokens:
        word = text[token["start"] : token["end"]]
        if token["start"] < end or not word or token.get("text", word) != word:
            raise ValueError(word)
        add_gap(text[end : token["start"]])
        add(word, token)
        end = token["start"] + len(word)
    add_gap(text[end:])

    def column(key: str) -> list[str] | None:
        values = [str(token.get(key) or "") for token in details]
        return values if any(values) else None

    starts = [i for i, token in enumerate(details) if token.get("is_sent_start")]
    return make_doc(
        vocab,
        words,
        spaces=spaces,
        sentence_starts=starts,
        pos=column("tag"),
        chunks=column("chunk"),
    )
