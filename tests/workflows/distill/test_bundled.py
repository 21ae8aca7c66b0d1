import json
import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.training import Example

from spacy_perceptron_ner import extend_tokenizer
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.model import bundled
from spacy_perceptron_ner.training.blank import DATA

TEXT = "United Airlines raised fares by $6 on Friday."
ENTITIES = [("United Airlines", "ORG"), ("6", "MONEY"), ("Friday", "DATE")]

ASSEMBLY = """
[nlp]
lang = "en"
pipeline = ["perceptron_ner"]

[components]

[components.perceptron_ner]
factory = "perceptron_ner"
"""


def untrained(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("perceptron_ner", config=config)
    return nlp


def found(nlp, text=TEXT):
    return [(ent.text, ent.label_) for ent in nlp(text).ents]


def lesson(nlp):
    return [Example.from_dict(nlp.make_doc("Take aspirin"), {"entities": [(5, 12, "DRUG")]})]


def test_english_works_untrained_with_either_tokenizer():
    nlp = untrained()
    assert found(nlp) == found(extend_tokenizer(untrained())) == ENTITIES
    ner = nlp.get_pipe("perceptron_ner")
    assert ner.labels == bundled.LABELS == tuple(sorted(ner.snapshot.model.labels))


def test_another_language_says_how_to_train():
    with pytest.raises(InputError, match="perceptron-ner train"):
        untrained("de")("Hallo")


def test_an_assembled_pipeline_holds_the_model(tmp_path, monkeypatch):
    (tmp_path / "config.cfg").write_text(ASSEMBLY)
    command = [sys.executable, "-m", "spacy", "assemble", "config.cfg", "pipeline"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setattr(bundled, "_shared", lambda: pytest.fail("The package's file was read"))
    assert found(spacy.load(tmp_path / "pipeline")) == ENTITIES


def test_presets_do_not_count_as_labels_to_train():
    nlp = untrained()
    doc = nlp.make_doc("Take aspirin")
    doc.ents = [doc.char_span(5, 12, "DRUG")]
    nlp(doc)
    nlp.initialize()
    assert found(nlp) == ENTITIES


def test_initializing_with_labels_starts_from_nothing():
    nlp = untrained()
    nlp.initialize(lambda: lesson(nlp))
    assert (nlp.pipe_labels["perceptron_ner"], found(nlp)) == (["DRUG"], [])


@pytest.mark.parametrize("copy", [lambda nlp: nlp, lambda nlp: pickle.loads(pickle.dumps(nlp))])
def test_the_first_update_starts_from_nothing(copy):
    nlp = copy(untrained())
    assert found(nlp) == ENTITIES
    nlp.update(lesson(nlp))
    ner = nlp.get_pipe("perceptron_ner")
    assert list(ner.labels) == ner.snapshot.model.labels == ["DRUG"]


def test_pretrained_builds_on_the_bundled_model():
    nlp = untrained(pretrained=True)
    nlp.update(lesson(nlp))
    assert found(nlp) == ENTITIES
    assert set(nlp.pipe_labels["perceptron_ner"]) == {*bundled.LABELS, "DRUG"}


@pytest.mark.parametrize("settings", [{"lang": "de"}, {"encoding": "io"}, {"lexicon": False}])
def test_pretrained_refuses_what_it_cannot_honour(settings):
    with pytest.raises(InputError, match="pretrained: "):
        untrained(pretrained=True, **settings)


def test_the_commands_use_the_model(run, tmp_path):
    (tmp_path / "train.conll").write_text("Oda B-PERSON\nleft O\n. O\n")
    run("train", "train.conll", "--pretrained", "--epochs", 1, "--output", "tuned", cwd=tmp_path)
    assert found(spacy.load(tmp_path / "tuned")) == ENTITIES
    tagged = json.loads(run("tag", stdin=TEXT).stdout)
    assert [(ent["text"], ent["label"]) for ent in tagged["ents"]] == ENTITIES


def test_the_model_refuses_another_lexicon():
    with pytest.raises(InputError, match="another lexicon"):
        bundled.from_bytes((DATA / "en.model").read_bytes(), b"other", "en.model")
