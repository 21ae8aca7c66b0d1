"""Building a lexicon from whatever a language has."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..corpus import ReadOptions, read_docs
from ..corpus.options import DEFAULTS
from ..errors import InputError
from ..features.lexicon import Lexicon
from ..lexicon.columns import assemble
from ..lexicon.kinds import observe
from ..lexicon.sources import TEXT, VECTORS, read_brown, read_lookups, read_vectors
from ..lexicon.text import induce_vectors, number_words
from .pipelines import load_pipeline, new_pipeline


class Ingredients(NamedTuple):
    """The options of `perceptron-ner lexicon`. Pipelines are folders or package names."""

    vectors: Sequence[str] = ()
    brown: Sequence[Path] = ()
    lookups: bool = False
    text: Sequence[Path] = ()
    teacher: str | None = None


def build_lexicon(
    ingredients: Ingredients, size: int, lang: str = "en", reading: ReadOptions = DEFAULTS
) -> Lexicon:
    vectors, brown, lookups, files, teacher = ingredients
    if teacher and not files:
        raise InputError("`teacher` needs some `text` to label")
    if not (vectors or brown or lookups or files):
        raise InputError("Nothing to build from: give `vectors`, `brown`, `lookups` or `text`")
    sources = {f"brown{at}": read_brown(path, reading) for at, path in enumerate(brown, 1)}
    if lookups:
        sources["lookups"] = read_lookups(lang)
    if files:
        nlp = new_pipeline(lang, lexicon=False)
        text = number_words(doc for file in files for doc in read_docs(file, nlp, reading))
        sources[TEXT] = induce_vectors(text)
    for at, name in enumerate(vectors, 1):
        vocab = load_pipeline(name).vocab
        sources[f"{VECTORS}{at}"] = read_vectors(vocab, name, list(sources.values()))
    return assemble(sources, observe(load_pipeline(teacher), text) if teacher else None, size)
