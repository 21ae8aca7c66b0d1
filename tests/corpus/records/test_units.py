import json

import pytest

TEXT = "😀😀😀😀 Oda met Eva in Rio today"
EITHER = {"text": "😀😀😀😀 Oda met Eva", "label": [[9, 12, "PER"]]}


def entities(docs):
    return [[ent.text for ent in doc.ents] for doc in docs]


@pytest.mark.parametrize("shift", [0, 4])
def test_the_spans_show_what_offsets_count(read, summary, shift):
    spans = [[start + shift, start + shift + 3, "PER"] for start in (5, 13)]
    assert entities(read(json.dumps({"text": TEXT, "label": spans}))) == [["Oda", "Eva"]]
    assert ("UTF-16" in str(summary)) == bool(shift)


@pytest.mark.parametrize(("start", "expected"), [(3, "Oda"), (2, "met")])
def test_a_later_record_decides_for_an_earlier_one(read, start, expected):
    plain = {"text": "Ilo", "label": [[0, 3, "PER"]]}
    telling = {"text": "😀 Venn ran", "label": [[start, start + 4, "PER"]]}
    docs = read(json.dumps([EITHER, plain, telling]))
    assert entities(docs) == [[expected], ["Ilo"], ["Venn"]]


def test_without_evidence_the_reader_says_so(read, show, summary):
    assert show(read(json.dumps(EITHER))).endswith("Oda? met? Eva")
    assert "(give `offsets`): 1" in str(summary)
    assert entities(read(json.dumps(EITHER), offsets="utf-16")) == [["Oda"]]
    assert entities(read(json.dumps(EITHER), offsets="code-points")) == [["met"]]


def test_readings_that_differ_only_in_white_space_agree(read):
    assert entities(read('{"text": "😀 Oda met", "label": [[2, 6, "PER"]]}')) == [["Oda"]]


@pytest.mark.parametrize("word", ["Oda", "met"])
def test_a_quoted_text_decides(read, word):
    span = {"start": 9, "end": 12, "text": word, "labels": ["PER"]}
    assert entities(read(json.dumps(EITHER | {"label": [span]}))) == [[word]]
