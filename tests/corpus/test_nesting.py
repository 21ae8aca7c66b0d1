import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_perceptron_ner.corpus import MISALIGNED, Entity, ReadOptions, read_gold
from spacy_perceptron_ner.corpus.nesting import layers_of, nests_of, outermost
from spacy_perceptron_ner.workflows.convert import convert

SPANS = [[14, 18, "LOC"], [0, 23, "ORG"], [14, 23, "ORG"], [19, 27, "X"], [28, 31, "PER"]]
RECORD = {"text": "University of Tarn Hill won Oda", "label": SPANS}
GROUP = ["University of Tarn Hill/ORG", "Tarn Hill/ORG", "Tarn/LOC", "Hill won/X", "Oda/PER"]
FLAT = "[University of Tarn Hill]ORG won [Oda]PER"

spans = st.builds(
    lambda start, size, label: Entity(start, start + size, label),
    *(st.integers(0, 9), st.integers(1, 5), st.sampled_from("XY")),
)


@given(st.lists(spans))
def test_layers_are_flat_and_hold_every_span_once(spans):
    layers = layers_of(spans)
    assert sorted(span for layer in layers for span in layer) == sorted(set(spans))
    assert all(a.end <= b.start for layer in layers for a, b in pairwise(layer))
    assert layers[:1] == [outermost(spans)] * bool(spans)


def test_a_group_has_all_spans_and_the_entities_are_the_outermost(read, show, group, counts):
    docs = read(json.dumps(RECORD), spans_key="sc")
    assert (show(docs), group(docs)) == (FLAT, GROUP)
    assert counts() == {"Nested spans": 2, "Crossing spans": 1}


@pytest.mark.parametrize("name", ["a.spacy", "a.jsonl", "a.conll"])
def test_every_output_keeps_them(english, write, show, group, tmp_path, name):
    options, flat = ReadOptions(spans_key="sc"), {"text": "Ilo", "label": [[0, 3, "PER"]]}
    convert(write(json.dumps([flat, RECORD])), tmp_path / name, english, options)
    docs = list(read_gold(tmp_path / name, english, options))
    assert (show(docs), group(docs)) == (f"[Ilo]PER // {FLAT}", ["Ilo/PER", *GROUP])


def test_a_misaligned_span_hides_no_inner_span_from_the_group(read, show, group):
    record = {"text": "Tarn Clubs", "label": [[0, 9, "ORG"], [0, 4, "LOC"]]}
    docs = read(json.dumps(record), spans_key="sc")
    assert (show(docs), group(docs)) == ("Tarn? Clubs?", ["Tarn/LOC"])
    assert docs[0].user_data[MISALIGNED] == [(0, 9, "ORG")]


def test_spacy_files_with_only_a_group_or_only_entities(english, read, show, group, summary):
    doc = english("Tarn Club won")
    doc.spans["sc"] = [doc.char_span(0, 4, "LOC"), doc.char_span(0, 9, "ORG")]
    data = DocBin(docs=[doc]).to_bytes()
    assert show(read(data, "a.spacy", spans_key="sc")) == "[Tarn Club]ORG won"
    assert show(read(data, "a.spacy")) == "Tarn? Club? won?"
    assert "The span group 'sc' is not read" in str(summary)
    flat = DocBin(docs=read("Oda B-PER\n")).to_bytes()
    assert group(read(flat, "a.spacy", spans_key="sc")) == ["Oda/PER"]


def test_unknown_text_gets_no_empty_group(read):
    known, unknown = read("a O\n\nb -\n", spans_key="sc")
    assert ("sc" in known.spans, "sc" in unknown.spans) == (True, False)


def test_the_command(run, write, english, group, tmp_path):
    result = run("convert", write(json.dumps(RECORD)), tmp_path / "a.spacy", "--spans-key", "sc")
    assert "Crossing spans, kept in the span group: 1" in result.stderr
    assert group(DocBin().from_disk(tmp_path / "a.spacy").get_docs(english.vocab)) == GROUP


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(1, 6), st.sampled_from("AB"))))
def test_nests_hold_every_span_that_crosses_none(rows):
    spans = [Entity(start, start + length, label) for start, length, label in rows]
    nests = nests_of(spans, depth=99)
    placed = [nest.outer for nest in nests]
    assert [nest.outer for nest in nests if not nest.layer] == outermost(spans)
    assert sorted(span for nest in nests for span in nest.inner) == sorted(
        nest.outer for nest in nests if nest.layer
    )
    for _, outer, inner in nests:
        assert all(outer.start <= span.start and span.end <= outer.end for span in inner)
    for span in set(spans).difference(placed):
        pairs = [sorted((span, other)) for other in placed]
        assert any(a.start < b.start < a.end < b.end for a, b in pairs)
