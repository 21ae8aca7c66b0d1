import gzip
import json
import sys
from pathlib import Path

import pytest

from spacy_perceptron_ner import InputError, files
from spacy_perceptron_ner.workflows.tagging import options

GOOD = b'{"text": "Oda left"}\n'
BAD_RECORDS = {
    "cut in a string": (b'{"text": "Od', "not JSON"),
    "cut after a comma": (b'{"id": 1,', "not JSON"),
    "cut after a colon": (b'{"id":', "not JSON"),
    "no object": (b"12", "expected an object"),
    "no text": (b'{"body": "Oda"}', 'no string under "text"'),
    "a lone surrogate": (b'{"text": "\\ud800"}', "lone surrogate"),
    "not UTF-8": (b'{"text": "Zo\xeb"}', "--charset"),
    "too deep": (b"[" * 100_000, "too deep"),
    "too long": (json.dumps({"text": "a" * 1_000_001}).encode(), "longer than"),
}


@pytest.mark.parametrize(("record", "cause"), BAD_RECORDS.values(), ids=BAD_RECORDS)
def test_a_bad_record_loses_no_other(tag, write, record, cause):
    result = tag(write("in.jsonl", (record + b"\n" + GOOD * 2) * 2), model="blank:xx")
    assert (result.status, len(result.records), len(result.errors)) == (1, 4, 2)
    for line, error in zip((1, 4), result.errors, strict=True):
        assert f"in.jsonl, line {line}: " in error and cause in error


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.txt", b"Oda left\nZo\xeb left\nIlo came\n"),
        ("in.txt", b"Oda left\n" + b"a" * 1_000_001 + b"\nIlo came\n"),
        ("in.csv", b"text\nOne,too many\nOda left\nIlo came\n"),
    ],
    ids=["not UTF-8", "too long", "too many cells"],
)
def test_a_bad_line_loses_no_other(tag, write, name, content):
    result = tag(write(name, content), "--lines", model="blank:xx")
    assert [record["text"] for record in result.records] == ["Oda left", "Ilo came"]
    (error,) = result.errors
    assert result.status == 1 and f"{name}, line 2: " in error


@pytest.mark.parametrize(
    "content",
    [
        '[\n{"text": "a"}\n]',
        '[{"text": "a"}\n]',
        '\n{"text":\n"a"}',
        '{"id": 1,\n\n\n\n\n"text": "a"}',
        '\ufeff{"text": "a"}\r\n\r\n',
    ],
)
def test_a_value_over_several_lines_is_no_bad_record(tag, write, content):
    result = tag(write("in.json", content), model="blank:xx")
    assert (result.status, [record["text"] for record in result.records]) == (0, ["a"])


def test_an_unreadable_file_loses_no_other(tag, write):
    paths = (
        write("a.jsonl.gz", gzip.compress(GOOD)[:-9]),
        write("b.txt", ""),
        write("c.jsonl", GOOD),
    )
    result = tag(*paths, model="blank:xx")
    assert (result.status, len(result.records)) == (1, 1)
    assert "a.jsonl.gz: not a whole gzip" in result.errors[0] and "b.txt: empty" in result.errors[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("in.txt missing.txt", "missing.txt: no such file"),
        ("empty.txt -o old.jsonl", "empty.txt: empty"),
        ("in.txt --model missing", "find model 'missing'"),
        ("in.txt --confidence", "has no perceptron_ner"),
        ("in.txt --min-confidence 2", "--min-confidence"),
        ("in.txt --reference-date soon", "'soon' is not an ISO date"),
        ("in.conll --values", "--to jsonl"),
        ("in.txt in.conll -o old.jsonl.txt", "--to jsonl"),
        ("in.txt -o in.txt", "is being read"),
        ("in.txt -o link.txt", "is being read"),
        (". -o old.jsonl", "is being read"),
        ("in.txt -o out.spacy", "`convert` turns into .spacy"),
        ("in.txt -o out.conll", "in.txt gives JSON lines"),
        ("in.txt -o .", "--output-dir"),
        ("in.txt --workers 2", "--output-dir"),
        ("--output-dir out", "not standard input"),
        ("old.jsonl --output-dir .", "is being read"),
        (". --output-dir out", "is inside the input"),
        ("old old.jsonl --output-dir out", "would both be written"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(tag, write, arguments, cause):
    contents = {"in.txt": "Oda left", "in.conll": "Oda B-PER\n", "empty.txt": "", "old": "Oda left"}
    for name, content in (contents | {"old.jsonl": GOOD}).items():
        write(name, content)
    Path("link.txt").symlink_to("in.txt")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = tag(*arguments.split(), model="blank:xx")
    (error,) = result.errors
    assert result.status and cause in error and not result.out
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_an_unreadable_first_file_loses_no_other_columns(tag, write):
    paths = write("a.gz", b"not packed"), write("b.conll", "Oda B-PER\n")
    result = tag(*paths, "-o", "out.conll", model="blank:xx")
    (error,) = result.errors
    assert result.status == 1 and "a.gz: not a whole gzip" in error
    assert Path("out.conll").read_text() == "Oda B-PER O\n"


@pytest.mark.parametrize(("name", "pack"), [("in.jsonl.gz", gzip.compress), ("in.jsonl", bytes)])
def test_an_incomplete_result_replaces_no_complete_one(tag, write, name, pack):
    data = pack(b"".join(b'{"text": "Oda %d"}\n' % number for number in range(5_000)))
    for option, place, path in (("-o", "a.jsonl", "a.jsonl"), ("--output-dir", "b", f"b/{name}")):
        assert tag(write(name, data), option, place, model="blank:xx").status == 0
        complete = Path(path).read_bytes()
        result = tag(write(name, data[: len(data) // 2 + 3]), option, place, model="blank:xx")
        assert result.status == 1
        assert Path(path).read_bytes() == complete


@pytest.mark.parametrize("part", ["meta.json", "vocab/strings.json", "perceptron_ner/model"])
def test_the_model_is_an_input(tag, write, model, part):
    before = (model / part).read_bytes()
    assert "is being read" in tag(write("in.jsonl", GOOD), "-o", model / part).errors[0]
    assert (model / part).read_bytes() == before


def test_the_bundled_model_is_an_input(tag, write, monkeypatch):
    data = write("data/en.model", "weights")
    for module in (files, options):
        monkeypatch.setattr(module, "DATA", data.parent)
    assert "is being read" in tag(write("in.jsonl", GOOD), "-o", data, model="english").errors[0]
    with pytest.raises(InputError, match="is being read"):
        files.check_outputs([data], ["english"])
    assert data.read_text() == "weights"


def test_standard_output_is_not_appended_to_an_input(tag, write, monkeypatch):
    with write("in.jsonl", GOOD).open("a") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        result = tag("in.jsonl")
    assert "standard output: is being read" in result.errors[0]
    assert Path("in.jsonl").read_bytes() == GOOD
