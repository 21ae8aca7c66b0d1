"""Where a model looks for entities within entities, and how it is shown an entity's inside."""

import zlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Ints
from ..storage import Fields, require

MAX_DEPTH = 10


class Nesting(NamedTuple):
    """What the training data has shown."""

    depth: int  # The number of layers.
    # The labels that have held an entity: 1 if one did with a single token, and else 2.
    shortest: Mapping[str, int]

    def may_hold(self, label: str, length: int) -> bool:
        return label in self.shortest and length >= self.shortest[label]

    def to_fields(self) -> Fields:
        return {"depth": self.depth, "shortest": dict(self.shortest)}

    @classmethod
    def from_fields(cls, fields: Fields) -> "Nesting":
        depth, shortest = int(fields["depth"]), dict(fields["shortest"])
        require(1 <= depth <= MAX_DEPTH and {*shortest.values()} <= {1, 2}, "the nesting is wrong")
        return cls(depth, shortest)


FLAT = Nesting(1, {})


def label_codes(labels: Iterable[str | None]) -> Hashes:
    """None, for a whole document, is 0. No other code can become 0 by its two lowest bits."""
    codes = [zlib.crc32(label.encode()) | 4 if label else 0 for label in labels]
    return np.array(codes, np.uint32)


def within_column(codes: Hashes, lengths: Ints) -> Hashes:
    """For each token of some insides: its entity's label, and whether it is first or last there."""
    column, ends = np.repeat(codes, lengths), np.cumsum(lengths)
    column[ends - lengths] ^= codes != 0
    column[ends - 1] ^= (codes != 0) * np.uint32(2)
    return column


def within_names(label: str) -> dict[int, str]:
    """What each value of `within_column` says, for one label."""
    code = int(label_codes([label])[0])
    parts = ("middle", "start", "end", "whole")
    return {code ^ bits: f"{part} of {label}" for bits, part in enumerate(parts)}
