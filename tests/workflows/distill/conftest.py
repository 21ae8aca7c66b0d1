import random
from importlib.util import find_spec

import pytest
import spacy

# PyTorch is no part of the `test` extra: it is huge, and slows every import of spaCy.
collect_ignore = [] if find_spec("torch") and find_spec("transformers") else ["test_encoders.py"]

PEOPLE = ["Oda Venn", "Ilo Marsh", "Tam Reyes", "Bea Lund"]
TOWNS = ["Tarn", "Velm", "Port Ash"]
RIVERS = ["Sull River", "Ode River"]
FRAMES = [
    "{person} drove to {town} with {count} crates.",
    "In {town}, {person} counted {count} boats on {river}.",
    "We sent {count} letters to {person}.",
    "{river} floods {town} every {count} years.",
]


@pytest.fixture(scope="session")
def lines():
    chance = random.Random(0)
    return [
        chance.choice(FRAMES).format(
            person=chance.choice(PEOPLE),
            town=chance.choice(TOWNS),
            river=chance.choice(RIVERS),
            count=count,
        )
        for count in range(2, 202)
    ]


def make_rules():
    """A teacher that knows some names, and numbers."""
    nlp = spacy.blank("en")
    names = {"PERSON": PEOPLE, "GPE": TOWNS, "LOC": RIVERS, "CARDINAL": [[{"IS_DIGIT": True}]]}
    patterns = [{"label": label, "pattern": each} for label in names for each in names[label]]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    return nlp


@pytest.fixture
def rules():
    return make_rules()


@pytest.fixture(scope="session")
def gold(lines):
    return list(make_rules().pipe(lines[:60]))
