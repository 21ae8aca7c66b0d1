"""How Prodigy, doccano, Label Studio and spaCy each record a text and its entities."""

import re
from typing import Any, NamedTuple, TypeGuard

from ...errors import InputError
from ..summary import Summary
from ..tags import Entity
from .parsing import Record

_SPAN_KEYS = ("spans", "entities", "ents", "label", "labels", "annotations")
_TAG_KEYS = ("ner_tags", "tags", "ner", "labels")
_SPACING = re.compile(r"\s|\\n")  # Label Studio quotes a line break as a backslash and an n.


class Annotation(NamedTuple):
    """In character offsets. Whatever is in neither list is outside any entity."""

    spans: list[Entity]
    unknown: list[Entity]


def text_of(record: Record, place: str) -> str:
    text = record.get("text", record.get("data"))
    if isinstance(text, dict):  # A Label Studio task, whose fields the project names.
        strings = [value for value in text.values() if isinstance(value, str)]
        text = text.get("text", strings[0] if len(strings) == 1 else None)
    if text is None and (words := words_of(record, place)):
        text = " ".join(words)
    if not isinstance(text, str):
        raise InputError(f'{place}: the record has no string under "text"')
    return _encodable(text, place)


def words_of(record: Record, place: str) -> list[str] | None:
    """The words of a record that lists them as plain strings."""
    words = record.get("tokens", record.get("words"))
    if not _is_list_of(words, str):
        return None
    if "" in words:
        raise InputError(f"{place}: token {words.index('') + 1} is empty")
    return [_encodable(word, place) for word in words]


def tags_of(record: Record, length: int, place: str) -> list[str] | None:
    """The tags of a record that has one for each word, rather than spans."""
    for key in _TAG_KEYS:
        tags = record.get(key)
        if _is_list_of(tags, int):
            raise InputError(f'{place}: "{key}" holds numbers; replace them by tags like B-PER')
        if _is_list_of(tags, str):
            if len(tags) != length:
                raise InputError(f"{place}: has {length} tokens but {len(tags)} tags")
            return [_encodable(tag, place) for tag in tags]
    return None


def is_turned_down(record: Record, place: str) -> bool:
    """Whether the annotator rejected or passed over a Prodigy record or span."""
    answer = record.get("answer", "accept")
    if answer not in ("accept", "reject", "ignore"):
        raise InputError(f"{place}: the answer {answer!r:.40} is not accept, reject or ignore")
    return answer != "accept"


def annotation_of(record: Record, text: str, place: str, summary: Summary) -> Annotation | None:
    """None if the record was never annotated."""
    if isinstance(record.get("data"), dict):
        spans = _label_studio_spans(record, place, summary)
    else:
        spans = _listed_spans(_without_predictions(record, place, summary), place)
    if spans is None:
        return None
    annotation = Annotation([], _unknown_spans(record, text, place))
    for span in spans:
        entities = _entities(span, place)
        details = span if isinstance(span, dict) else {}
        if is_turned_down(details, place):
            summary.repairs["Rejected spans, skipped"].add(place)
        elif _misquotes(details, text[entities[0].start : entities[0].end]):
            kind = "Spans whose offsets miss their text, left unknown"
            summary.repairs[kind].add(f"{place}: {details['text']!r:.40}")
            annotation.unknown.extend(entities)
        else:
            annotation.spans.extend(entities)
    return annotation


def _unknown_spans(record: Record, text: str, place: str) -> list[Entity]:
    """What `convert` marked as unknown, or all that Prodigy's yes-or-no view did not ask about."""
    spans = [[0, len(text)]] if record.get("_view_id") == "ner" else record.get("unknown") or []
    if not isinstance(spans, list) or not all(isinstance(span, list) for span in spans):
        raise InputError(f'{place}: "unknown" must be a list of [start, end]')
    return [entity for span in spans for entity in _entities([*span, "unknown"], place)]


def _misquotes(span: Record, covered: str) -> bool:
    """Whether a span gives a text other than the one it covers, as with UTF-16 offsets."""
    quoted = span.get("text")
    return isinstance(quoted, str) and _SPACING.sub("", quoted) != _SPACING.sub("", covered)


def _without_predictions(record: Record, place: str, summary: Summary) -> Record:
    """`tag` adds "ents" to a record, which must not pass for the annotation that it has."""
    others = [record.get(key) for key in _SPAN_KEYS if key != "ents"]
    has_spans = any(isinstance(value, list) and not _is_list_of(value, str) for value in others)
    if not record.get("ents") or not (has_spans or "answer" in record):
        return record
    summary.repairs['Records with other annotation, whose "ents" were ignored'].add(place)
    return record | {"ents": None}


def _listed_spans(record: Record, place: str) -> list | None:
    values = {key: record[key] for key in _SPAN_KEYS if record.get(key) is not None}
    lists = [value for value in values.values() if isinstance(value, list)]
    if lists:
        # Under "label" there may also be the text's categories, which are strings.
        return next((spans for spans in lists if spans and not _is_list_of(spans, str)), [])
    if key := next((key for key in values if key != "label"), None):
        raise InputError(f'{place}: "{key}" must be a list of spans, not {values[key]!r:.40}')
    # Prodigy and Label Studio leave the key out of a finished record without entities.
    return [] if "answer" in record or "annotation_id" in record else None


def _label_studio_spans(task: Record, place: str, summary: Summary) -> list | None:
    try:
        annotations = task.get("annotations") or task.get("completions") or []
        annotations = [each for each in annotations if not each.get("was_cancelled")]
        if len(annotations) > 1:
            summary.repairs["Tasks annotated more than once, last one used"].add(place)
        if not annotations:
            return None
        values = [result.get("value", {}) for result in annotations[-1]["result"]]
        return [value for value in values if "labels" in value]
    except (AttributeError, KeyError, TypeError):
        raise InputError(f"{place}: not a Label Studio task with annotations and results") from None


def _entities(span: Any, place: str) -> list[Entity]:
    """One entity for each of a span's labels."""
    match span:
        case (
            [start, end, label, *_]
            | {"start": start, "end": end, "label": label}
            | {"start": start, "end": end, "labels": label}
            | {"start_offset": start, "end_offset": end, "label": label}
        ):
            labels = label if _is_list_of(label, str) else [label]
        case _:
            raise InputError(f"{place}: a span needs a start, an end and a label: {span!r:.80}")
    start, end = _offset(start, place), _offset(end, place)
    if start >= end:
        raise InputError(f"{place}: the span from {start} to {end} does not end after it starts")
    return [Entity(start, end, _label(label, place)) for label in labels]


def _offset(value: Any, place: str) -> int:
    digits = str(value).removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 18:
        raise InputError(f"{place}: {value!r:.40} is not a character offset")
    return int(digits)


def _label(value: Any, place: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"{place}: a label must be a name, not {value!r:.40}")
    return _encodable(" ".join(value.split()), place)


def _encodable(text: str, place: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{place}: a lone surrogate, {text[error.start]!a}, at character {error.start}"
        ) from None
    return text


def _is_list_of(value: Any, kind: type) -> TypeGuard[list]:
    return bool(value) and isinstance(value, list) and all(isinstance(v, kind) for v in value)
