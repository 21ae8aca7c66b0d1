"""Pipelines here are multilingual ("xx"), so that no bundled model or lexicon takes part."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_perceptron_ner.corpus import read_gold

ASSETS = Path(__file__).parents[3] / "assets"


@pytest.fixture(scope="session")
def blank():
    """An untrained pipeline whose component goes by the name `ner`."""

    def blank(**settings):
        nlp = spacy.blank("xx")
        nlp.add_pipe("perceptron_ner", name="ner", config={"lexicon": False, **settings})
        return nlp

    return blank


@pytest.fixture(scope="session")
def starter():
    """The examples in a file of the starter corpus."""

    def starter(nlp, name):
        return [
            Example(Doc(nlp.vocab, words=[token.text for token in doc]), doc)
            for doc in read_gold(ASSETS / f"{name}.conll", nlp)
        ]

    return starter


@pytest.fixture(scope="session")
def teach():
    """Update a pipeline on examples, or on texts marked like "[Oda Venn|PER] left"."""

    def example_of(nlp, marked):
        text, entities = "", []
        for part in marked.replace("]", "[").split("["):
            words, _, label = part.partition("|")
            entities += [(len(text), len(text + words), label)] if label else []
            text += words
        return Example.from_dict(nlp.make_doc(text), {"entities": entities})

    def teach(nlp, lessons, epochs=20, initialize=True):
        examples = [example_of(nlp, each) if isinstance(each, str) else each for each in lessons]
        if initialize:
            nlp.initialize(lambda: examples)
        for _ in range(epochs):
            nlp.update(examples)
        return nlp

    return teach


@pytest.fixture(scope="session")
def model_path(blank, starter, teach, tmp_path_factory):
    """A pipeline trained on the starter corpus."""
    nlp, path = blank(), tmp_path_factory.mktemp("model")
    teach(nlp, starter(nlp, "train"), epochs=10).to_disk(path)
    return path


@pytest.fixture(scope="session")
def trained(model_path):
    """Load that pipeline afresh, with some settings changed."""
    return lambda **settings: spacy.load(model_path, config={"components": {"ner": settings}})


@pytest.fixture(scope="session")
def texts(starter):
    return [example.reference.text for example in starter(spacy.blank("xx"), "dev")]


@pytest.fixture(scope="session")
def corpus_paths(starter, tmp_path_factory):
    folder, paths = tmp_path_factory.mktemp("corpus"), {}
    for name in ("train", "dev"):
        paths[name] = folder / f"{name}.spacy"
        docs = [example.reference for example in starter(spacy.blank("xx"), name)]
        DocBin(docs=docs).to_disk(paths[name])
    return paths


@pytest.fixture(scope="session")
def found():
    """A Doc's entities as text and label."""
    return lambda doc: [(entity.text, entity.label_) for entity in doc.ents]


@pytest.fixture(scope="session")
def start_python():
    """Start the interpreter with extra environment variables; call the result for its output."""

    def start_python(*arguments, **variables):
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env={**os.environ, **{name: str(value) for name, value in variables.items()}},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

        def finish():
            output, errors = process.communicate()
            assert process.returncode == 0, output + errors
            return output

        return finish

    return start_python
