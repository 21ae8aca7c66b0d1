"""Docs as the lines of a column file or of JSON Lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import InputError
from .columns.passages import HEAD_LINES
from .columns.schema import DOCSTART, METADATA
from .docs import CHUNKS, MISALIGNED, sentence_starts_of, strings_of, unknown_tokens
from .groups import spans_of
from .nesting import layers_of
from .summary import Summary
from .tags import O_TAG, UNKNOWN, Entity, Scheme, count_touching, encode

if TYPE_CHECKING:
    from spacy.tokens import Doc

_NO_VALUE = "_"
# JSON allows these bare, but many readers of JSON Lines would end the line there.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


class _Columns(NamedTuple):
    """One document, without its white space. `pos` and `chunks` may hold empty strings."""

    words: list[str]
    pos: list[str]
    chunks: list[str]
    layers: list[list[str]]
    sentence_starts: list[int]


def column_text(
    docs: Iterable[Doc], scheme: Scheme, summary: Summary, spans_key: str | None = None
) -> Iterator[str]:
    """Tab-separated word, POS, chunk and tags. The opening decides on POS, chunks and marks.

    A span group takes a column for each layer, and the deepest may be in the last document.
    """
    documents = (
        _columns(doc, scheme, spans_key, f"document {n}", summary) for n, doc in enumerate(docs, 1)
    )
    documents = (document for document in documents if document.words)
    head = _opening(documents) if spans_key is None else list(documents)
    depth = max((len(document.layers) for document in head), default=1)
    has_pos = any(any(document.pos) for document in head)
    has_chunks = any(any(document.chunks) for document in head)
    has_marks = any(len(document.sentence_starts) > 1 for document in head)
    mark = "\t".join([DOCSTART, *["-X-"] * (has_pos + has_chunks), *[O_TAG] * depth]) + "\n\n"
    for words, pos, chunks, layers, starts in chain(head, documents):
        has_marks |= len(starts) > 1
        if has_marks:
            yield mark
        extras = [pos] * has_pos + [chunks] * has_chunks
        extras = [[cell or _NO_VALUE for cell in column] for column in extras]
        empty = [UNKNOWN if tag == UNKNOWN else O_TAG for tag in layers[0]]
        columns = [words, *extras, *layers, *[empty] * (depth - len(layers))]
        rows = list(map("\t".join, zip(*columns, strict=True)))
        for start, end in pairwise([*starts, len(rows)]):
            yield "\n".join(rows[start:end]) + "\n\n"


def _opening(documents: Iterator[_Columns]) -> list[_Columns]:
    """Take as many documents as the reader will look at to find the schema."""
    head, size = [], 0
    for document in documents:
        head.append(document)
        size += len(document.words)
        if size >= HEAD_LINES:
            break
    return head


def _columns(
    doc: Doc, scheme: Scheme, spans_key: str | None, place: str, summary: Summary
) -> _Columns:
    words = [" ".join(word.split()) for word in strings_of(doc, "ORTH")]
    kept = [i for i, word in enumerate(words) if word]
    if len(kept) < len(doc):
        summary.repairs["White-space tokens, left out"].add(place, count=len(doc) - len(kept))
    for word in words:
        if word.startswith(DOCSTART) or (word[:1] == "#" and METADATA.match(f"{word}\t{O_TAG}")):
            raise InputError(f"{place}: the word {word!r} would be a mark in a column file")

    spans = spans_of(doc, spans_key)
    row_of = list(accumulate(map(bool, words), initial=0))
    entities = [Entity(row_of[start], row_of[end], label) for start, end, label in spans]
    entities = [entity for entity in entities if entity.start < entity.end]
    starts = {0, *(row_of[i] for i in sentence_starts_of(doc))} - {len(kept)}
    if inside := starts & {i for start, end, _ in entities for i in range(start + 1, end)}:
        summary.repairs["Sentence starts inside entities, left out"].add(place, count=len(inside))
        starts -= inside
    unknown = [row_of[i] for i in unknown_tokens(doc) if words[i]]
    layers = []
    for layer in layers_of(entities) or [[]]:
        if scheme == "io" and (merged := count_touching(layer, starts)):
            summary.repairs["Entities that IO merges with the one before"].add(place, count=merged)
        layers.append(tags := encode(layer, len(kept), scheme, starts))
        for row in unknown:
            tags[row] = UNKNOWN if tags[row] == O_TAG else tags[row]
    columns = words, strings_of(doc, "TAG"), doc.user_data.get(CHUNKS) or [""] * len(doc)
    words, pos, chunks = ([column[i] for i in kept] for column in columns)
    return _Columns(words, pos, chunks, layers, sorted(starts))


def json_lines(docs: Iterable[Doc], spans_key: str | None = None) -> Iterator[str]:
    """Prodigy's records, with what a token or a span needs besides to be read back the same."""
    for doc in docs:
        line = json.dumps(_record(doc, spans_key), ensure_ascii=False)
        yield _LINE_BREAKS.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _record(doc: Doc, spans_key: str | None) -> dict[str, Any]:
    tokens = _tokens(doc)
    record = {"text": doc.text, "tokens": tokens}
    unknown, misaligned = unknown_tokens(doc), doc.user_data.get(MISALIGNED, [])
    if len(unknown) == len(doc) and not misaligned:
        return record
    record["spans"] = [
        {
            "start": tokens[start]["start"],
            "end": tokens[end - 1]["end"],
            "token_start": start,
            "token_end": end - 1,
            "label": label,
        }
        for start, end, label in spans_of(doc, spans_key)
    ] + [Entity(*span)._asdict() for span in misaligned]
    if unknown:
        record["unknown"] = [[tokens[i]["start"], tokens[i]["end"]] for i in unknown]
    return record


def _tokens(doc: Doc) -> list[dict[str, Any]]:
    details = zip(strings_of(doc, "ORTH"), doc.to_array(["IDX", "SPACY"]).tolist(), strict=True)
    tokens: list[dict[str, Any]] = [
        {"text": word, "start": start, "end": start + len(word), "id": i, "ws": bool(space)}
        for i, (word, (start, space)) in enumerate(details)
    ]
    for key, values in ("tag", strings_of(doc, "TAG")), ("chunk", doc.user_data.get(CHUNKS, ())):
        for token, value in zip(tokens, values, strict=False):
            if value:
                token[key] = value
    if doc.has_annotation("SENT_START"):
        for i in sentence_starts_of(doc):
            tokens[i]["is_sent_start"] = True
    return tokens
