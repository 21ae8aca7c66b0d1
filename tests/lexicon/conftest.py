import random
from types import SimpleNamespace

import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_perceptron_ner.features.words import WordTable
from spacy_perceptron_ner.model.docs import tokens_of

FRAMES = {
    "people": ["Yesterday minister {} said nothing .", "We thanked dear {} , who smiled ."],
    "places": ["They flew to {} last week .", "It rains in {} every spring ."],
    "things": ["She bought a {} and left .", "Please paint the {} red ."],
}


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    """Invented words of three sorts, which only their contexts in `text` tell apart."""
    rng = random.Random(0)

    def invent():
        return ["".join(rng.choices("abdeiklmnorstu", k=7)) for _ in range(300)]

    sorts = {
        "people": [word.title() for word in invent()],
        "places": [word.title() for word in invent()],
        "things": invent(),
    }
    lines = [frame.format(word) for sort in sorts for word in sorts[sort] for frame in FRAMES[sort]]
    text = tmp_path_factory.mktemp("world") / "text.txt"
    text.write_text("\n".join(rng.sample(lines, len(lines))), encoding="utf-8")
    return SimpleNamespace(text=text, sorts=sorts, **sorts)


@pytest.fixture(scope="session")
def classes():
    """The classes that a model would see for some words, in one column of a lexicon."""

    def classes(lexicon, column, words):
        table = WordTable(lexicon)
        types = table.types_of(tokens_of([Doc(Vocab(), words)]))
        return table.attributes[lexicon.names.index(column) - len(lexicon.names), types].tolist()

    return classes
