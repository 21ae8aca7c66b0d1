from functools import cache

import numpy as np
import pytest


def segmentations(start, length, label_count):
    """Every set of entities that do not overlap, as tuples of start, end and label."""
    if start == length:
        yield ()
        return
    yield from segmentations(start + 1, length, label_count)
    for end in range(start + 1, length + 1):
        for rest in segmentations(end, length, label_count):
            for label in range(label_count):
                yield ((start, end, label), *rest)


def states_of(spans, length):
    states = [0] * length
    for start, end, label in spans:
        roles = [3] if end - start == 1 else [0, *[1] * (end - start - 2), 2]
        states[start:end] = [1 + 4 * label + role for role in roles]
    return states


def has_touching_pair(spans):
    ends = {(end, label) for _, end, label in spans}
    return any((start, label) in ends for start, _, label in spans)


@pytest.fixture(scope="session")
def every_path():
    """All legal readings of some tokens, written from the definition: their spans and states."""

    @cache
    def every_path(encoding, length, label_count):
        readings = [
            spans
            for spans in segmentations(0, length, label_count)
            if encoding != "io" or not has_touching_pair(spans)
        ]
        return readings, np.int32([states_of(spans, length) for spans in readings])

    return every_path
