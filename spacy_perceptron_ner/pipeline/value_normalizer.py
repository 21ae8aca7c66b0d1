"""The `value_normalizer` component: dates and amounts in `doc.spans["values"]`, with values.

spaCy imports this module for every pipeline, so `values` and its grammar are imported on use.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, Any

from spacy.attrs import IDX
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span

from ..errors import InputError
from ..private_names import extension_key

if TYPE_CHECKING:
    from ..values import Expression

SPANS_KEY = "values"
Value = dict[str, Any]
Located = tuple[int, int, str]  # Offsets in characters, and a label.


@Language.factory(
    "value_normalizer",
    assigns=["doc.spans", "span._.value"],
    default_config={"reference_date": None, "day_first": None},
)
def make_value_normalizer(
    nlp: Language, name: str, reference_date: str | None, day_first: bool | None
) -> "ValueNormalizer":
    return ValueNormalizer(name, reference_date=reference_date, day_first=day_first)


class ValueNormalizer(Pipe):
    """Find English temporal and numerical expressions, and give them and entities their values.

    `reference_date` resolves "next Friday" in each Doc that has no `doc._.reference_date`.
    `day_first` says whether 03/04/2021 is in April (True) or March (False).
    """

    def __init__(
        self,
        name: str = "value_normalizer",
        *,
        reference_date: str | date | None = None,
        day_first: bool | None = None,
    ) -> None:
        from ..values import read_reference

        self.name = name
        self.reference_date = read_reference(reference_date, "reference_date")
        self.day_first = day_first
        _register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        from ..values import entity_values, find_values, read_reference

        _register_extensions()  # An unpickled component has not run `__init__`.
        own_reference = read_reference(doc._.reference_date, "doc._.reference_date")
        reference = own_reference or self.reference_date
        expressions = find_values(doc.text, reference, day_first=self.day_first)
        doc.spans[SPANS_KEY] = list(_make_spans(doc, expressions))
        entities = doc.ents if expressions else ()
        offsets = [(entity.start_char, entity.end_char, entity.label_) for entity in entities]
        for entity, value in zip(entities, entity_values(offsets, expressions), strict=True):
            if value:
                _set_value(entity, value)
        return doc

    def values_of(
        self, text: str, entities: list[Located], starts: list[int], ends: list[int]
    ) -> tuple[list[Value | None], dict[Located, Value]]:
        """From the tokens' offsets, with no Doc: each entity's value, and the group of spans."""
        from ..values import LABELS, entity_values, find_values

        expressions = find_values(text, self.reference_date, day_first=self.day_first)
        spans = {
            (starts[first], ends[end - 1], label): value
            for first, end, label, value in _widened(expressions, starts)
        }
        # In a Doc, spans with the same offsets share a value.
        shared = {place[:2]: value for place, value in spans.items()}
        owned = zip(entities, entity_values(entities, expressions), strict=True)
        return [
            value or (shared.get((start, end)) if label in LABELS else None)
            for (start, end, label), value in owned
        ], spans


def _widened(
    expressions: "list[Expression]", starts: list[int]
) -> Iterator[tuple[int, int, str, Value]]:
    """The expressions as ranges of whole tokens. Those that share a token make one."""
    groups: list[tuple[int, int, str, list[Value]]] = []
    for start_char, end_char, label, value in expressions:
        start, end = bisect_right(starts, start_char) - 1, bisect_left(starts, end_char)
        values: list[Value] = []
        if groups and start < groups[-1][1]:
            start, _, label, values = groups.pop()
        values.append(value)
        groups.append((start, end, label, values))
    for start, end, label, values in groups:
        yield start, end, label, values[0] if len(values) == 1 else {"value": None, "parts": values}


def _make_spans(doc: Doc, expressions: "list[Expression]") -> Iterator[Span]:
    for start, end, label, value in _widened(expressions, doc.to_array(IDX).tolist()):
        _set_value(span := Span(doc, start, end, label), value)
        yield span


def _register_extensions() -> None:
    if not Span.has_extension("value"):
        Span.set_extension("value", getter=_get_value, setter=_set_value)
    default, method, getter, _ = Span.get_extension("value")
    # A plain attribute, as one registers to read saved Docs, shows our values too.
    if getter is not _get_value and (default, method, getter) != (None, None, None):
        raise InputError(
            "value_normalizer: other code has registered Span._.value, which would hide our"
            ' values. Call Span.remove_extension("value") first, or keep it and use'
            " spacy_perceptron_ner.values.find_values(doc.text) in place of this component"
        )
    if not Doc.has_extension("reference_date"):
        Doc.set_extension("reference_date", default=None)


def _key(span: Span) -> Any:
    """Where spaCy keeps `span._.value`, so that its tools for joining and saving Docs apply."""
    return extension_key("value", span.start_char, span.end_char)


def _get_value(span: Span) -> Value | None:
    from ..values import LABELS

    # The key has no label in it, and the WORK_OF_ART "1984" must not read the DATE's value.
    is_name = span.label and span.label_ not in LABELS
    return None if is_name else span.doc.user_data.get(_key(span))


def _set_value(span: Span, value: Value | None) -> None:
    span.doc.user_data[_key(span)] = value
