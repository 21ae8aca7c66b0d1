import json
import re
from itertools import product

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

from spacy_perceptron_ner import best_taggings, explain
from spacy_perceptron_ner.chain.states import spans_of
from spacy_perceptron_ner.corpus import read_gold, read_texts
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.features.lexicon import Lexicon
from spacy_perceptron_ner.model.docs import tokens_of
from spacy_perceptron_ner.model.recognizer import Recognizer
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline

TEXT = "Kestrel Air flew Oda\nVenn from London to Paris on Friday."


def places(spans):
    return [(span.start, span.end, span.label_) for span in spans]


def assert_adds_up(explanation):
    chosen, rival = np.sum([each[2:] for each in explanation.contributions], axis=0)
    assert (chosen, rival) == pytest.approx((explanation.chosen.score, explanation.rival.score))
    assert explanation.margin >= 0
    assert len(explanation.words) == len(explanation.chosen.tags) == len(explanation.rival.tags)


def features_of(explanations):
    return {each.feature for explanation in explanations for each in explanation.contributions}


@pytest.mark.parametrize("encoding", ["io", "iob", "bilou"])
def test_contributions_add_up_for_every_entity_that_is_found(encoding, trained, assets):
    nlp = trained(encoding=encoding, confidence=True)
    nlp.add_pipe("sentencizer", first=True)
    text = " ".join(list(read_texts(assets / "dev.conll"))[:4])
    explanations, ents = explain(nlp, text), nlp(text).ents
    assert len(ents) > 20
    assert places(each.span for each in explanations) == places(ents)
    assert [each.confidence for each in explanations] == [ent._.confidence for ent in ents]
    for explanation in explanations:
        assert_adds_up(explanation)


def test_all_taggings_of_a_sentence_add_up_to_its_confidences(trained):
    nlp = trained(confidence=True)
    nlp.add_pipe("sentencizer", first=True)
    text = "London! Oda Venn"
    first, second = best_taggings(nlp, text, 1000)
    assert (first.words, second.words) == (["London", "!"], ["Oda", "Venn"])
    assert sum(probability for _, probability in second.taggings) == pytest.approx(1)
    london, (best, _) = nlp(text).ents[0], first.taggings[0]
    assert best == [f"U-{london.label_}", "O"]
    with_london = sum(probability for tags, probability in first.taggings if tags[0] == best[0])
    assert with_london == pytest.approx(london._.confidence, abs=1e-4)
    assert best_taggings(nlp, "") == best_taggings(nlp, " \n") == []
    with pytest.raises(InputError, match="from 1 to 1000"):
        best_taggings(nlp, text, 1001)


def test_the_margin_is_that_of_the_best_path_without_the_entity(nlp):
    doc, model = nlp.make_doc("London and Paris"), nlp.get_pipe("perceptron_ner").current_model
    scores, layout, _ = Recognizer(model).score(tokens_of([doc]))
    scores, labels, weights = scores[layout.origin >= 0], model.labels, model.weights
    readings = []
    for path in product(range(scores.shape[1]), repeat=len(doc)):
        score = scores[range(3), path].sum() + weights.transitions[(0, *path), (*path, 0)].sum()
        if np.isfinite(score):
            spans = [(start, end, labels[n]) for start, end, n in spans_of(np.array(path))]
            readings.append((score * weights.unit, spans))
    best, _ = max(readings)
    explanations = explain(nlp, doc)
    assert explanations
    for each in explanations:
        rival = max(score for score, spans in readings if places([each.span])[0] not in spans)
        assert each.margin == pytest.approx(best - rival)
    forced = max(score for score, spans in readings if (0, 3, "ORG") in spans)
    assert explain(nlp, doc, (0, len(doc.text), "ORG"))[0].margin == pytest.approx(best - forced)


def test_every_built_in_feature_has_a_name(write):
    rows = "Airlines NNP B-ORG\nflew VBD O\nto TO O\nMcTarn NNP B-LOC\nin IN O\n2031 CD O\n"
    nlp = new_pipeline(
        features={"pos": True},
        gazetteers=[str(write("towns.txt", "McTarn\n"))],
        lexicon=False,
        dropout=0.0,
    )
    (gold,) = read_gold(write("train.conll", rows), nlp)
    fit(nlp, [gold], epochs=3)
    gold.set_ents([], default="missing")
    names = features_of(explain(nlp, gold))
    assert names >= {
        "form[0]='Airlines'",
        "lower[0]='mctarn'",
        "prefix3[0]='air'",
        "suffix3[0]='nes'",
        "fourgram[0]='line'",
        "shape[0]='XxXx'",
        "long_shape[0]='Xxxxx'",
        "length[0]=8",
        "lower[-1]=<edge>",
        "name_like[0] lower[1..4]='0000'",
        "lower[0]@opening='airlines'",
        "casing[0]=ordinary shape[0]='Xx'",
        "seen_as[0]=title+capitalised-mid-sentence case[0]=title",
        "gazetteer[0]=U-towns",
        "pos[-1]='TO' pos[0]='NNP'",
    }
    assert not [name for name in names if re.search(r"=\d", name) and "length" not in name]


def test_an_unknown_column_is_shown_by_its_number_and_word(trained, tmp_path):
    classes = np.array([[7], [7]], np.uint16)
    lexicon = Lexicon.build(["London", "Paris"], ["kind"], classes, ["kind[0]"])
    (tmp_path / "tiny.lexicon").write_bytes(lexicon.data)
    explanations = explain(trained(lexicon=str(tmp_path / "tiny.lexicon")), TEXT)
    assert "kind[0]=7('Paris')" in features_of(explanations)
    for explanation in explanations:
        assert_adds_up(explanation)


@pytest.mark.parametrize(
    "settings", [{}, {"overwrite": True}, {"spans_key": "names"}, {"min_confidence": 0.7}]
)
def test_explains_what_the_component_adds_under_its_settings(settings, model):
    nlp = spacy.load(model, config={"components": {"perceptron_ner": settings}})
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "X", "pattern": "London"}])
    doc = nlp(TEXT)
    added = [span for span in doc.spans.get("names", doc.ents) if span.label_ != "X"]
    assert places(each.span for each in explain(nlp, TEXT)) == places(added)


@pytest.mark.parametrize("second_pass", [True, False])
def test_the_second_pass_is_a_contribution(second_pass, model, assets):
    nlp = spacy.load(model, config={"components.perceptron_ner.second_pass": second_pass})
    explanations = explain(nlp, " ".join(read_texts(assets / "dev.conll")))
    assert any("second pass" in name for name in features_of(explanations)) == second_pass
    for explanation in explanations:
        assert_adds_up(explanation)


def test_a_doc_is_left_as_it_is(nlp):
    doc = nlp.make_doc(TEXT)
    assert explain(nlp, doc)
    assert not doc.ents


@pytest.mark.parametrize("text", ["", " \n", "and so on"])
def test_a_text_without_entities(text, nlp):
    assert explain(nlp, text) == []


def test_the_command(run, nlp, model):
    result = run("explain", TEXT, "--model", model, "--top", "3")
    assert result.stdout == "\n\n".join(each.describe(3) for each in explain(nlp, TEXT)) + "\n"
    assert re.search(r"'Paris' LOC: confidence .*\n +chosen .* Paris/U-LOC\n", result.stdout)


def test_the_command_ranks_taggings(invoke, model):
    arguments = "explain", "to Paris", "--model", model, "--best", "3"
    lines = invoke(*arguments).stdout.splitlines()
    (sentence,) = json.loads(invoke(*arguments, "--json").stdout)
    assert len(lines) == len(sentence["taggings"]) == 3 and lines[0].endswith("  to Paris/U-LOC")
    assert float(lines[0].split()[0]) == pytest.approx(sentence["taggings"][0]["probability"], 0.01)
    with pytest.raises(InputError, match="cannot go with --expect"):
        invoke(*arguments, "--expect", "Paris=LOC")


def test_an_expected_entity_is_the_rival(invoke, model):
    arguments = "explain", TEXT, "--model", model, "--expect"
    (missed,) = json.loads(invoke(*arguments, "on=PER", "--json").stdout)
    assert (missed["start"], missed["confidence"]) == (TEXT.index("on Friday"), None)
    assert missed["rival"]["tags"][missed["words"].index("on")] == "U-PER"
    assert sum(c["chosen"] - c["rival"] for c in missed["contributions"]) == missed["margin"] > 0
    assert "not found" in invoke(*arguments, "on=PER").stdout
    assert "runner-up" in invoke(*arguments, "Paris=LOC").stdout


@pytest.mark.parametrize(
    ("expectation", "cause"),
    [
        ("Paris", "not a pair"),
        ("Tarn=LOC", "not in the text"),
        ("Paris=CITY", "no label 'CITY'"),
        ("Kest=ORG", "where tokens do"),
    ],
)
def test_an_impossible_expectation_is_refused(expectation, cause, invoke, model):
    with pytest.raises(InputError, match=cause):
        invoke("explain", TEXT, "--model", model, "--expect", expectation)


def test_an_expected_entity_cannot_cross_a_sentence_start(nlp):
    doc = Doc(nlp.vocab, ["Oda", "Venn"], sent_starts=[True, True])
    with pytest.raises(InputError, match="crosses a sentence start"):
        explain(nlp, doc, (0, 8, "PER"))


def test_another_recogniser_cannot_be_explained(ruler):
    with pytest.raises(InputError, match="no perceptron_ner"):
        explain(spacy.load(ruler({"Oda": "PER"})), "Oda")


def test_the_english_model_is_the_default(invoke):
    assert invoke("explain", "They flew to London.").stdout.startswith("'London' GPE")
