from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from spacy_perceptron_ner.cli import app
from spacy_perceptron_ner.corpus import read_gold
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline


@pytest.fixture(scope="session")
def assets():
    return Path(__file__).parents[3] / "assets"


@pytest.fixture(scope="session")
def trained(assets):
    """Train a small model with some settings."""

    def trained(**settings):
        nlp = new_pipeline(**settings)
        fit(nlp, list(read_gold(assets / "train.conll", nlp)), epochs=3)
        return nlp

    return trained


@pytest.fixture(scope="session")
def nlp(trained):
    return trained()


@pytest.fixture(scope="session")
def model(nlp, tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    nlp.to_disk(path)
    return path


@pytest.fixture
def ruler(tmp_path):
    """Save a pipeline that gives each of some phrases a label."""

    def ruler(labels, factory="entity_ruler"):
        nlp = spacy.blank("en")
        patterns = [{"pattern": phrase, "label": label} for phrase, label in labels.items()]
        nlp.add_pipe(factory).add_patterns(patterns)
        nlp.to_disk(tmp_path / "ruler")
        return tmp_path / "ruler"

    return ruler


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def invoke():
    """Run a command in this process, which saves importing spaCy each time."""
    return lambda *arguments: CliRunner().invoke(
        app, list(map(str, arguments)), catch_exceptions=False
    )
