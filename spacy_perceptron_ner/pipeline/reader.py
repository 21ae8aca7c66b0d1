"""The corpus reader for `spacy train`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import logger, registry

from ..corpus import ReadOptions, Summary, read_gold
from ..corpus.docs import bare_doc
from ..corpus.options import Alignment, Format, Offsets
from ..corpus.sources import list_files
from ..errors import InputError
from .ner.factory import NAME

Augmenter = Callable[[Language, Example], Iterator[Example]]

# `spacy train` builds its readers once to initialize and again to train, so they share what
# they have read, for as long as the pipeline lives.
_EXAMPLES: WeakKeyDictionary[Language, dict[tuple, list[Example]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Corpus:
    """Every epoch sees the same reference Docs, which components cache by."""

    path: Path
    options: ReadOptions
    augmenter: Augmenter | None

    def __call__(self, nlp: Language) -> Iterator[Example]:
        for kept in self._examples(nlp):
            example = Example(kept.predicted.copy(), kept.reference)
            yield from self.augmenter(nlp, example) if self.augmenter else [example]

    def _examples(self, nlp: Language) -> list[Example]:
        versions = [(file.resolve(), file.stat().st_mtime_ns) for file in list_files(self.path)]
        options = reading_for(nlp, self.options)
        key = (options, *versions)
        known = _EXAMPLES.setdefault(nlp, {})
        if key not in known:
            summary = Summary()
            docs = read_gold(self.path, nlp, options, summary)
            known[key] = [make_example(nlp, doc) for doc in docs if len(doc)]
            logger.warning("%s: %s", self.path, summary)
        return known[key]


def reading_for(nlp: Language, options: ReadOptions) -> ReadOptions:
    """A recogniser that has a `spans_key` needs the nested spans of a file, under that key."""
    names = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == NAME]
    if options.spans_key is None and names:
        return replace(options, spans_key=nlp.get_pipe_config(names[-1]).get("spans_key"))
    return options


def make_example(nlp: Language, reference: Doc) -> Example:
    return Example(bare_doc(nlp, reference), reference)


@registry.readers("spacy_perceptron_ner.Corpus.v1")
def create_corpus(
    path: Path | None,
    charset: str = "utf-8",
    format: Format | None = None,
    word_column: int | str | None = None,
    tag_column: int | str | None = None,
    alignment: Alignment = "strict",
    augmenter: Augmenter | None = None,
    offsets: Offsets | None = None,
    tag_names: list[str] | str | None = None,
    spans_key: str | None = None,
) -> Callable[[Language], Iterator[Example]]:
    if path is None:
        raise InputError("A corpus has no path: set paths.train and paths.dev in the config")
    options = ReadOptions(
        charset,
        format,
        word_column,
        tag_column,
        alignment=alignment,
        offsets=offsets,
        tag_names=tag_names,
        spans_key=spans_key,
    )
    return Corpus(Path(path), options, augmenter)
