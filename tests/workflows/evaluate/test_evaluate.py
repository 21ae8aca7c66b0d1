import json

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_perceptron_ner.corpus import read_for_tagging, read_gold
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.convert import convert
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.evaluate.analysis import evaluate
from spacy_perceptron_ner.workflows.score import score


@pytest.fixture
def figures(invoke):
    return lambda *arguments: json.loads(invoke("evaluate", *arguments, "--json").stdout)


def counts(figures):
    return figures["gold"], figures["found"], figures["correct"]


def score_of_tagged(nlp, test, write):
    tagged = nlp.pipe(read_for_tagging(test, nlp), as_tuples=True)
    return score(write("tagged.conll", "".join(lines.with_tags(doc) for doc, lines in tagged)))


@pytest.mark.parametrize("scheme", ["iob", "io", "iob1", "bilou"])
def test_prints_what_score_prints_for_the_tagged_file(
    scheme, nlp, model, assets, invoke, write, tmp_path
):
    test = tmp_path / "test.conll"
    convert(assets / "test.conll", test, nlp, encoding=scheme)
    assert "-DOCSTART-" in test.read_text(encoding="utf-8")
    assert invoke("evaluate", model, test).stdout == score_of_tagged(nlp, test, write).report()


def test_reads_standard_input(nlp, model, assets, run, write):
    test = assets / "test.conll"
    result = run("evaluate", model, "-", stdin=test.read_text(encoding="utf-8"))
    assert result.stdout == score_of_tagged(nlp, test, write).report()


@pytest.mark.parametrize(
    ("text", "phrases", "lenient", "strict"),
    [
        ("Oda I-PER\nVenn I-PER\nran O\n", ["Oda", "Venn"], (1, 1, 1), (1, 2, 0)),
        ("-DOCSTART- O\n\nOda B-PER\n\nVenn B-PER\n", ["Oda Venn"], (2, 2, 2), (2, 1, 0)),
        ("Oda B-PER\nsaw O\nVenn -\n", ["Oda", "Venn"], (1, 1, 1), (1, 2, 1)),
    ],
    ids=["IO joins neighbours", "a sentence break cuts", "unknown gold"],
)
def test_strict_mode_mends_nothing(text, phrases, lenient, strict, figures, ruler, write):
    arguments = ruler(dict.fromkeys(phrases, "PER")), write("test.conll", text)
    assert counts(figures(*arguments)) == lenient
    assert counts(figures(*arguments, "--strict")) == strict


def test_a_misaligned_span_is_missed_and_reported(invoke, ruler, write):
    record = {"text": "Oda saw TarnHill", "label": [[0, 3, "PER"], [8, 12, "LOC"]]}
    test = write("test.jsonl", json.dumps(record))
    result = invoke("evaluate", ruler({"Oda": "PER", "TarnHill": "LOC"}), test)
    assert "with 2 phrases; found: 1 phrases; correct: 1." in result.stdout
    assert "Misaligned spans" in result.stderr
    assert "not scored (--strict): 1" in result.stderr


def test_label_sets_that_differ_get_a_note_and_can_be_mapped(figures, ruler, write):
    pipeline = ruler({"Oda": "PERSON", "Tarn": "GPE", "today": "DATE"})
    arguments = pipeline, write("test.conll", "Oda B-PER\nleft O\nTarn B-LOC\ntoday O\n")
    (note,) = figures(*arguments)["notes"]
    assert "only the pipeline has DATE, GPE, PERSON; only the test data has LOC, PER" in note
    for dropping in (["--map", "DATE="], ["--map", "DATE=O"], ["--only", "PER, LOC"]):
        mapped = figures(*arguments, "--map", "PERSON=PER,GPE=LOC", *dropping)
        assert (mapped["f1"], mapped["accuracy"], mapped["notes"]) == (100, 100, [])
    one_label = figures(*arguments, "--map", "PER=PERSON", "--only", "PERSON,PLACE")
    assert (counts(one_label), one_label["accuracy"]) == ((1, 1, 1), 100)
    assert one_label["notes"] == [
        "Neither the pipeline nor the test data has PLACE (--map, --only)"
    ]


@pytest.mark.parametrize("pairs", ["PERSON", "=PER", "A=B,A=C"])
def test_a_bad_mapping_is_refused(pairs, invoke):
    with pytest.raises(InputError, match="`renames`"):
        invoke("evaluate", "model", "test.conll", "--map", pairs)


def test_seen_and_unseen_names(figures, invoke, ruler, write):
    train = write("train.jsonl", json.dumps({"text": "Oda's Inn", "label": [[0, 9, "LOC"]]}))
    test = write(
        "test.conll", "Oda B-ORG\n's I-ORG\nInn I-ORG\nin O\nTarn B-LOC\nor O\nElm B-LOC\n"
    )
    arguments = ruler({"Oda's Inn": "ORG", "Tarn": "LOC", "or": "LOC"}), test, "--train", train
    result = figures(*arguments)
    assert (counts(result["seen"]), counts(result["unseen"])) == ((1, 1, 1), (2, 2, 1))
    assert "unseen names: precision:  50.00%" in invoke("evaluate", *arguments).stdout


def test_the_interval_is_that_of_a_proportion(figures, invoke, ruler, write):
    """With one entity in each document and 80% of them right, F1 is a binomial proportion."""
    pipeline, five = ruler({"Oda": "PER"}), "Oda B-PER\n\n" * 4 + "Oda B-LOC\n\n"
    error = 1.96 * (80 * 20 / 400) ** 0.5
    interval = figures(pipeline, write("test.conll", five * 80))["f1_interval"]
    assert interval == pytest.approx([80 - error, 80 + error], abs=0.5)
    few = invoke("evaluate", pipeline, write("test.conll", five))
    assert "95% interval for F1: 40.00 to 100.00 (5 gold entities)" in few.stderr


def test_the_english_model_is_scored_without_the_and_s(figures, write):
    rows = "We O,left O,the O,United B-GPE,States I-GPE,for O,Helen B-PERSON,'s O,farm O,. O,"
    test = write("test.conll", rows.replace(",", "\n"))
    assert figures("english", test, "--trim")["f1"] == 100


def test_trimming_leaves_a_word(figures, ruler, write):
    pipeline = ruler({"The Tarn": "LOC", "Oda's": "PER", "the": "X"})
    test = write("test.conll", "The O\nTarn B-LOC\nis O\nOda B-PER\n's O\nthe B-X\n")
    assert [figures(pipeline, test, *flag)["correct"] for flag in ([], ["--trim"])] == [1, 3]


def test_a_component_with_a_spans_key_scores_the_same(nlp, model, assets):
    other = spacy.load(model, config={"components.perceptron_ner.spans_key": "names"})
    first, second = (
        TestSet(each, read_gold(assets / "dev.conll", each)).tally() for each in (nlp, other)
    )
    assert first == second
    assert first.scores().f1 > 50


def test_span_groups_may_overlap_on_both_sides(figures, ruler, tmp_path):
    doc = spacy.blank("en")("Tarn Rowing Club won")
    doc.spans["ruler"] = [Span(doc, 0, 3, "ORG"), Span(doc, 0, 1, "LOC")]
    DocBin(docs=[doc]).to_disk(test := tmp_path / "test.spacy")
    pipeline = ruler({"Tarn Rowing Club": "ORG", "Tarn": "LOC", "won": "ORG"}, "span_ruler")
    assert counts(figures(pipeline, test, "--spans-key", "ruler")) == (2, 3, 2)
    with pytest.raises(InputError, match="pipeline sets no"):
        figures(pipeline, test, "--spans-key", "other")


def test_a_pipeline_may_have_other_tokens_than_the_gold(ruler):
    nlp = spacy.load(ruler({"Oda Venn": "PER"}))
    nlp.add_pipe("merge_entities")
    gold = Doc(nlp.vocab, ["Ask", "Oda", "Venn", "now"], ents=["O", "B-PER", "I-PER", "O"])
    tally = evaluate(nlp, [(gold, None)]).tally
    assert (tally.scores().f1, tally.tokens, tally.correct_tokens) == (100, 4, 4)


def test_labels_that_were_not_annotated_are_not_judged(ruler):
    nlp = spacy.load(ruler({"Oda": "PER", "Tarn": "LOC"}))
    gold = Doc(nlp.vocab, ["Oda", "left", "Tarn"], ents=["B-PER", "O", "O"])
    gold.user_data["annotated_labels"] = ["PER"]
    assert TestSet(nlp, [gold]).tally().scores().f1 == 100


def test_data_without_annotation_is_refused(invoke, model, write):
    with pytest.raises(InputError, match="no annotated text"):
        invoke("evaluate", model, write("test.conll", "Oda -\nran -\n"), "--tag-column", "2")
