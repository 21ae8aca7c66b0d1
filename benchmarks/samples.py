"""The texts and the trained pipelines that speed is measured on."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import spacy
from spacy.language import Language
from spacy.tokens import Span
from spacy.util import minibatch

from spacy_perceptron_ner import train
from spacy_perceptron_ner.corpus import read_gold

from .corpora import wikipedia_articles

_SENTENCE = re.compile(r"(?m)^(# newpar.*\n)?# text = (.*)")


def fresh_english(corpora: Path) -> Iterator[str]:
    """Articles that no model has learned from: Wikipedia's, and then news."""
    yield from wikipedia_articles(corpora)
    for path in sorted((corpora / "unlabelled_bbc" / "business").iterdir()):
        yield path.read_text("utf-8")


def german(corpora: Path) -> Iterator[str]:
    return wikipedia_articles(corpora, "wiki_*", "unlabelled_wikipedia_de")


def tweets(corpora: Path) -> Iterator[str]:
    """The corpus has only tokens, which are joined by spaces."""
    for path in sorted((corpora / "btc").glob("*.conll")):
        for tweet in path.read_text("utf-8").split("\n\n"):
            yield " ".join(row.partition("\t")[0] for row in tweet.split("\n"))


def emails(corpora: Path) -> Iterator[str]:
    for path in sorted((corpora / "ud_en_ewt").glob("*.conllu")):
        for document in path.read_text("utf-8").split("# newdoc id = "):
            if document.startswith("email"):
                sentences = _SENTENCE.findall(document)
                yield "".join(("\n\n" if new else " ") + text for new, text in sentences).strip()


def first_words(texts: Iterable[str], count: int) -> list[str]:
    """Whole texts, until they hold `count` words."""
    chosen = []
    for text in texts:
        chosen.append(text)
        if (count := count - len(text.split())) <= 0:
            break
    return chosen


def cut_up(texts: Iterable[str], words: int) -> list[str]:
    all_words = (word for text in texts for word in text.split())
    return list(map(" ".join, minibatch(all_words, words)))


def stock_pipeline() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("perceptron_ner")
    return nlp


def conll_model(corpora: Path) -> Language:
    return train(corpora / "conll2003" / "eng.train", dev=corpora / "conll2003" / "eng.testa")


def german_model(corpora: Path, scratch: Path) -> Language:
    with ZipFile(corpora / "germeval2014" / "GermEval2014.zip") as archive:
        return train(archive.extract("GermEval2014/germ.train.iob2", scratch), lang="de", epochs=3)


def model_with_labels(corpora: Path, count: int) -> Language:
    """From 300 documents of CoNLL-2003, whose entities are labelled by their first word's hash."""
    docs = list(islice(read_gold(corpora / "conll2003" / "eng.train", spacy.blank("en")), 300))
    for doc in docs:
        doc.ents = [Span(doc, e.start, e.end, f"L{e[0].lower % count}") for e in doc.ents]
    return train(docs, epochs=3, head_start_tokens=0)
