import shutil
from pathlib import Path

import pytest
import spacy

ASSETS = Path(__file__).parents[3] / "assets"
TINY = "Oda B-PER\nVenn I-PER\nsaw O\nTarn B-LOC\n. O\n"


@pytest.fixture
def tiny(tmp_path):
    path = tmp_path / "tiny.conll"
    path.write_text(TINY)
    return path


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def entities(model, text):
    return [(ent.text, ent.label_) for ent in spacy.load(model)(text).ents]


def test_train_then_evaluate(run, tmp_path):
    model, files = tmp_path / "model", ("--dev", ASSETS / "dev.conll")
    trained = run("train", ASSETS / "train.conll", *files, "--output", model)
    assert trained.returncode == 0
    assert spacy.load(model).pipe_names == ["perceptron_ner"]
    report = run("evaluate", model, ASSETS / "dev.conll").stdout
    f1 = report.splitlines()[1].split()[-1]
    assert float(f1) > 75
    assert f"dev F1 {f1}" in trained.stdout


@pytest.mark.parametrize("encoding", ["io", "iob", "bilou"])
def test_one_sentence_is_enough(command, tiny, tmp_path, encoding):
    arguments = "--output", tmp_path / "model", "--encoding", encoding, "--hold-out"
    assert command("train", tiny, *arguments)[0] == 0
    found = entities(tmp_path / "model", "Oda Venn saw Tarn.")
    assert found == [("Oda Venn", "PER"), ("Tarn", "LOC")]


def test_a_name_that_the_tokenizer_splits_is_found_in_raw_text(command, tiny, tmp_path):
    tiny.write_text("We O\nleft O\nElm-on-Sea B-LOC\ntoday O\n\nWe O\nleft O\n- O\nsadly O\n")
    command("train", tiny, "--output", tmp_path / "model", "--epochs", 40)
    assert entities(tmp_path / "model", "We left Elm-on-Sea today") == [("Elm-on-Sea", "LOC")]


def test_the_seed_decides_the_model(command, tmp_path):
    def trained(seed):
        arguments = "-o", tmp_path / "model", "--seed", seed, "--epochs", 2, "--no-lexicon"
        command("train", ASSETS / "dev.conll", *arguments)
        return contents(tmp_path / "model")

    assert trained(1) == trained(1) != trained(2)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (None, [], "tiny.conll"),
        ("", [], "tiny.conll"),
        ("Oda\tB-PER\nran\t\n", [], "line 2"),
        ("It O\nrained O\n", [], "no entities"),
        (TINY, ["--encoding", "bio"], "--encoding"),
        (TINY, ["--seed", "-1"], "--seed"),
        (TINY, ["--lang", "zz"], "zz"),
        (TINY, ["--config", "absent.cfg"], "absent.cfg"),
        (TINY, ["--dev", "absent.conll"], "absent.conll"),
        (TINY, ["--lexicon", __file__], "not a spacy-perceptron-ner lexicon"),
        (TINY, ["--gazetteer", "absent.txt"], "absent.txt"),
    ],
)
def test_a_failed_run_says_why_and_keeps_the_model(command, tiny, tmp_path, text, options, cause):
    model = tmp_path / "model"
    command("train", tiny, "--output", model, "--no-lexicon", "--epochs", 1)
    before = contents(model)
    tiny.unlink() if text is None else tiny.write_text(text)
    status, output, notes = command("train", tiny, "--output", model, *options)
    assert status != 0
    assert not output
    assert notes.splitlines()[-1].startswith("Error: ")
    assert cause in notes.splitlines()[-1]
    assert contents(model) == before


def test_an_interruption_while_saving_keeps_the_model(command, tiny, tmp_path, monkeypatch):
    model = tmp_path / "model"
    command("train", tiny, "--output", model)
    before = contents(tmp_path)

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("spacy_perceptron_ner.pipeline.ner.component.pack", interrupt)
    assert command("train", tiny, "--output", model, "--seed", 1)[0] != 0
    assert contents(tmp_path) == before


def test_other_files_survive(command, tiny, tmp_path):
    status, _, notes = command("train", tiny, "--output", tmp_path)
    assert status != 0
    assert "neither empty nor a spaCy pipeline" in notes

    command("train", tiny, "--output", tmp_path / "model")
    kept = shutil.copy(tiny, tmp_path / "model")
    assert command("train", kept, "--output", tmp_path / "model")[0] == 0
    assert Path(kept).read_text() == TINY


def test_a_config_names_the_component_and_the_epochs(command, tiny, tmp_path):
    config = tmp_path / "own.cfg"
    config.write_text(
        '[nlp]\nlang = "en"\npipeline = ["ner"]\n[training]\nmax_epochs = 2\n'
        '[components]\n[components.ner]\nfactory = "perceptron_ner"\n'
    )
    assert "(epoch 2)" in command("train", tiny, "-o", tmp_path / "model", "--config", config)[1]
    assert spacy.load(tmp_path / "model").pipe_names == ["ner"]


def test_the_current_folder_can_be_the_output(command, tiny, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    assert command("train", tiny, "--output", ".")[0] == 0
    assert entities(Path(), "Oda Venn saw Tarn.")
