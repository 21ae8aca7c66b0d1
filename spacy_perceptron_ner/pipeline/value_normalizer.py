"""The `value_normalizer` component: dates and amounts in `doc.spans["values"]`, with values."""

from bisect import bisect_left, bisect_right
from datetime import date, datetime
from typing import TYPE_CHECKING, Any

from spacy.attrs import IDX
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span

from ..errors import InputError

if TYPE_CHECKING:
    from ..values import Expression

SPANS_KEY = "values"
TEMPORAL_LABELS = frozenset(["DATE", "TIME", "DURATION", "SET"])
LABELS = TEMPORAL_LABELS | {"CARDINAL", "ORDINAL", "PERCENT", "MONEY", "QUANTITY"}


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
        self.name = name
        self.reference_date = _read_reference(reference_date, "reference_date")
        self.day_first = day_first
        _register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        from ..values import find_values  # Builds the grammar, which `spacy.blank` should not.

        _register_extensions()  # An unpickled component has not run `__init__`.
        own_reference = _read_reference(doc._.reference_date, "doc._.reference_date")
        reference = own_reference or self.reference_date
        expressions = find_values(doc.text, reference, day_first=self.day_first)
        doc.spans[SPANS_KEY] = _make_spans(doc, expressions)
        if expressions:
            _give_entities_values(doc, expressions)
        return doc


def _read_reference(reference: str | date | None, setting: str) -> date | None:
    if reference is None or isinstance(reference, date):
        return reference
    try:
        if len(reference) <= len("2021-02-14"):
            return date.fromisoformat(reference)
        return datetime.fromisoformat(reference.replace("Z", "+00:00"))  # For Python 3.10.
    except (TypeError, ValueError):
        raise InputError(
            f"{setting}: {reference!r} is not an ISO date such as 2021-02-14 or 2021-02-14T09:30"
        ) from None


def _make_spans(doc: Doc, expressions: "list[Expression]") -> list[Span]:
    """Widen the expressions to whole tokens. Those that share a token make one span."""
    offsets = doc.to_array(IDX).tolist()
    groups: list[tuple[int, int, str, list[dict[str, Any]]]] = []
    for start_char, end_char, label, value in expressions:
        start, end = bisect_right(offsets, start_char) - 1, bisect_left(offsets, end_char)
        values: list[dict[str, Any]] = []
        if groups and start < groups[-1][1]:
            start, _, label, values = groups.pop()
        values.append(value)
        groups.append((start, end, label, values))
    spans = [Span(doc, start, end, label) for start, end, label, _ in groups]
    for span, (*_, values) in zip(spans, groups, strict=True):
        _set_value(span, values[0] if len(values) == 1 else {"value": None, "parts": values})
    return spans


def _give_entities_values(doc: Doc, expressions: "list[Expression]") -> None:
    starts = [expression.start for expression in expressions]
    ends = [expression.end for expression in expressions]
    for entity in doc.ents:
        if entity.label_ in LABELS:
            first = bisect_right(ends, entity.start_char)
            touched = expressions[first : bisect_left(starts, entity.end_char)]
            if len(touched) == 1 and _stands_for(entity, touched[0]):
                _set_value(entity, dict(touched[0].value))


def _stands_for(entity: Span, expression: "Expression") -> bool:
    """Whether the entity holds the expression, or is a like part of it: MONEY "6" in "$6"."""
    holds = entity.start_char <= expression.start and expression.end <= entity.end_char
    labels = {entity.label_, expression.label}
    return holds or len(labels) == 1 or labels <= TEMPORAL_LABELS


def _register_extensions() -> None:
    if not Span.has_extension("value"):
        Span.set_extension("value", getter=_get_value, setter=_set_value)
    if not Doc.has_extension("reference_date"):
        Doc.set_extension("reference_date", default=None)


def _key(span: Span) -> Any:
    """Where spaCy keeps `span._.value`, so that its tools for joining and saving Docs apply."""
    return "._.", "value", span.start_char, span.end_char


def _get_value(span: Span) -> dict[str, Any] | None:
    # The key has no label in it, and the WORK_OF_ART "1984" must not read the DATE's value.
    is_name = span.label and span.label_ not in LABELS
    return None if is_name else span.doc.user_data.get(_key(span))


def _set_value(span: Span, value: dict[str, Any] | None) -> None:
    span.doc.user_data[_key(span)] = value
