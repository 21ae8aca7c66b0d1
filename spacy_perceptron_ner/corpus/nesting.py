"""Spans that overlap: which of them a flat annotation keeps, and layers for the rest."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .tags import Entity

Report = Callable[[str, Entity], None]


class Nest(NamedTuple):
    """A span, and the outermost of those within it."""

    layer: int  # How many spans lie around it.
    outer: Entity
    inner: list[Entity]


def outermost(
    spans: Iterable[Entity], report: Report = lambda kind, span: None, *, are_kept: bool = False
) -> list[Entity]:
    """Of spans that overlap, the longest, or else the one given first. The result is in order.

    `report` hears of each of the others, and `are_kept` says whether they go to a span group.
    """
    spans = sorted(spans, key=lambda span: span.start - span.end)
    if len(spans) < 2:
        return spans
    size = max((span.end for span in spans), default=0) + 1
    covered, edges = bytearray(size), bytearray(size)
    fate = "kept in the span group" if are_kept else "dropped (`spans_key` keeps them)"
    outer, seen = [], set()
    for span in spans:
        start, end, _ = span
        if span in seen:
            report("Duplicate spans, dropped", span)
        elif covered.find(1, start, end) < 0:
            covered[start:end] = b"\1" * (end - start)
            outer.append(span)
        else:  # No earlier span is shorter, so one with an edge inside this one crosses it.
            kind = "Crossing" if edges.find(1, start + 1, end) >= 0 else "Nested"
            report(f"{kind} spans, {fate}", span)
        seen.add(span)
        edges[start] = edges[end] = 1
    return sorted(outer)


def layers_of(spans: Iterable[Entity]) -> list[list[Entity]]:
    """Flat layers that hold all the spans, from the outermost inwards."""
    layers, rest = [], dict.fromkeys(spans)
    while rest:
        layers.append(outermost(rest))
        for span in layers[-1]:
            del rest[span]
    return layers


def nests_of(spans: Iterable[Entity], depth: int) -> list[Nest]:
    """A nest for each span, but for those that cross a longer one or lie past `depth` layers."""
    nests, waiting = [], [(0, each) for each in _holdings(list(dict.fromkeys(spans)))]
    for layer, (outer, held) in waiting:
        below = _holdings(held) if held and layer + 1 < depth else []
        nests.append(Nest(layer, outer, [span for span, _ in below]))
        waiting += [(layer + 1, each) for each in below]
    return nests


def _holdings(spans: list[Entity]) -> list[tuple[Entity, list[Entity]]]:
    """Each of the outermost spans, with all the others that it covers."""
    holdings: list[tuple[Entity, list[Entity]]] = [(span, []) for span in outermost(spans)]
    for span in spans if len(holdings) < len(spans) else ():
        outer, held = holdings[bisect_right(holdings, span.start, key=lambda it: it[0].start) - 1]
        if span != outer and outer.start <= span.start and span.end <= outer.end:
            held.append(span)
    return holdings


def outer_first(spans: Iterable[Entity]) -> list[Entity]:
    """The order of a span group: each span once, by its start, and before those within it."""
    return sorted(dict.fromkeys(spans), key=lambda span: (span.start, -span.end))
