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


def examples(nlp):
    return [Example.from_dict(nlp.make_doc("Take aspirin"), {"entities": [(5, 12, "DRUG")]})]


def test_english_works_untrained_with_either_tokenizer():
    nlp = untrained()
    assert found(nlp) == found(extend_tokenizer(untrained())) == ENTITIES
    ner = nlp.get_pipe("perceptron_ner")
    assert ner.labels == bundled.LABELS == tuple(sorted(ner.current_model.labels))


def test_another_language_says_how_to_train():
    with pytest.raises(InputError, match="perceptron-ner train"):
        untrained("de")("Hallo")


def test_an_assembled_pipeline_holds_the_model(tmp_path, monkeypatch):
    (tmp_path / "config.cfg").write_text(ASSEMBLY)
    command = [sys.executable, "-m", "spacy", "assemble", "config.cfg", "pipeline"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setattr(bundled, "model", lambda: pytest.fail("The package's file was read"))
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
    nlp.initialize(lambda: examples(nlp))
    assert (nlp.pipe_labels["perceptron_ner"], found(nlp)) == (["DRUG"], [])


def saved_and_loaded(nlp):
    nlp.initialize()
    return untrained().from_bytes(nlp.to_bytes())


def resumed(nlp):
    nlp.resume_training()
    return nlp


@pytest.mark.parametrize(
    "copy", [resumed, saved_and_loaded, lambda n: pickle.loads(pickle.dumps(n))]
)
def test_update_goes_on_from_the_model_that_predicts(copy):
    nlp = copy(untrained())
    nlp.update(examples(nlp))
    assert set(nlp.pipe_labels["perceptron_ner"]) == {*bundled.LABELS, "DRUG"}
    assert found(nlp) == ENTITIES


@pytest.mark.parametrize("is_partial", [False, True])
def test_initialize_starts_afresh_unless_the_examples_count_on_other_labels(is_partial):
    nlp = untrained()
    nlp.initialize()
    [example] = examples(nlp)
    if is_partial:
        example.reference.user_data["annotated_labels"] = ["DRUG"]
    nlp.update([example])
    assert set(nlp.pipe_labels["perceptron_ner"]) == {"DRUG", *bundled.LABELS * is_partial}


def test_pretrained_keeps_the_labels_that_the_examples_never_use():
    nlp = untrained(pretrained=True)
    gold = {"entities": [(0, 7, "DRUG")]}
    taught = [Example.from_dict(nlp.make_doc(f"Aspirin helps. {TEXT}"), gold)]
    nlp.initialize(lambda: taught)
    for _ in range(20):
        nlp.update(taught)
    assert found(nlp, taught[0].text) == [("Aspirin", "DRUG"), *ENTITIES]


def test_pretrained_builds_on_the_bundled_model():
    nlp = untrained(pretrained=True)
    nlp.update(examples(nlp))
    assert found(nlp) == ENTITIES
    assert set(nlp.pipe_labels["perceptron_ner"]) == {*bundled.LABELS, "DRUG"}


@pytest.mark.parametrize("settings", [{"lang": "de"}, {"encoding": "io"}, {"lexicon": False}])
def test_pretrained_refuses_what_it_cannot_honour(settings):
    with pytest.raises(InputError, match="`pretrained`: "):
        untrained(pretrained=True, **settings)


def test_the_commands_use_the_model(run, tmp_path):
    (tmp_path / "train.conll").write_text("Oda B-PERSON\nleft O\n. O\n")
    run("train", "train.conll", "--pretrained", "--epochs", 1, "--output", "tuned", cwd=tmp_path)
    assert found(spacy.load(tmp_path / "tuned")) == ENTITIES
    tagged = json.loads(run("tag", stdin=TEXT).stdout)
    assert [(ent["text"], ent["label"]) for ent in tagged["ents"]] == ENTITIES


def test_the_model_refuses_another_lexicon():
    with pytest.raises(InputError, match="another lexicon"):
        bundled.from_bytes((bundled.DATA / "en.model").read_bytes(), b"other", "en.model")
