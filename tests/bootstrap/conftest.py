import random

import pytest
import spacy

NAMES = {
    "PER": [f"{first} {last}" for first in ("Ada", "Bo", "Cy") for last in ("Oda", "Kim", "Vale")],
    "LOC": ["Lima", "Oslo", "Quito", "Riga", "Sofia", "Turin", "Accra", "Porto", "Hanoi"],
    "ORG": ["Acme", "Nimbus", "Zenith", "Vertex", "Orbit", "Pylon", "Helix", "Ember", "Flint"],
}
FRAMES = {
    "PER": ["we spoke to {} , a painter from the coast .", "as {} smiled broadly ."],
    "LOC": ["they flew into {} , a port with charm .", "it rained across {} all night ."],
    "ORG": ["shares of {} fell sharply .", "staff at {} , a firm with debts ."],
}


@pytest.fixture(scope="session")
def nlp():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def truth():
    return {name: label for label, names in NAMES.items() for name in names}


@pytest.fixture(scope="session")
def texts(truth):
    """Each kind of name has contexts of its own, so only they can tell an unseeded name's label."""
    rng = random.Random(0)
    sentences = [frame.format(name) for name in truth for frame in FRAMES[truth[name]]] * 3
    rng.shuffle(sentences)
    return [" ".join(sentences[start : start + 6]) for start in range(0, len(sentences), 6)]


@pytest.fixture
def seed_file(tmp_path):
    path = tmp_path / "seeds.txt"
    path.write_text(
        "PER contains Ada\nLOC is Lima\nLOC is Oslo\nLOC is Riga\n"
        "ORG is Acme\nORG is Helix\nORG is Flint\n"
    )
    return path
