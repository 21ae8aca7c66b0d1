import inspect
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.train import train
from weasel.cli.run import project_run

from spacy_perceptron_ner.cli import app
from spacy_perceptron_ner.cli import project as steps
from spacy_perceptron_ner.workflows.pipelines import PRESETS, new_pipeline

ROOT = Path(__file__).parents[3]


@pytest.fixture
def project(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    for folder in ("assets", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=lambda *_: ["downloads"])

    def run(command, *variables):
        arguments = [sys.executable, "-m", "spacy", "project", "run", command, ".", *variables]
        return subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


def test_the_starter_corpus_is_trained_on_and_scored(project, tmp_path):
    trained = project("train")
    assert "Test: assets/test.conll" in trained.stderr
    report = trained.stdout[trained.stdout.index("processed") :]
    assert report in project("evaluate").stdout
    assert spacy.load(tmp_path / "training/model-best")("She flew to Lisbon.").ents


def test_a_train_file_alone_is_not_mixed_with_the_starter_corpus(project, tmp_path):
    own = shutil.copy(ROOT / "assets/dev.conll", tmp_path / "Oda's own file.conll")
    trained = project("train", f"--vars.train={own}", "--vars.encoding=io")
    assert trained.returncode == 0
    assert "held out" in trained.stderr
    assert "assets/" not in trained.stderr
    assert "processed" not in trained.stdout
    config = spacy.load(tmp_path / "training/model-best").config
    assert config["components"]["perceptron_ner"]["encoding"] == "io"


def test_windows_passes_on_quotation_marks_and_still_trains(project, tmp_path, monkeypatch):
    monkeypatch.setattr("weasel.util.commands.is_windows", True)
    shutil.copy(ROOT / "assets/dev.conll", tmp_path / "Zoë's data.conll")
    variables = {"vars.train": "Zoë's data.conll", "vars.model": "my models/best"}
    project_run(tmp_path, "train", overrides=variables, capture=True)
    assert spacy.load(tmp_path / "my models/best").pipe_names


@pytest.mark.parametrize("command", ["ablate", "learning-curve", "report", "evaluate"])
def test_the_other_steps_call_their_commands_rightly(project, tmp_path, monkeypatch, command):
    calls = []
    for name in ("_ablate", "_evaluate"):
        bind = inspect.signature(getattr(steps, name)).bind
        monkeypatch.setattr(steps, name, lambda *a, bind=bind, **k: calls.append(bind(*a, **k)))
    monkeypatch.setattr(
        "weasel.cli.run.run_command", lambda words, **_: app(words[4:], standalone_mode=False)
    )
    project_run(tmp_path, command)
    (call,) = calls
    assert call.arguments["test"] == Path("assets/test.conll")


def test_a_config_keeps_its_language_and_encoding(project, tmp_path):
    config = spacy.util.load_config(ROOT / "configs/default.cfg")
    config["nlp"]["lang"], config["components"]["perceptron_ner"]["encoding"] = "es", "io"
    config.to_disk(tmp_path / "own.cfg")
    project("train", "--vars.config=own.cfg")
    nlp = spacy.load(tmp_path / "training/model-best")
    assert (nlp.lang, nlp.get_pipe("perceptron_ner").settings.encoding) == ("es", "io")


def test_a_test_file_alone_is_refused(project):
    failed = project("train", "--vars.test=assets/test.conll")
    assert failed.returncode != 0
    assert "--vars.train is not set" in failed.stderr
    assert "Traceback" not in failed.stderr


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_its_config_file(preset):
    named, from_file = (new_pipeline(config=c) for c in (preset, f"{ROOT}/configs/{preset}.cfg"))
    assert named.config["components"] == from_file.config["components"]
    assert named.config["nlp"] == from_file.config["nlp"]


@pytest.mark.parametrize("preset", PRESETS)
def test_spacy_finds_each_config_valid(preset, capsys):
    paths = dict.fromkeys(["paths.train", "paths.dev"], str(ROOT / "assets/dev.conll"))
    debug_config(ROOT / f"configs/{preset}.cfg", overrides=paths)
    assert "Config is valid" in capsys.readouterr().out


def test_spacy_train_ends_on_a_trained_model(tmp_path):
    paths = {f"paths.{part}": str(ROOT / f"assets/{part}.conll") for part in ("train", "dev")}
    train(ROOT / "configs/default.cfg", tmp_path, overrides=paths)
    assert spacy.load(tmp_path / "model-best").meta["performance"]["ents_f"] > 0.78
