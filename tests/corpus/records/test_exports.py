import json

import pytest

from spacy_perceptron_ner.corpus import MISALIGNED, read_docs
from spacy_perceptron_ner.errors import InputError

TEXT = "Ask Oda"
SPAN = {"start": 4, "end": 7, "label": "PER"}
STUDIO_SPAN = {"start": 4, "end": 7, "text": "Oda", "labels": ["PER"]}
STUDIO_RESULT = [{"value": STUDIO_SPAN}, {"type": "relation"}, {"value": {"choices": ["x"]}}]

RECORDS = {
    "Prodigy": {"text": TEXT, "spans": [SPAN], "answer": "accept"},
    "doccano": {"id": 1, "text": TEXT, "label": [[4, 7, "PER"]], "Comments": []},
    "older doccano": {"data": TEXT, "labels": [[4, 7, "PER"]]},
    "doccano with relations": {
        "text": TEXT,
        "entities": [{"start_offset": 4, "end_offset": 7, "label": "PER"}],
    },
    "with categories": {"text": TEXT, "label": [[4, 7, "PER"]], "labels": ["news"]},
    "spaCy pair": [TEXT, {"entities": [[4, 7, "PER"]]}],
    "spaCy to_json": {"text": TEXT, "ents": [SPAN]},
    "Label Studio": {"data": {"ner": TEXT}, "annotations": [{"result": STUDIO_RESULT}]},
    "Label Studio minimal": {"text": TEXT, "label": [STUDIO_SPAN], "annotation_id": 1},
    "tokens and tags": {"tokens": ["Ask", "Oda"], "ner_tags": ["O", "B-PER"]},
    "offsets as strings": {"text": TEXT, "label": [["4", 7.0, "PER"]]},
}

LAYOUTS = {
    "lines": lambda record: f"\ufeff{json.dumps(record)}\r\n\r\n{json.dumps(record)}\n\n\n",
    "array": lambda record: json.dumps([record, record]),
    "indented array": lambda record: json.dumps([record, record], indent=2),
    "indented objects": lambda record: f"{json.dumps(record, indent=2)}\n" * 2,
}

FAULTS = {
    '{"text": "a", "label": []}\n{"text": "b"\n': "line 2: not JSON",
    '[\n{"text": "a"},\n{"text" "b"}\n]': "line 3: not JSON",
    '{"text": "a \\ud83c", "label": []}': "line 1: a lone surrogate",
    '[{"text": "a", "label": []}, {"body": "b"}]': "record 2: the record has no string",
    '{"text": "ab", "label": [[2, 1, "X"]]}': "line 1: the span from 2 to 1",
    '{"text": "ab", "label": [[-1, 1, "X"]]}': "line 1: -1 is not a character offset",
    '{"text": "ab", "label": [[0, 1]]}': "line 1: a span needs",
    '{"text": "ab", "label": [[0, 1, ""]]}': "line 1: a label must be a name",
    '{"text": "ab", "spans": "0-1"}': 'line 1: "spans" must be a list',
    '{"tokens": ["a"], "ner_tags": [3]}': 'line 1: "ner_tags" holds numbers',
    '{"tokens": ["a"], "tags": ["O", "O"]}': "line 1: has 1 tokens but 2 tags",
    '{"data": {"text": "a"}, "annotations": [7]}': "line 1: not a Label Studio task",
    '{"text": "never annotated"}': "no accepted record",
    '{"text": "a", "answer": "yes"}': "line 1: the answer",
    "7": "line 1: expected an object",
    "[]": "empty",
}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("record", RECORDS.values(), ids=RECORDS)
def test_exports_are_recognised_by_content(read, show, summary, record, layout):
    assert show(read(layout(record), "export")) == "Ask [Oda]PER // Ask [Oda]PER"
    assert not summary.repairs


@pytest.mark.parametrize(("content", "message"), FAULTS.items())
def test_faults_name_file_and_cause(read, content, message):
    with pytest.raises(InputError, match=f"data.jsonl.*{message}"):
        read(content, "data.jsonl")


def test_a_table_of_texts_with_spans(read, show):
    table = 'id;text;label\n1;"Ask Oda\nnow";"[[4, 7, ""PER""]]"\n;;\n2;No one;\n'
    assert show(read(table, "data.csv")) == "Ask [Oda]PER \n now // No one"


def test_spans_are_trimmed(read, show, counts):
    docs = read(lines({"text": "Oda sang well", "label": [[0, 4, "PER"], [8, 9, "X"]]}))
    assert show(docs) == "[Oda]PER sang well"
    assert counts() == {"Spans trimmed of white space": 1, "Spans of white space": 1}


@pytest.mark.parametrize(
    ("alignment", "expected", "misaligned"),
    [
        ("strict", "at? Port? TarnHill?", [(0, 12, "LOC")]),
        ("expand", "[at Port TarnHill]LOC", None),
        ("contract", "[at Port]LOC TarnHill", None),
    ],
)
def test_alignment(read, show, counts, alignment, expected, misaligned):
    (doc,) = read(
        lines({"text": "at Port TarnHill", "label": [[0, 12, "LOC"]]}), alignment=alignment
    )
    assert show([doc]) == expected
    assert doc.user_data.get(MISALIGNED) == misaligned
    assert counts() == {"Misaligned spans": 1}


def test_the_longest_of_overlapping_spans_is_kept(read, show, counts):
    spans = [[0, 16, "ORG"], [0, 4, "LOC"], [0, 16, "ORG"], [12, 20, "X"]]
    docs = read(lines({"text": "Tarn Rowing Club won", "label": spans}))
    assert show(docs) == "[Tarn Rowing Club]ORG won"
    assert counts() == {"Duplicate spans": 1, "Nested spans": 1, "Crossing spans": 1}


def test_only_accepted_answers_are_gold(read, show, counts):
    records = [{"text": TEXT, "spans": [SPAN], "answer": a} for a in ("reject", "ignore")]
    records += [{"text": "Nobody", "answer": "accept"}, {"text": "Not yet"}]
    records += [{"text": TEXT, "spans": [SPAN], "answer": "accept", "_view_id": "ner"}]
    assert show(read(lines(*records))) == "Nobody // Ask? [Oda]PER"
    assert counts() == {"Rejected or ignored records": 2, "Records without annotation": 1}


def test_records_without_annotation_are_unknown_docs(english, write, show):
    assert show(read_docs(write(lines({"text": "Not yet"})), english)) == "Not? yet?"


def test_the_last_label_studio_annotation_that_stands_is_used(read, show, counts):
    annotations = [{"result": []}, {"result": STUDIO_RESULT}, {"result": [], "was_cancelled": True}]
    tasks = [{"data": {"text": TEXT}, "annotations": each} for each in (annotations, [])]
    assert show(read(json.dumps(tasks))) == "Ask [Oda]PER"
    assert counts() == {"Tasks annotated more than once": 1, "Records without annotation": 1}


def test_the_annotators_tokens_are_kept_if_they_fit(read, show, counts):
    tokens = [{"text": "Tarn", "start": 0, "end": 4}, {"text": "Hill", "start": 4, "end": 8}]
    record = {"text": "TarnHill", "tokens": tokens, "label": [[0, 4, "LOC"]]}
    docs = read(lines(record, record | {"text": "Tarn Hill"}))
    assert show(docs) == "[Tarn]LOC Hill // [Tarn]LOC Hill"
    assert counts() == {"Records whose tokens do not fit their text": 1}


def test_offsets_that_fit_the_wrong_token_are_caught_by_the_quoted_text(read, show, counts):
    span = {"start": 4, "end": 7, "text": "Oda", "labels": ["PER"]}
    assert show(read(lines({"text": "Oda ran", "label": [span]}))).endswith("Oda ran?")
    assert counts() == {"Spans whose offsets miss their text": 1}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"label": [[0, 3, "VERB"]]}, "[Ask]VERB Oda"),
        ({"spans": []}, "Ask Oda"),
        ({"answer": "accept"}, "Ask Oda"),
        ({"label": ["a category"]}, "Ask [Oda]PER"),
    ],
)
def test_predictions_never_replace_annotation(read, show, summary, fields, expected):
    assert show(read(json.dumps({"text": TEXT, "ents": [SPAN], **fields}))) == expected
    assert ("ignored" in str(summary)) == ("PER" not in expected)
