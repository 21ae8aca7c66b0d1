import json
from pathlib import Path
from typing import NamedTuple

import pytest

from spacy_perceptron_ner.corpus import read_gold, read_texts
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline

ASSETS = Path(__file__).parents[3] / "assets"


class Result(NamedTuple):
    status: int
    out: str
    errors: list[str]

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="session")
def nlp():
    nlp = new_pipeline(lexicon=False)
    fit(nlp, list(read_gold(ASSETS / "train.conll", nlp)), epochs=3)
    return nlp


@pytest.fixture(scope="session")
def model(nlp, tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    nlp.to_disk(path)
    return path


@pytest.fixture(scope="session")
def texts():
    return list(read_texts(ASSETS / "dev.conll"))


@pytest.fixture
def tag(command, model, tmp_path, monkeypatch):
    """Run the command in this process, which spares a second, from an empty folder."""
    monkeypatch.chdir(tmp_path)

    def tag(*arguments, model=model):
        status, out, errors = command("tag", "--model", model, *arguments)
        return Result(status, out, errors.splitlines())

    return tag


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Path(name)

    return write
