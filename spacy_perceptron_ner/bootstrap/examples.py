"""Candidates and their features, as numbers."""

from array import array
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from ..chain.arrays import Flags, Ints
from ..features.lexicon import Lexicon
from .candidates import Bounds
from .matrix import Matrix, offsets_of, one_in_each_row
from .text import Text
from .views import KINDS, Feature, Mentions, classes_of, spelling_of


class Examples(NamedTuple):
    """`matrix[example, feature]`. Each row opens with the feature that is its whole name."""

    matrix: Matrix
    features: list[Feature]

    def names(self) -> Ints:
        return self.matrix.columns[self.matrix.offsets[:-1]]

    def has_kind(self, kinds: Collection[str]) -> Flags:
        return np.array([kind in kinds for kind, _ in self.features], np.bool_)

    def kinds(self) -> Matrix:
        """`matrix[feature, kind]`"""
        numbers = {kind: number for number, kind in enumerate(KINDS)}
        return one_in_each_row([numbers[kind] for kind, _ in self.features], len(KINDS))

    def numbered_like(self, other: "Examples") -> Matrix:
        """The matrix with the columns of `other`. Features that it lacks are left out."""
        numbers = {feature: number for number, feature in enumerate(other.features)}
        theirs = np.array([numbers.get(feature, -1) for feature in self.features], np.int32)
        known = self.matrix.only(theirs >= 0)
        return Matrix(known.offsets, theirs[theirs >= 0][known.columns], len(numbers))


def describe_candidates(
    documents: Iterable[tuple[Text, Sequence[Bounds]]],
    stop_words: Collection[str],
    lexicon: Lexicon | None,
) -> Examples:
    documents = list(documents)
    numbers: dict[Feature, int] = {}

    def number(features: list[Feature]) -> list[int]:
        return [numbers.setdefault(feature, len(numbers)) for feature in features]

    names = [tuple(text.words[start:end]) for text, bounds in documents for start, end in bounds]
    spellings = {name: number(spelling_of(name)) for name in dict.fromkeys(names)}
    if lexicon:
        for name, classes in zip(spellings, classes_of(list(spellings), lexicon), strict=True):
            spellings[name] += number(classes)
    mentions = (each for text, bounds in documents for each in Mentions(text, bounds, stop_words))
    columns, sizes = array("i"), array("i")
    progress = tqdm(names, "Describing", unit=" names", disable=None, leave=False)
    for name, features in zip(progress, mentions, strict=True):
        row = dict.fromkeys(spellings[name] + number(features))
        columns.extend(row)
        sizes.append(len(row))
    return Examples(
        Matrix(offsets_of(sizes), np.array(columns, np.int32), len(numbers)), list(numbers)
    )
