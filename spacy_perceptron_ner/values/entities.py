"""The values of entities that something else has found."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from .context import Value
from .finder import Expression

TEMPORAL_LABELS = frozenset(["DATE", "TIME", "DURATION", "SET"])
LABELS = TEMPORAL_LABELS | {"CARDINAL", "ORDINAL", "PERCENT", "MONEY", "QUANTITY"}


def entity_values(
    entities: Iterable[tuple[int, int, str]], expressions: list[Expression]
) -> Iterator[Value | None]:
    """For each (start, end, label) in characters, the value of the one expression it stands for."""
    starts = [expression.start for expression in expressions]
    ends = [expression.end for expression in expressions]
    for start, end, label in entities:
        touched = expressions[bisect_right(ends, start) : bisect_left(starts, end)]
        has_value = len(touched) == 1 and _stands_for(start, end, label, touched[0])
        yield dict(touched[0].value) if has_value else None


def _stands_for(start: int, end: int, label: str, expression: Expression) -> bool:
    """Whether the entity holds the expression, or is a like part of it: MONEY "6" in "$6"."""
    holds = start <= expression.start and expression.end <= end
    labels = {label, expression.label}
    return label in LABELS and (holds or len(labels) == 1 or labels <= TEMPORAL_LABELS)
