"""spaCy's own commands, called as its command line calls them."""

import json

import pytest
import spacy
from spacy.cli import app
from spacy.cli.init_config import init_config
from spacy.tokens import DocBin
from typer.testing import CliRunner

TEXT = "Ingrid Solheim flew from Dublin."
NAMES = [("Ingrid Solheim", "PER"), ("Dublin", "LOC")]


def command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture
def config(corpus_paths):
    """What `spacy init config` writes for `ner`, with only the factory changed."""
    config = init_config(lang="xx", pipeline=["ner"])
    config["components"]["ner"]["factory"] = "perceptron_ner"
    config["paths"].update({name: str(path) for name, path in corpus_paths.items()})
    config["training"].update(max_steps=40, eval_frequency=20)
    config["training"]["batcher"]["size"] = 500
    config["components"]["tok2vec"]["model"]["encode"].update(width=16, depth=1)
    return config


@pytest.fixture
def saved(tmp_path):
    def saved(config):
        config.to_disk(tmp_path / "config.cfg", interpolate=False)
        return tmp_path / "config.cfg"

    return saved


def train(config_path):
    output = command("train", config_path, "--output", config_path.parent)
    return spacy.load(config_path.parent / "model-last"), output


def test_a_config_for_ner_needs_only_its_factory_changed(config, saved, found):
    command("debug", "config", saved(config))
    nlp, output = train(saved(config))
    assert "LOSS NER" in output
    assert nlp.meta["performance"]["ents_f"] > 0.55
    assert found(nlp(TEXT)) == NAMES


@pytest.mark.parametrize("is_frozen", [False, True])
def test_training_beside_a_neural_component(config, saved, model_path, found, is_frozen):
    config["nlp"]["pipeline"] = ["tok2vec", "ner", "senter"]
    config["components"]["senter"] = {"factory": "senter"}
    config["components"]["ner"] = {"source": str(model_path)}
    config["training"].update(max_steps=6, eval_frequency=3, annotating_components=["ner"])
    config["training"]["frozen_components"] = ["ner"] if is_frozen else []
    config["training"]["optimizer"]["use_averages"] = True
    nlp, _ = train(saved(config))
    assert nlp.meta["performance"]["senter_loss"] > 0
    assert nlp.meta["performance"]["ents_f"] > 0.55
    is_unchanged = nlp.get_pipe("ner").to_bytes() == (model_path / "ner" / "model").read_bytes()
    assert is_unchanged == is_frozen


def test_init_labels_feeds_initialize(config, saved, tmp_path):
    command("init", "labels", saved(config), tmp_path / "labels")
    path = tmp_path / "labels" / "ner.json"
    assert json.loads(path.read_text()) == ["LOC", "MISC", "ORG", "PER"]
    reader = {"@readers": "spacy.read_labels.v1", "path": str(path)}
    config["initialize"]["components"] = {"ner": {"labels": reader}}
    command("assemble", saved(config), tmp_path / "assembled")
    assert len(spacy.load(tmp_path / "assembled").get_pipe("ner").labels) == 4


def test_assemble_with_a_sourced_component(config, saved, model_path, tmp_path, found):
    config["nlp"]["pipeline"] = ["sentencizer", "ner"]
    config["components"] = {
        "sentencizer": {"factory": "sentencizer"},
        "ner": {"source": str(model_path)},
    }
    command("assemble", saved(config), tmp_path / "assembled")
    assert found(spacy.load(tmp_path / "assembled")(TEXT)) == NAMES


def test_evaluate(model_path, corpus_paths, tmp_path):
    command("evaluate", model_path, corpus_paths["dev"], "--output", tmp_path / "scores.json")
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert scores["ents_f"] > 0.65
    assert set(scores["ents_per_type"]) == {"LOC", "MISC", "ORG", "PER"}


def test_apply(model_path, tmp_path, found):
    (tmp_path / "in.jsonl").write_text(json.dumps({"text": TEXT}))
    command("apply", model_path, tmp_path / "in.jsonl", tmp_path / "out.spacy")
    docs = DocBin().from_disk(tmp_path / "out.spacy").get_docs(spacy.blank("xx").vocab)
    assert list(map(found, docs)) == [NAMES]


def test_benchmark_speed(model_path, corpus_paths):
    options = ["--batches", 30, "--batch-size", 2, "--warmup", 1]
    assert "words/s" in command("benchmark", "speed", model_path, corpus_paths["dev"], *options)


def test_a_package_installs_and_loads(model_path, tmp_path, start_python):
    command("package", model_path, tmp_path, "--name", "starter", "--build", "none")
    (package,) = tmp_path.glob("xx_starter-*")
    requirements = json.loads((package / "meta.json").read_text())["requirements"]
    assert any(each.replace("_", "-").startswith("spacy-perceptron-ner") for each in requirements)
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    start_python("-m", "pip", "install", *offline, "--target", tmp_path / "site", package)()
    script = f"import spacy; print(spacy.load('xx_starter')({TEXT!r}).ents)"
    output = start_python("-c", script, PYTHONPATH=tmp_path / "site")()
    assert output == "(Ingrid Solheim, Dublin)\n"
