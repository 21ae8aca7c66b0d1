"""Docs from records, which keep a text apart from its annotations."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ...errors import InputError
from ..docs import make_doc, tokenize
from ..offsets import SpanFitter
from ..sources import Source
from ..summary import Summary
from ..tag_reader import TagReader
from ..tags import Notation
from . import exports
from .parsing import Record, read_records

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.vocab import Vocab


def read_gold_records(source: Source, nlp: Language, summary: Summary, gold: bool) -> Iterator[Doc]:
    tag_reader = TagReader(Notation(), summary)
    documents_before = summary.documents
    for place, record in read_records(source):
        if exports.is_turned_down(record, place):
            summary.repairs["Rejected or ignored records, skipped"].add(place)
            continue
        doc = _from_tags(record, place, nlp.vocab, tag_reader)
        if doc := doc or _from_offsets(record, place, source, nlp, summary, gold):
            yield doc
    tag_reader.finish()
    if summary.documents == documents_before:
        raise InputError(f'{source.name}: no accepted record has "spans", "entities" or "label"')


def _from_tags(record: Record, place: str, vocab: Vocab, tag_reader: TagReader) -> Doc | None:
    words = exports.words_of(record, place)
    if not words or not (tags := exports.tags_of(record, len(words), place)):
        return None
    doc = make_doc(vocab, words)
    tag_reader.annotate(doc, tags, [], lambda _: place)
    return doc


def _from_offsets(
    record: Record, place: str, source: Source, nlp: Language, summary: Summary, gold: bool
) -> Doc | None:
    text = exports.text_of(record, place)
    if not text.strip():
        summary.repairs["Records without text, skipped"].add(place)
        return None
    annotation = exports.annotation_of(record, text, place, summary)
    if annotation is None and gold:
        summary.repairs["Records without annotation, skipped"].add(place)
        return None
    doc = _bare_doc(record, text, place, nlp, summary)
    if annotation is None:
        summary.count(len(doc))
    else:
        SpanFitter(doc, text, place, summary).annotate(*annotation, source.options.alignment)
    return doc


def _bare_doc(record: Record, text: str, place: str, nlp: Language, summary: Summary) -> Doc:
    if record.get("tokens") and not exports.words_of(record, place):
        try:
            return _from_tokens(nlp.vocab, text, record["tokens"])
        except (KeyError, TypeError, ValueError):
            summary.repairs["Records whose tokens do not fit their text, retokenized"].add(place)
    return tokenize(nlp, text, place)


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
