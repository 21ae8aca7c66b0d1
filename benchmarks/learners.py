"""Every learner, and python-crfsuite, on the same corpus: F1, training time and tokens a second."""

from collections import defaultdict, deque
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.settings import LearnerName
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.fit import EPOCHS, fit
from spacy_perceptron_ner.workflows.hmm import reestimate, train_unlabelled
from spacy_perceptron_ner.workflows.pipelines import new_pipeline, recogniser_of

from . import crfsuite_peer
from .corpora import CORPORA, read_split
from .measure import cpu_seconds, print_table

COUNTING = ("naive_bayes", "hmm")


def f1(nlp: Language, golds: list[Doc]) -> float | str:
    return TestSet(nlp, golds).tally().scores().f1 if golds else "–"


def speed(nlp: Language, golds: list[Doc]) -> float:
    """The best of three runs, each with an empty cache of words."""
    ner, seconds = recogniser_of(nlp), []
    for _ in range(3):
        ner.current_model = ner.current_model
        ner(nlp.make_doc("Ready"))
        docs = [Doc(nlp.vocab, [token.text for token in gold]) for gold in golds]
        seconds.append(cpu_seconds(deque, ner.pipe(docs), 0))
    return sum(map(len, golds)) / min(seconds)


def tag_dictionary(golds: list[Doc]) -> dict[str, set[str]]:
    """Every label that each word has, without counts or contexts."""
    dictionary = defaultdict(set)
    for token in (token for gold in golds for token in gold if not token.is_space):
        dictionary[token.text].add(token.ent_type_ or "O")
    return dictionary


def crfsuite_row(train: list[Doc], dev: list[Doc], test: list[Doc]) -> list[object]:
    with TemporaryDirectory() as scratch:
        seconds = cpu_seconds(crfsuite_peer.train, train, "lbfgs", Path(scratch, "crf"))
        tagger = crfsuite_peer.load(Path(scratch, "crf"))
        sentences = [words for words, _ in crfsuite_peer.sentences(test)]
        tagging = cpu_seconds(deque, map(tagger.tag, map(crfsuite_peer.features, sentences)), 0)
        scores = [crfsuite_peer.f1(tagger, docs) if docs else "–" for docs in (dev, test)]
    return ["python-crfsuite, L-BFGS", *scores, seconds, sum(map(len, sentences)) / tagging]


def main(corpora: Path, corpus: str = "conll2003") -> None:
    """No learner has a lexicon or sees the dev set."""
    lang = CORPORA[corpus].lang
    blank = spacy.blank(lang)
    train, dev, test = (read_split(corpora, corpus, p, blank) for p in ("train", "dev", "test"))
    rows: list[list[object]] = []
    dictionary = tag_dictionary(train)
    for learner in get_args(LearnerName):
        nlp = new_pipeline(lang, learner=learner, lexicon=False)
        fit(nlp, train[: len(train) // 50 + 1], epochs=2)  # Compiles the kernels.
        epochs = 1 if learner in COUNTING else EPOCHS
        seconds = cpu_seconds(partial(fit, nlp, train, epochs=epochs))
        rows.append([f"`{learner}`", f1(nlp, dev), f1(nlp, test), seconds, speed(nlp, test)])
        if learner == "hmm" and dev:
            seconds += cpu_seconds(reestimate, nlp, dev)
            name = "`hmm`, then a round of Baum-Welch on the dev text"
            rows.append([name, f1(nlp, dev), f1(nlp, test), seconds, speed(nlp, test)])
            seconds = cpu_seconds(partial(train_unlabelled, nlp, train, dictionary=dictionary))
            name = "`hmm`, by Baum-Welch from the training text and its tag dictionary"
            rows.append([name, f1(nlp, dev), f1(nlp, test), seconds, speed(nlp, test)])
    rows.append(crfsuite_row(train, dev, test))
    print_table(["Learner", "Dev F1", "Test F1", "Training, s", "Tokens/s"], rows)


if __name__ == "__main__":
    typer.run(main)
