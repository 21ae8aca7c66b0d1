"""A command replaces only what it wrote itself and nobody has changed since."""

import errno
from pathlib import Path

import pytest
import spacy

TINY = "Oda NNP B-PER\nsaw VBD O\nTarn NNP B-LOC\n"


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def train(command, tmp_path, monkeypatch):
    """The folder `m` starts with a model in it."""
    monkeypatch.chdir(tmp_path)
    Path("tiny.conll").write_text(TINY)

    def train(*options, data="tiny.conll", output="m"):
        return command("train", data, "-o", output, "--epochs", 1, "--no-lexicon", *options)[0]

    assert train() == 0
    return train


@pytest.fixture
def refusal(train, command):
    """The message of a command that stops before it reads its data, and changes nothing."""

    def refusal(line):
        before = contents()
        status, _, notes = command(*line.split())
        assert (status, notes.count("\n"), contents()) == (1, 1, before)
        return notes

    return refusal


@pytest.mark.parametrize("has_receipt", [True, False])
def test_retraining_leaves_other_files_where_they_are(train, has_receipt):
    if not has_receipt:
        Path("m/.written.json").unlink()
    own = [Path("m/perceptron_ner/train.conll"), Path("m/vocab/notes.txt"), Path("m/README.md")]
    for path in own:
        path.write_text(TINY)
    assert train("--encoding", "io", data=own[0]) == train("--encoding", "iob") == 0
    assert [path.read_text() for path in own] == [TINY] * 3
    assert spacy.load("m").get_pipe("perceptron_ner").settings.encoding == "iob"


@pytest.mark.parametrize("name", ["meta.json", "config.cfg", "perceptron_ner/model"])
def test_a_file_that_was_changed_is_kept(refusal, name):
    with Path("m", name).open("ab") as file:
        file.write(b"\n")
    assert "has been changed" in refusal("train tiny.conll -o m")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("train-tagger tiny.conll -o m", "holds a perceptron_ner"),
        ("train tiny.conll --from m -o m", "is being read"),
        ("train tiny.conll --from link -o m", "is being read"),
        ("train tiny.conll --config m/config.cfg -o m", "is being read"),
        ("prune m --megabytes 1 -o m", "is being read"),
        ("distill m tiny.conll -o m", "is being read"),
        ("lexicon --vectors m -o m/vocab/vectors", "is being read"),
        ("train tiny.conll -o ruler", "did not make"),
        ("train tiny.conll -o tiny.conll/new/m", "tiny.conll is a file"),
        ("train tiny.conll -o .", "neither empty nor"),
    ],
)
def test_what_would_be_lost_is_refused(refusal, line, cause):
    Path("link").symlink_to("m")
    nlp = spacy.blank("xx")
    nlp.add_pipe("entity_ruler")
    nlp.to_disk("ruler")
    assert cause in refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "train tiny.conll -o new/m",
        "train tiny.conll -o m",
        "convert tiny.conll out.jsonl",
        "tag tiny.conll --output-dir out",
        "evaluate m tiny.conll --report out.html",
    ],
)
def test_a_read_only_place_is_refused_before_the_work(refusal, monkeypatch, line):
    def refuse(*_, **__):  # Permissions would not stop the superuser.
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "mkdir", refuse)
    assert "cannot be written (Read-only" in refusal(line)


@pytest.mark.parametrize("locked", ["m/vocab/strings.json", "m/perceptron_ner/model"])
def test_a_file_that_windows_cannot_move_leaves_the_old_model_whole(train, monkeypatch, locked):
    before, rename = contents(), Path.rename

    def rename_unless_open(source, target):
        if source == Path(locked):
            raise PermissionError(errno.EACCES, "in use")
        assert not target.exists()  # Windows would refuse that too.
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename_unless_open)
    assert (train("--encoding", "io"), contents()) == (1, before)
