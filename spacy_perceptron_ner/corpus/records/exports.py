"""Where in a record the tools put its text, its words and its annotation."""

import re
from itertools import accumulate
from typing import Any

from ...errors import InputError
from ..options import ReadOptions
from ..places import Place
from ..summary import Summary
from ..tags import UNKNOWN
from . import label_studio
from .dialects import dialect_of
from .marks import Mark, encodable, is_list_of, marks_of, resembles_span
from .parsing import Record, key_of

_TEXT_KEYS = ("text", "data", "content", "full_text")
_WORD_KEYS = ("tokens", "words", "tokenized_text")
_TAG_KEYS = ("ner_tags", "tags", "ner", "labels")
_SPAN_KEYS = ("spans", "entities", "ents", "entity_mentions", "annotations")
_SHARED_KEYS = ("label", "labels", "ner", "tags")  # These may hold other things than spans.
_TAG = re.compile(r"O$|[BILUES]-.")
_IGNORED = "-100"  # The number by which Hugging Face's trainers pass over a token.


def text_of(record: Record, place: Place) -> str:
    text = _first(record, _TEXT_KEYS)
    if isinstance(text, str):
        return encodable(text, place)
    if is_list_of(text, str):
        text = None
    if isinstance(text, dict) or (text is None and label_studio.is_row(record)):
        text = label_studio.text_of(record if text is None else text)
    if text is None and ((words := words_of(record, place)) or record.get("tokens") == []):
        text = " ".join(words or ())
    if not isinstance(text, str):
        if dialect := dialect_of(record):
            raise InputError(f"{place}: seems to be {dialect}; convert it to JSON lines first")
        keys = ", ".join(map(str, record))[:80]
        raise InputError(
            f'{place}: the record has no string under "text"; '
            f"give its key as `word_column` (it has {keys or 'none'})"
        )
    return encodable(text, place)


def words_of(record: Record, place: Place) -> list[str] | None:
    """The words of a record that lists them as plain strings."""
    words = _first(record, _WORD_KEYS)
    if not is_list_of(words, str):
        return None
    if "" in words:
        raise InputError(f"{place}: token {words.index('') + 1} is empty")
    return [encodable(word, place) for word in words]


def counts_words(record: Record) -> bool:
    """Whether a record has only words, so that its offsets cannot count characters."""
    has_text = isinstance(_first(record, _TEXT_KEYS), (str, dict))
    return not has_text and is_list_of(_first(record, _WORD_KEYS), str)


def tags_of(record: Record, length: int, place: Place, options: ReadOptions) -> list[str] | None:
    """The tags of a record that has one for each word, rather than spans."""
    for key in _chosen_key(record, options) or _TAG_KEYS:
        tags = record.get(key)
        if is_list_of(tags, int):
            if not options.tag_names:
                raise InputError(
                    f'{place}: "{key}" holds numbers; give their names in order as `tag_names`, '
                    "such as O,B-PER,I-PER"
                )
            tags = [UNKNOWN if tag == _IGNORED else tag for tag in map(str, tags)]
        if is_list_of(tags, str):
            if len(tags) != length:
                raise InputError(f"{place}: has {length} tokens but {len(tags)} tags")
            return [encodable(tag, place) for tag in tags]
    return None


def is_turned_down(record: Record, place: Place) -> bool:
    """Whether the annotator rejected or passed over a Prodigy record or span."""
    answer = record.get("answer", "accept")
    if answer not in ("accept", "reject", "ignore"):
        raise InputError(f"{place}: the answer {answer!r:.40} is not accept, reject or ignore")
    return answer != "accept"


def annotation_of(
    record: Record, text: str, place: Place, options: ReadOptions, summary: Summary
) -> list[Mark] | None:
    """In characters, though of what kind is still open. None if it was never annotated."""
    if label_studio.is_task(record) or label_studio.is_row(record):
        key, spans = "", label_studio.spans_of(record, place, options.tag_column, summary)
    else:
        key, spans = _listed_spans(_without_predictions(record, place, summary), place, options)
    if spans is None:
        return None
    # Under "ner", DyGIE and GLiNER give the last word of a span, and not the one after it.
    end_shift = int(key == "ner" and counts_words(record))
    marks = []
    for span in spans:
        found = marks_of(span, place, options.numbered_tags, end_shift)
        if isinstance(span, dict) and is_turned_down(span, place):
            summary.repairs["Rejected spans, skipped"].add(place)
        else:
            marks += found
    words = words_of(record, place) if marks else None
    if words and (counts_words(record) or _quote_words(marks, words, text)):
        return _in_characters(marks, words, place)
    return marks


def _quote_words(marks: list[Mark], words: list[str], text: str) -> bool:
    """Whether the spans' own texts show that they count words, though the record has a text."""
    return text == " ".join(words) and all(
        mark.misquotes(text) and mark.quote == " ".join(words[mark.edges[0] : mark.edges[-1]])
        for mark in marks
    )


def unknown_of(record: Record, text: str, place: Place) -> list[Mark]:
    """What `convert` marked as unknown, or all that Prodigy's yes-or-no view did not ask about."""
    spans = [[0, len(text)]] if record.get("_view_id") == "ner" else record.get("unknown") or []
    if not isinstance(spans, list) or not all(isinstance(span, list) for span in spans):
        raise InputError(f'{place}: "unknown" must be a list of [start, end]')
    return [mark for span in spans for mark in marks_of([*span, []], place, {})]


def _in_characters(marks: list[Mark], words: list[str], place: Place) -> list[Mark]:
    starts = list(accumulate((len(word) + 1 for word in words), initial=0))
    if any(mark.edges[-1] > len(words) for mark in marks):
        raise InputError(
            f"{place}: a span ends after the last of {len(words)} tokens; "
            'if its offsets count characters, the record needs a "text"'
        )
    return [m._replace(edges=(starts[m.edges[0]], starts[m.edges[-1]] - 1)) for m in marks]


def _without_predictions(record: Record, place: Place, summary: Summary) -> Record:
    """`tag` adds "ents" to a record, which must not pass for the annotation that it has."""
    if not record.get("ents"):
        return record
    others = [record.get(key) for key in (*_SPAN_KEYS, *_SHARED_KEYS[:2]) if key != "ents"]
    has_spans = any(isinstance(value, list) and not is_list_of(value, str) for value in others)
    if not (has_spans or "answer" in record):
        return record
    summary.repairs['Records with other annotation, whose "ents" were ignored'].add(place)
    return record | {"ents": None}


def _listed_spans(record: Record, place: Place, options: ReadOptions) -> tuple[str, list | None]:
    """The key that holds the spans, and those spans."""
    keys = _chosen_key(record, options) or (*_SPAN_KEYS, *_SHARED_KEYS)
    values = {key: record[key] for key in keys if key in record and record[key] not in (None, {})}
    if isinstance(groups := values.get("spans"), dict) and options.spans_key in groups:
        values = {"spans": groups[options.spans_key]}  # As `Doc.to_json` has span groups.
    for key, value in values.items():
        if isinstance(value, dict) and isinstance(value.get("entities"), list):
            values[key] = value = value["entities"]
        if value and isinstance(value, list) and _are_spans(key, value):
            return key, value
    if any(value == [] for key, value in values.items() if key not in _SHARED_KEYS):
        return "", []
    for key, value in values.items():
        if key not in _SHARED_KEYS or isinstance(value, dict):
            remedy = (
                "; name a group as `spans_key`" if value is groups and "tokens" in record else ""
            )
            raise InputError(f'{place}: "{key}" must be a list of spans, not {value!r:.40}{remedy}')
    if not _chosen_key(record, options):
        _refuse_unread(record, place)
    # Prodigy leaves the key out of a finished record without entities.
    is_done = "answer" in record or [] in (values.get("label"), values.get("labels"))
    return "", [] if is_done or (values.get("ner") == [] and counts_words(record)) else None


def _are_spans(key: str, values: list) -> bool:
    if key in ("ner", "tags"):
        return resembles_span(values[0])
    return not is_list_of(values, str)  # Those are the text's categories.


def _refuse_unread(record: Record, place: Place) -> None:
    """What looks like annotation under another key must not leave a text without entities."""
    for key, value in record.items():
        if isinstance(value, dict):
            value = value.get("entities", value.get("spans"))
        if not value or not isinstance(value, list) or key in _WORD_KEYS:
            continue
        if any(map(resembles_span, value[:20])):
            raise InputError(
                f'{place}: "{key}" seems to hold spans; give that key as `tag_column` if each has '
                'a start, an end and a label, or else rewrite them so under "spans"'
            )
        if key == _TAG_KEYS[0] or (is_list_of(value, str) and all(map(_TAG.match, value))):
            raise InputError(
                f'{place}: "{key}" seems to hold tags; give that key as `tag_column`, '
                'and the words as a list under "tokens"'
            )


def _chosen_key(record: Record, options: ReadOptions) -> tuple[str, ...]:
    """`tag_column` may be meant for another file."""
    if not isinstance(key := options.tag_column, str):
        return ()
    return tuple(name for name in (key, key_of(key)) if name in record)


def _first(record: Record, keys: tuple[str, ...]) -> Any:
    for key in keys:
        if key in record:
            return record[key]
    return None
