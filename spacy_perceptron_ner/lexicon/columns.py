"""From word lists to a lexicon: its columns of classes, and the templates that read them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from ..chain.arrays import Floats
from ..errors import InputError
from ..features.lexicon import Lexicon
from .clustering import cluster, principal_directions
from .kinds import Observations, learn_kinds
from .sources import TEXT, WordList
from .vocabulary import Numbers, Vocabulary, choose_vocabulary, find_words

# Coarse classes are learned from few examples, and fine ones say more. Up to 255 fit in a byte.
_VECTOR_CLASSES = (64, 128, 255, 1024)
_KIND_CLASSES = (32, 64, 128, 255)
_BROWN_DEPTHS = (6, 10, 18)


class Column(NamedTuple):
    name: str
    classes: Numbers
    templates: list[str]


def _column(name: str, classes: Numbers, *, neighbours: bool = False, case: bool = False) -> Column:
    """A column that is read at the token, and perhaps beside it or together with its case."""
    templates = [f"{name}[{offset}]" for offset in ((-1, 0, 1) if neighbours else (0,))]
    return Column(name, classes, templates + [f"{name}[0] case[0]"] * case)


def clusterings(
    name: str, vectors: Floats, counts: Sequence[int], with_neighbours: Sequence[int]
) -> Iterator[Column]:
    for count in counts:
        classes = cluster(vectors, count, np.random.default_rng(count))
        yield _column(f"{name}_{count}", classes, neighbours=count in with_neighbours)


def _brown_prefixes(name: str, source: WordList, vocabulary: Vocabulary) -> Iterator[Column]:
    paths = np.array(source.paths)
    rows = find_words(vocabulary.spellings, source, paths != "")
    for depth in _BROWN_DEPTHS:
        _, classes = np.unique(paths.astype(f"U{depth}"), return_inverse=True)
        # A column holds 16 bits, which only a tree with a leaf for each word overflows.
        classes = np.append(1 + classes % np.iinfo(np.uint16).max, 0)
        yield _column(f"{name}_{depth}", classes[rows], neighbours=depth == _BROWN_DEPTHS[1])


def _directions(source: WordList, vectors: Floats, vocabulary: Vocabulary) -> Floats:
    rows = find_words(vocabulary.spellings, source, np.any(vectors, axis=1))
    aligned = vectors[rows]
    aligned[rows < 0] = 0
    return principal_directions(aligned, np.random.default_rng(0))


def _kinds(observed: Observations, vectors: Floats, vocabulary: Vocabulary) -> Floats:
    listed = WordList(vocabulary.spellings, -np.arange(len(vectors), dtype=np.float64))
    rows = find_words(observed.words, listed, np.any(vectors, axis=1))
    if (rows < 0).all():
        raise InputError("`vectors` know none of the words that the teacher labelled")
    answers = [counts[rows >= 0] for counts in observed.answers]
    kinds = learn_kinds(vectors[rows[rows >= 0]], answers, vectors)
    return principal_directions(kinds, np.random.default_rng(0))


def _columns(
    sources: dict[str, WordList], observed: Observations | None, vocabulary: Vocabulary
) -> Iterator[Column]:
    spaces = {
        name: _directions(source, source.vectors, vocabulary)
        for name, source in sources.items()
        if source.vectors is not None
    }
    if observed:
        # The text's own vectors know the teacher's words better than others, which misleads.
        inputs = [vectors for name, vectors in spaces.items() if name != TEXT] or [spaces[TEXT]]
        kinds = _kinds(observed, np.hstack(inputs), vocabulary)
        yield from clusterings("kind", kinds, _KIND_CLASSES, _KIND_CLASSES)
    for name, vectors in spaces.items():
        # A neighbour's kind says what its other classes would.
        with_neighbours = (255,) if observed else _VECTOR_CLASSES
        yield from clusterings(name, vectors, _VECTOR_CLASSES, with_neighbours)
    for name, source in sources.items():
        if source.paths:
            yield from _brown_prefixes(name, source, vocabulary)


def lexicon_from(vocabulary: Vocabulary, columns: Iterable[Column], *, borrows: bool) -> Lexicon:
    """With `borrows`, an unlisted word has these columns' classes from its longest listed part."""
    made = list(columns)
    names, classes, templates = zip(
        *made,
        _column("capitals", vocabulary.capitals, neighbours=True, case=True),
        Column("frequency", vocabulary.frequency, ["frequency[0] case[0]"]),
        strict=True,
    )
    flat = [template for each in templates for template in each]
    return Lexicon.build(vocabulary.entries, names, np.stack(classes, 1), flat, len(made) * borrows)


def assemble(
    sources: dict[str, WordList], observed: Observations | None, size: int, *, borrows: bool = False
) -> Lexicon:
    """A lexicon of at most `size` entries. A source's columns are named after it."""
    total = _column_count(sources, observed)
    with tqdm(desc="Lexicon", total=total, unit="column", disable=None, leave=False) as progress:
        vocabulary, columns = choose_vocabulary(list(sources.values()), size), []
        for column in _columns(sources, observed, vocabulary):
            columns.append(column)
            progress.update()
        return lexicon_from(vocabulary, columns, borrows=borrows)


def _column_count(sources: dict[str, WordList], observed: Observations | None) -> int:
    spaces = sum(source.vectors is not None for source in sources.values())
    trees = sum(bool(source.paths) for source in sources.values())
    kinds = _KIND_CLASSES if observed else ()
    return spaces * len(_VECTOR_CLASSES) + trees * len(_BROWN_DEPTHS) + len(kinds)
