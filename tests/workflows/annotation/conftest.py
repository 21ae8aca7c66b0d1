import json
from pathlib import Path

import pytest
import spacy

from spacy_perceptron_ner.corpus import read_gold


@pytest.fixture(scope="session")
def corpus():
    return Path(__file__).parents[3] / "assets" / "train.conll"


@pytest.fixture
def records(corpus):
    """The starter corpus as Prodigy would keep it."""
    return [
        {
            "text": doc.text,
            "spans": [
                {"start": e.start_char, "end": e.end_char, "label": e.label_} for e in doc.ents
            ],
        }
        for doc in read_gold(corpus, spacy.blank("en"))
    ]


@pytest.fixture
def save(tmp_path):
    def save(name, records):
        (tmp_path / name).write_text("".join(json.dumps(each) + "\n" for each in records))
        return tmp_path / name

    return save


@pytest.fixture
def lines_of(command):
    """The JSON lines that a command prints."""

    def lines_of(*arguments):
        status, output, notes = command(*arguments)
        assert status == 0, notes
        return list(map(json.loads, output.splitlines()))

    return lines_of
