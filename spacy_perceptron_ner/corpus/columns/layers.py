"""Telling layers of nested entities from columns of tags that compete with one another."""

from collections.abc import Sequence

from ..tags import Entity, Notation, decode


def find_layers(rows: Sequence[list[str]], columns: Sequence[int]) -> list[int]:
    """The columns that annotate together with the last one, or none if it stands alone."""
    if len(columns) < 2:
        return []
    layers: list[int] = []
    gathered: set[Entity] = set()
    for column in reversed(columns):
        entities = _entities([row[column] for row in rows])
        if _are_layers(entities, gathered):
            layers.append(column)
            gathered |= entities
    return sorted(layers) if len(layers) > 1 else []


def _entities(tags: list[str]) -> set[Entity]:
    notation = Notation.of(tags)
    return set(decode([notation[tag] if notation.reads(tag) else None for tag in tags]))


def _are_layers(first: set[Entity], second: set[Entity]) -> bool:
    """Gold and predicted tags, or coarse and fine ones, mostly mark the same stretches."""
    if not first or not second:
        return True
    stretches = [{(start, end) for start, end, _ in entities} for entities in (first, second)]
    shared = len(stretches[0] & stretches[1])
    if 2 * shared > max(map(len, stretches)):
        return False
    if {entity.label for entity in first} & {entity.label for entity in second}:
        return True
    # A small file may not repeat a label, but then one layer lies wholly within the other.
    tokens = [{i for start, end in each for i in range(start, end)} for each in stretches]
    return tokens[0] <= tokens[1] or tokens[1] <= tokens[0]
