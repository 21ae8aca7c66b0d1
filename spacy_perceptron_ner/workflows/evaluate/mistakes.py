"""Where a pipeline and the gold disagree, and in what way."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...corpus import Entity
from .testset import Outcome

MISSED, SPURIOUS, WRONG_LABEL, WRONG_BOUNDARY = KINDS = (
    "missed",
    "spurious",
    "wrong label",
    "wrong boundary",
)


class Mistake(NamedTuple):
    """Unmatched entities that overlap. A name that was split in two is one mistake."""

    document: int  # From 0.
    gold: list[Entity]
    found: list[Entity]
    confidence: float | None  # The highest among `found`.

    @property
    def kind(self) -> str:
        return kind_of(self.gold, self.found)


def kind_of(right: list[Entity], given: list[Entity]) -> str:
    if not given:
        return MISSED
    if not right:
        return SPURIOUS
    places = {(start, end) for start, end, _ in right + given}
    return WRONG_LABEL if len(places) == 1 else WRONG_BOUNDARY


def find_mistakes(outcomes: Iterable[Outcome]) -> Iterator[Mistake]:
    for document, (_, gold, found, _) in enumerate(outcomes):
        for group in overlapping(gold.symmetric_difference(found)):
            wrong = [entity for entity in group if entity in found]
            confidence = max((c for each in wrong if (c := found[each]) is not None), default=None)
            yield Mistake(document, [each for each in group if each in gold], wrong, confidence)


def overlapping(entities: Iterable[Entity]) -> list[list[Entity]]:
    groups: list[list[Entity]] = []
    end = 0
    for entity in sorted(entities):
        if not groups or entity.start >= end:
            groups.append([])
        groups[-1].append(entity)
        end = max(end, entity.end)
    return groups


def confusion_of(outcomes: Iterable[Outcome]) -> Counter[tuple[str | None, str | None]]:
    """Pairs of a gold and a predicted label on the same characters; None where a side has none."""
    confusion: Counter[tuple[str | None, str | None]] = Counter()
    for _, gold, found, _ in outcomes:
        confusion.update((label, label) for _, _, label in gold.intersection(found))
        rivals: dict[tuple[int, int], list[str]] = {}
        for start, end, label in sorted(found.keys() - gold):
            rivals.setdefault((start, end), []).append(label)
        for start, end, label in sorted(gold.difference(found)):
            labels = rivals.get((start, end))
            confusion[label, labels.pop() if labels else None] += 1
        confusion.update((None, label) for labels in rivals.values() for label in labels)
    return confusion
