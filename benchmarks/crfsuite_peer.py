"""python-crfsuite, with the kind of word features that its tutorial uses."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pycrfsuite
from spacy.tokens import Doc

from spacy_perceptron_ner.corpus import encode, entities_of
from spacy_perceptron_ner.corpus.tags import Notation, decode
from spacy_perceptron_ner.workflows.score import Tally

ITERATIONS = {"ap": 20, "lbfgs": 100}


def features(words: list[str]) -> list[list[str]]:
    own = [
        [f"lower={word.lower()}", f"title={word.istitle()}", f"upper={word.isupper()}"]
        for word in words
    ]
    rows = []
    for position, word in enumerate(words):
        row = ["bias", f"digit={word.isdigit()}", f"end2={word[-2:]}", f"end3={word[-3:]}"]
        row.append(f"start3={word[:3]}")
        for offset in (-2, -1, 0, 1, 2):
            near = own[position + offset] if 0 <= position + offset < len(words) else ["edge"]
            row += [f"{offset}:{feature}" for feature in near]
        rows.append(row)
    return rows


def sentences(docs: Iterable[Doc]) -> Iterator[tuple[list[str], list[str]]]:
    """The words and IOB tags of each sentence."""
    for doc in docs:
        words, tags = [token.text for token in doc], encode(entities_of(doc), len(doc))
        for sentence in doc.sents:
            yield words[sentence.start : sentence.end], tags[sentence.start : sentence.end]


def train(docs: Iterable[Doc], algorithm: str, path: Path) -> pycrfsuite.Tagger:
    trainer = pycrfsuite.Trainer(algorithm, verbose=False)
    trainer.set("max_iterations", ITERATIONS[algorithm])
    if algorithm == "lbfgs":
        trainer.set_params({"c1": 0.1, "c2": 0.1})
    for words, tags in sentences(docs):
        trainer.append(features(words), tags)
    trainer.train(str(path))
    return load(path)


def load(path: Path) -> pycrfsuite.Tagger:
    tagger = pycrfsuite.Tagger()
    tagger.open(str(path))
    return tagger


def f1(tagger: pycrfsuite.Tagger, docs: Iterable[Doc]) -> float:
    tally, notation = Tally(), Notation()
    for words, gold in sentences(docs):
        sides = gold, tagger.tag(features(words))
        tally.add_entities(*(decode([notation[tag] for tag in tags]) for tags in sides))
    return tally.scores().f1


if __name__ == "__main__":
    import sys

    import spacy

    from spacy_perceptron_ner.corpus import read_gold

    corpus, algorithm, model = sys.argv[1:]
    train(read_gold(corpus, spacy.blank("en")), algorithm, Path(model))
