"""Nested entities through the commands."""

import json
import re

import pytest
import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import DocBin

from spacy_perceptron_ner import train
from spacy_perceptron_ner.corpus import ReadOptions, read_gold, spans_of
from spacy_perceptron_ner.corpus.writing import json_lines
from spacy_perceptron_ner.workflows.explain import explain

TEXT = "She left the Bank of Lima Fund for Quito and Real Oslo, as Porto won."
SPANS = 8


@pytest.fixture(scope="module")
def gold(nested_docs, tmp_path_factory):
    path = tmp_path_factory.mktemp("nested") / "gold.jsonl"
    path.write_text("".join(json_lines(nested_docs, "sc")), "utf-8")
    return path


@pytest.fixture(scope="module")
def model(gold):
    train(gold, dev=gold, lang="xx", spans_key="sc", lexicon=False, output=gold.parent / "model")
    return gold.parent / "model"


def test_the_command_trains_with_the_key_and_goes_on_without_it(command, gold, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    assert (
        command("train", gold, "--spans-key", "names", "--lang", "xx", "--no-lexicon", "-o", first)[
            0
        ]
        == 0
    )
    status, output, notes = command("train", gold, "--dev", gold, "--from", first, "-o", second)
    assert (status, "dev F1 100.00" in output, "dropped" in notes) == (0, True, False)
    assert len(spacy.load(second)(TEXT).spans["names"]) == SPANS


def test_two_keys_are_refused(gold):
    with pytest.raises(ValueError, match="`spans_key` differs"):
        train(gold, spans_key="a", reading=ReadOptions(spans_key="b"))


@pytest.mark.parametrize("reader", ["spacy_perceptron_ner.Corpus.v1", "spacy.Corpus.v1"])
def test_spacy_train_scores_all_spans(reader, model, nested_docs, gold, tmp_path):
    DocBin(docs=nested_docs).to_disk(tmp_path / "gold.spacy")
    path = tmp_path / "gold.spacy" if reader == "spacy.Corpus.v1" else gold
    config = spacy.util.load_config(model / "config.cfg")
    config["corpora"] = {part: {"@readers": reader, "path": str(path)} for part in ("train", "dev")}
    config["training"].update(max_steps=40, eval_frequency=20)
    config.to_disk(tmp_path / "config.cfg")
    spacy_train(tmp_path / "config.cfg", tmp_path)
    best = spacy.load(tmp_path / "model-best")
    assert best.meta["performance"]["ents_f"] == 1
    assert len(best(TEXT).spans["sc"]) == SPANS


def test_evaluate_gives_inner_recall_apart(command, model, nested_docs, tmp_path):
    doc, test, page = nested_docs[0].copy(), tmp_path / "test.jsonl", tmp_path / "report.html"
    doc.spans["sc"] = [
        spacy.tokens.Span(doc, span.start, span.end, span.label_.replace("ORG", "FIRM"))
        for span in doc.spans["sc"]
    ]
    test.write_text("".join(json_lines([doc], "sc")), "utf-8")
    output = command("evaluate", model, test, "--report", page)[1]
    assert "with 8 phrases; found: 8 phrases; correct: 6" in output
    assert "inner spans: recall:  75.00%; 3 found of 4" in output
    html = page.read_text("utf-8")
    assert "Recall on inner spans: 75.00 (3 of 4)" in html
    assert "<mark><mark>Bank of Lima<bdi>FIRM</bdi></mark> Fund<bdi>FIRM</bdi></mark>" in html
    inner = json.loads(command("evaluate", model, test, "--json")[1])["inner"]
    assert inner == {"recall": 75, "gold": 4, "correct": 3}


def test_tag_writes_every_span(command, model, tmp_path):
    (text := tmp_path / "in.txt").write_text(TEXT)
    entities = json.loads(command("tag", text, "--model", model, "--confidence")[1])["ents"]
    assert [each["text"] for each in entities[:3]] == ["Bank of Lima Fund", "Bank of Lima", "Lima"]
    assert sum(0 < each["confidence"] <= 1 for each in entities) == SPANS
    assert command("tag", text, "--model", model, "--to", "html")[1].count("<mark") == SPANS


def test_tag_appends_a_column_for_each_layer(command, model, nested_docs, tmp_path):
    words, tagged = tmp_path / "in.conll", tmp_path / "out.conll"
    words.write_text("".join(f"{word}\n" for word in re.findall(r"\w+|\S", TEXT)))
    assert command("tag", words, "--model", model, "--format", "columns", "-o", tagged)[0] == 0
    assert ["Lima", "I-ORG", "I-ORG", "B-LOC"] in map(str.split, tagged.read_text().splitlines())
    (doc,) = read_gold(tagged, spacy.blank("xx"), ReadOptions(spans_key="sc"))
    assert spans_of(doc, "sc") == spans_of(nested_docs[0], "sc")


def test_explain_goes_inside(model):
    nlp = spacy.load(model, config={"components.perceptron_ner.confidence": True})
    explanations, doc = explain(nlp, TEXT), nlp(TEXT)
    assert [(it.span.text, it.span.label_, it.confidence) for it in explanations] == [
        (span.text, span.label_, pytest.approx(span._.confidence)) for span in doc.spans["sc"]
    ]
    for each in explanations:
        assert sum(part.difference for part in each.contributions) == pytest.approx(each.margin)
    assert "within[0]='end of ORG'" in [part.feature for part in explanations[2].contributions]
    start = TEXT.index("Lima")
    assert explain(nlp, TEXT, (start, start + 4, "LOC"))[0].margin == explanations[2].margin
    (missed,) = explain(nlp, TEXT, (start, start + 4, "TEAM"))
    assert (missed.confidence, missed.rival.tags[-1]) == (None, "U-TEAM")
