"""The bundled model against spaCy's English pipelines: python -m benchmarks.english CORPORA"""

import random
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from recipes.english import conventions, corpora, texts
from recipes.english.build import BESIDE_NER, TEACHER
from spacy_perceptron_ner.corpus import entities_of, read_gold, read_texts
from spacy_perceptron_ner.corpus.docs import set_entities
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline
from spacy_perceptron_ner.workflows.score import Tally

from .corpora import wikipedia_articles
from .measure import WARM_UP, cpu_seconds, median_seconds, print_table, run_python

SMALL = "en_core_web_sm"
TESTS = {
    "wikigold": "wikigold/wikigold.conll.txt",
    "UNER EWT test": "uner_en_ewt/en_ewt-ud-test.iob2",
    "CoNLL-2003 test": "conll2003/eng.testb",
}
ARTICLES, PEER_ARTICLES = 6_000, 400
SENTENCES, DRAWS = 100, 3

_FIRST_RESULT = {
    SMALL: f"import spacy; spacy.load({SMALL!r})('Hi Oda.')",
    "ours": "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('perceptron_ner'); nlp('Hi Oda.')",
}


def stock() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("perceptron_ner")
    return nlp


def f1_on_names(nlp: Language, golds: Iterable[Doc], sentences: bool) -> float:
    test_set, tally = TestSet(nlp, golds, sentences=sentences), Tally()
    for gold, doc in zip(test_set.golds, test_set.predictions(), strict=True):
        names = [entity for entity in entities_of(gold) if entity.label in conventions.NAMES]
        tally.add_entities(names, conventions.names_in(doc))
    return tally.scores().f1


def accuracy(folder: Path, systems: dict[str, Language]) -> None:
    rows = [
        [name + note]
        + [f1_on_names(nlp, read_gold(folder / file, nlp), given) for nlp in systems.values()]
        for name, file in TESTS.items()
        for note, given in (("", True), (", no sentence starts", False))
    ]
    print_table(["F1", *systems], rows)


def agreement(folder: Path, teacher: Language, students: dict[str, Language]) -> None:
    def tallies_on(news: Iterable[str]) -> list[Tally]:
        taught = list(teacher.pipe(news))
        return [TestSet(nlp, taught).tally(with_tokens=False) for nlp in students.values()]

    tallies = tallies_on(texts.wikinews(folder, held_out=True))
    counts = tallies[0].gold
    rows = [
        [label or "All", counts[label] if label else counts.total()]
        + [tally.scores(label).f1 for tally in tallies]
        for label in (None, *(label for label, _ in counts.most_common()))
    ]
    tallies = tallies_on(read_texts(folder / TESTS["CoNLL-2003 test"]))
    rows.append(["All, CoNLL text", tallies[0].gold.total(), *(t.scores().f1 for t in tallies)])
    print_table(["Agreement", "Entities", *students], rows)


def tokens_a_second(load: Callable[[], Language], sample: list[str], is_raw: bool) -> float:
    """Each run has a new pipeline, with empty caches."""

    def seconds() -> float:
        nlp = load()
        nlp(WARM_UP)
        return cpu_seconds(deque, nlp.pipe(sample if is_raw else [*map(nlp.make_doc, sample)]), 0)

    return sum(map(len, map(spacy.blank("en").make_doc, sample))) / median_seconds(seconds)


def speed(folder: Path) -> None:
    articles = list(islice(wikipedia_articles(folder), ARTICLES))
    small = partial(spacy.load, SMALL, exclude=BESIDE_NER)
    rates = [
        [tokens_a_second(small, articles[:PEER_ARTICLES], is_raw) for is_raw in (False, True)],
        [tokens_a_second(stock, articles, False), tokens_a_second(new_pipeline, articles, True)],
    ]
    rows = [
        [name, theirs, ours, ours / theirs]
        for name, theirs, ours in zip(("Tokenized text", "Raw text"), *rates, strict=True)
    ]
    theirs, ours = (
        min(run_python("-c", program).cpu_seconds for _ in range(3))
        for program in _FIRST_RESULT.values()
    )
    print_table(["Tokens a second", SMALL, "ours", "Ratio"], rows)
    print(f"First result: {ours:.2f} s against {theirs:.2f} s, or {ours / theirs:.2f} times\n")


def after_training(folder: Path, pretrained: bool, is_renamed: bool, draw: int) -> float:
    """F1 in a domain that the bundled model has not seen."""
    nlp = new_pipeline(pretrained=pretrained)
    docs = corpora.read(folder, corpora.DEV_FILES, nlp)
    for doc in docs if is_renamed else ():
        renamed = [it._replace(label=conventions.MEANINGS[it.label][0]) for it in entities_of(doc)]
        set_entities(doc, renamed)
    random.Random(draw).shuffle(docs)
    fit(nlp, docs[:SENTENCES])
    return TestSet(nlp, docs[SENTENCES:]).tally(with_tokens=False).scores().f1


def head_start(folder: Path) -> None:
    rows = [
        [name]
        + [
            mean(after_training(folder, pretrained, is_renamed, draw) for draw in range(DRAWS))
            for pretrained in (False, True)
        ]
        for name, is_renamed in (("PERSON, GPE, WORK_OF_ART", True), ("PER, LOC, WORK", False))
    ]
    print_table([f"F1 after {SENTENCES} sentences", "From nothing", "Pretrained"], rows)


def main(folder: Path) -> None:
    small, large = (spacy.load(name, exclude=BESIDE_NER) for name in (SMALL, TEACHER))
    speed(folder)
    accuracy(folder, {SMALL: small, TEACHER: large, "ours": stock()})
    agreement(folder, large, {SMALL: small, "ours": stock(), "our tokenizer": new_pipeline()})
    head_start(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
