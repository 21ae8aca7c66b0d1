"""Which words a lexicon lists, and which spelling speaks for each.

A lexicon finds a word as written or else folded, so the folded key answers for every spelling
that has no entry. It is described by the usual spelling: `london` gets the classes of `London`,
which is what makes names recognisable in lower-cased text. `Bush` and `bush` get an entry each.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..chain.arrays import Flags, Hashes
from ..chain.index import KeyIndex
from ..features.spelling import FORM, LOWER, attributes_of, folded
from .sources import WordList

# A lower-case spelling keeps the folded key unless another is this many times as frequent.
_LOWER_CASE_ADVANTAGE = 4
# A second spelling has the folded entry to fall back on, so it is worth less than a new word.
_SECOND_SPELLING = 0.1
_CAPITAL_SHARES = (0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98)
_FREQUENCY_BAND = 1.5  # In nats.
_BATCH = 2**16

Numbers = NDArray[np.intp]


def _keys(words: list[str]) -> Hashes:
    """The words' keys as written, and folded."""
    starts = range(0, len(words), _BATCH)
    return np.hstack([attributes_of(words[at : at + _BATCH])[[FORM, LOWER]] for at in starts])


def _first_match(keys: Hashes, wanted: Hashes) -> Numbers:
    """Where each wanted key first stands in `keys`, or -1."""
    distinct, positions = np.unique(keys, return_index=True)
    return np.append(-1, positions)[KeyIndex(distinct).find(wanted)]


def find_words(words: list[str], source: WordList, is_usable: Flags) -> Numbers:
    """Each word's row in `source`: as written, or else in its commonest letter case, or -1."""
    order = np.argsort(-source.frequencies, kind="stable")
    order = order[is_usable[order]]
    exact, folded = map(_first_match, _keys(source.words)[:, order], _keys(words))
    return np.append(order, -1)[np.where(exact >= 0, exact, folded)]


class Vocabulary(NamedTuple):
    """Entries from the most frequent down. The last two fields are classes of the folded word."""

    entries: list[str]
    spellings: list[str]
    capitals: Numbers  # How often it is written with a capital, and whether mostly in capitals.
    frequency: Numbers


def choose_vocabulary(sources: Sequence[WordList], size: int) -> Vocabulary:
    """The `size` most frequent entries, with every source counting alike."""
    pooled: Counter[str] = Counter()
    for source in sources:
        shares = source.frequencies / source.frequencies.sum() / len(sources)
        pooled.update(dict(zip(source.words, shares.tolist(), strict=True)))
    words, frequency = list(pooled), np.array(list(pooled.values()))
    is_small = np.array([word == word.lower() for word in words])
    is_upper = np.array([word.isupper() for word in words])
    _, family = np.unique(_keys(words)[1], return_inverse=True)
    total, small, upper = (
        np.bincount(family, frequency * counts)[family] for counts in (1, is_small, is_upper)
    )

    claims = np.argsort(-frequency * np.where(is_small, _LOWER_CASE_ADVANTAGE, 1), kind="stable")
    is_usual = np.zeros(len(words), bool)
    is_usual[claims[np.unique(family[claims], return_index=True)[1]]] = True
    ranking = np.argsort(-np.where(is_usual, total, frequency * _SECOND_SPELLING), kind="stable")
    chosen = ranking[(is_usual | ~is_small)[ranking]][:size]

    share = np.digitize(1 - small / total, _CAPITAL_SHARES)
    capitals = 1 + 2 * share + (upper > total - small - upper)
    bands = 1 + (-np.log(total) / _FREQUENCY_BAND).astype(np.intp)
    entries = [folded(words[row]) if is_usual[row] else words[row] for row in chosen]
    return Vocabulary(entries, [words[row] for row in chosen], capitals[chosen], bands[chosen])
