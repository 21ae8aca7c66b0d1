"""Training and scoring a `tnt_tagger` pipeline."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..corpus.docs import make_doc, strings_of
from ..pipeline.tnt.component import TnTTagger, tagged_sentences
from ..pipeline.tnt.factory import NAME


class Accuracy(NamedTuple):
    """Percentages of tokens, or None where there are none. Known words occur in training."""

    overall: float | None
    known: float | None
    unknown: float | None

    @classmethod
    def of(cls, outcomes: Iterable[tuple[bool, bool]]) -> "Accuracy":
        """From whether each token is known, and whether its tag is right."""
        known: list[bool] = []
        unknown: list[bool] = []
        for is_known, is_right in outcomes:
            (known if is_known else unknown).append(is_right)
        groups = known + unknown, known, unknown
        return cls(*(100 * sum(group) / len(group) if group else None for group in groups))


def has_tags(docs: Iterable[Doc]) -> bool:
    return any(any(tags) for doc in docs for _, tags in tagged_sentences(doc))


def fit_tagger(nlp: Language, train: Sequence[Doc]) -> TnTTagger:
    """Add a `tnt_tagger` that has learned the Docs' `token.tag_`."""
    tagger = cast(TnTTagger, nlp.add_pipe(NAME))
    tagger.initialize(lambda: (Example(doc, doc) for doc in train))
    return tagger


def tagger_accuracy(tagger: TnTTagger, golds: Iterable[Doc]) -> Accuracy:
    """On the gold tokens and sentences."""
    sentences = [sentence for gold in golds for sentence in tagged_sentences(gold)]
    docs = tagger.pipe(make_doc(tagger.vocab, words) for words, _ in sentences)

    def outcomes() -> Iterator[tuple[bool, bool]]:
        for (words, tags), doc in zip(sentences, docs, strict=True):
            for word, tag, predicted in zip(words, tags, strings_of(doc, "TAG"), strict=True):
                if tag:
                    yield tagger.tnt.knows(word), predicted == tag

    return Accuracy.of(outcomes())
