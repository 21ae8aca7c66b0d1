import json
from pathlib import Path

import pytest
import spacy

from spacy_perceptron_ner.corpus import read_gold

TEXT = "😀😀 Oda Venn  left\r\n Tarn."
ENTITIES = [("Oda Venn", "PER"), ("Tarn", "LOC")]
OLD = {"spans": [], "answer": "reject", "ner": [[0, 1, "X"]], "label": []}


@pytest.fixture
def tasks(tag, write, tmp_path):
    nlp = spacy.blank("en")
    patterns = [{"pattern": name, "label": label} for name, label in ENTITIES]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.to_disk(tmp_path / "ruler")
    line = json.dumps({"id": 7, "text": TEXT, **OLD})[:-1] + ', "price": 1.10}\n'
    return lambda *options: tag(write("in.jsonl", line * 2), *options, model="ruler").out


def read_back(path):
    return [[(e.text, e.label_) for e in doc.ents] for doc in read_gold(path, spacy.blank("en"))]


def test_prodigy_gets_spans_on_its_tokens(tasks, write):
    output = tasks("--to", "prodigy")
    task = json.loads(output.splitlines()[0])
    assert set(task) == {"id", "text", "price", "tokens", "spans"} and "1.10" in output
    assert "".join(token["text"] + " " * token["ws"] for token in task["tokens"]) == TEXT
    for span in task["spans"]:
        first, last = task["tokens"][span["token_start"]], task["tokens"][span["token_end"]]
        assert (first["start"], last["end"]) == (span["start"], span["end"])
    assert read_back(write("out.jsonl", output)) == [ENTITIES] * 2


def test_doccano_gets_utf16_offsets(tasks, write):
    output = tasks("--to", "doccano")
    units = TEXT.encode("utf-16-le")
    spans = json.loads(output.splitlines()[0])["label"]
    assert [(units[2 * a : 2 * b].decode("utf-16-le"), label) for a, b, label in spans] == ENTITIES
    assert read_back(write("out.jsonl", output)) == [ENTITIES] * 2


def test_label_studio_gets_an_array_with_predictions(tasks, write):
    first, second = json.loads(tasks("--to", "label-studio"))
    assert first["data"] == {"id": 7, "text": TEXT, "price": 1.1}
    first["annotations"] = first["predictions"]
    assert read_back(write("out.json", json.dumps([first, second]))) == [ENTITIES]


def test_a_label_studio_export_is_not_wrapped_twice(tag, write):
    exported = [{"id": 1, "data": {"text": "It rained.", "page": 3}, "annotations": []}]
    (task,) = json.loads(tag(write("in.json", json.dumps(exported)), "--to", "label-studio").out)
    assert task["data"] == exported[0]["data"]


def test_shards_have_the_extension_that_the_tool_expects(tasks):
    tasks("--to", "label-studio", "--output-dir", "out")
    assert len(json.loads(Path("out/in.jsonl.json").read_text("utf-8"))) == 2
