"""What other tools know about words, read into one shape."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.util import load_language_data, registry
from spacy.vocab import Vocab
from thinc.api import to_numpy

from ..corpus import ReadOptions, open_sources
from ..errors import InputError

# The names of sources, which their columns take.
TEXT, VECTORS = "text", "vectors"


@dataclass
class WordList:
    """Words with their frequencies, in any unit, and a vector or a Brown path for each."""

    words: list[str]
    frequencies: NDArray[np.float64]
    vectors: Any = None  # Floats [word, dimension], if the list has vectors.
    paths: list[str] | None = None  # Such as "0110", or "" for a word that has none.


def frequencies_by_rank(count: int) -> NDArray[np.float64]:
    """Zipf's law, with the steeper fall that rare words show."""
    ranks = np.arange(count, dtype=np.float64)
    return 1 / ((ranks + 10) * (ranks + 20_000))


def read_vectors(vocab: Vocab, name: str, others: Sequence[WordList]) -> WordList:
    """A pipeline's vectors. Floret's list no words, so they describe those of the `others`."""
    table = vocab.vectors
    if table.mode == "floret":
        if not others:
            raise InputError(f"`vectors` {name}: floret vectors list no words; add `text`")
        source = max(others, key=lambda other: len(other.words))
        words, frequencies = source.words, source.frequencies
        vectors = table.get_batch(words)
    else:
        # Vector files list the most frequent words first, and spaCy keeps their order.
        strings = vocab.strings
        rows = {strings[key]: row for key, row in table.key2row.items() if key in strings}
        words, frequencies = list(rows), frequencies_by_rank(len(rows))
        vectors = table.data[list(rows.values())]
    vectors = np.asarray(to_numpy(vectors), np.float32)
    if not vectors.any():
        raise InputError(f"`vectors` {name}: the pipeline has no word vectors")
    if not np.isfinite(vectors).all():
        raise InputError(f"`vectors` {name}: some vectors hold values that are not numbers")
    return WordList(words, frequencies, vectors)


def met_words(vocab: Vocab, more: Iterable[str] = ()) -> WordList:
    """A vocabulary's strings. All that tells their frequencies is that short words are common."""
    words = sorted(sorted(filter(str.strip, {*vocab.strings, *more})), key=len)
    return WordList(words, frequencies_by_rank(len(words)))


def read_brown(path: Path, options: ReadOptions) -> WordList:
    """Lines of `PATH WORD COUNT`, as Percy Liang's `wcluster` writes them."""
    entries: dict[str, tuple[str, int]] = {}
    for source in open_sources(path, options):
        for number, line in enumerate(source.lines(), 1):
            # A word may hold a space, if only a no-break one, where tabs divide the fields.
            fields = line.strip().split("\t" if "\t" in line else None)
            match [field.strip(" ") for field in fields]:
                case [] | [""]:
                    continue
                case [bits, word, count] if not bits.strip("01") and count.isdecimal():
                    entries[word] = bits, int(count)
                case [bits, word] if not bits.strip("01"):
                    entries[word] = bits, 1
                case _:
                    raise InputError(
                        f"{source.place(number)}: expected a path of 0s and 1s, a word and a count"
                    )
    if not entries:
        raise InputError(f"{path}: empty")
    paths, counts = zip(*entries.values(), strict=True)
    return WordList(list(entries), np.array(counts, np.float64).clip(1), paths=list(paths))


def read_lookups(language: str) -> WordList:
    """The word frequencies and Brown clusters in the package spacy-lookups-data."""
    if language not in registry.lookups:
        raise InputError(f"`lookups`: no tables for {language!r}; is spacy-lookups-data installed?")
    tables = registry.lookups.get(language)
    if not {"lexeme_prob", "lexeme_cluster"} <= tables.keys():
        raise InputError(f"`lookups`: spacy-lookups-data has no Brown clusters for {language!r}")
    logs, clusters = (
        dict(load_language_data(tables[name])) for name in ("lexeme_prob", "lexeme_cluster")
    )
    # spaCy stores a path as a number, with the first branch in the lowest bit.
    paths = {number: f"{int(number):018b}"[::-1] for number in set(clusters.values()) if number}
    return WordList(
        list(logs),
        np.exp(list(logs.values())),
        paths=[paths.get(clusters.get(word), "") for word in logs],
    )
