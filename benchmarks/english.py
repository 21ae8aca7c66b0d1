"""The bundled model's accuracy: python -m benchmarks.english CORPORA [CACHE]

With CACHE, a folder for the labels of `en_core_web_trf`, it also measures agreement with that.
"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from recipes.english import conventions, texts
from recipes.english.marked import Marked
from recipes.english.teacher import Teacher, recogniser, transformer
from spacy_perceptron_ner import load
from spacy_perceptron_ner.corpus import Entity, entities_of, read_gold
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.score import Tally

from .measure import print_table

PEERS = ("en_core_web_sm", "en_core_web_lg")
TESTS = {
    "wikigold": "wikigold/wikigold.conll.txt",
    "UNER EWT test": "uner_en_ewt/en_ewt-ud-test.iob2",
    "CoNLL-2003 test": "conll2003/eng.testb",
}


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


def tally_on(nlp: Language, references: Sequence[Marked]) -> Tally:
    """From raw text, by character offsets."""
    tally = Tally()
    for text, entities in references:
        found = [Entity(ent.start_char, ent.end_char, ent.label_) for ent in nlp(text).ents]
        tally.add_entities(entities, found)
    return tally


def all_labels(title: str, references: Sequence[Marked], systems: dict[str, Language]) -> None:
    tallies = [tally_on(nlp, references) for nlp in systems.values()]
    counts = tallies[0].gold
    rows = [
        [label or "All", counts[label] if label else counts.total()]
        + [tally.scores(label).f1 for tally in tallies]
        for label in (None, *(label for label, _ in counts.most_common()))
    ]
    print_table([title, "Entities", *systems], rows)


def everyday() -> list[Marked]:
    """Short texts, written and labelled by the language model that wrote the recipe's grammar."""
    lines = Path(__file__).with_name("everyday.txt").read_text("utf-8").splitlines()
    return [Marked.parse(line.replace(r"\n", "\n")) for line in lines]


def main(folder: Path, cache: Path | None = None) -> None:
    stock = spacy.blank("en")
    stock.add_pipe("perceptron_ner")
    systems = {name: recogniser(name) for name in PEERS} | {"ours": stock}
    accuracy(folder, systems)
    systems["ours, by `load()`"] = load()
    all_labels("Everyday text", everyday(), systems)
    for name, passages in texts.held_out(folder).items() if cache else ():
        taught = Teacher(transformer, cache).documents(name, passages)
        all_labels(f"Agreement on {name}", list(taught), systems)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
