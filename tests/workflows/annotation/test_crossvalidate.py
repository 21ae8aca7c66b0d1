import json

import pytest

from spacy_perceptron_ner import train
from spacy_perceptron_ner.corpus import read_gold
from spacy_perceptron_ner.workflows.annotation import folds
from spacy_perceptron_ner.workflows.annotation.crossvalidate import crossvalidate
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.pipelines import new_pipeline


def test_each_document_is_held_out_once_and_with_its_copies(marked):
    docs = [marked(f"[PER Oda] left {n % 7}") for n in range(21)] + [marked("Rain fell")]
    parts = folds.split(docs, 3, seed=0)
    assert sorted(id(doc) for part in parts for doc in part.test) == sorted(map(id, docs))
    for learned, tested in parts:
        assert len(learned) + len(tested) == len(docs)
        assert not {doc.text for doc in learned} & {doc.text for doc in tested}
    assert len(folds.split(docs, 100, seed=0)) == 8


def test_a_fold_scores_as_train_and_evaluate_would(corpus):
    nlp = new_pipeline()
    docs = list(read_gold(corpus, nlp))
    result = crossvalidate(nlp, docs, folds=3, epochs=1)
    learned, tested = folds.split(docs, 3, seed=0)[2]
    assert result.folds.scores[2] == TestSet(train(learned, epochs=1), tested).tally().scores().f1
    assert result.tally.gold.total() == sum(len(doc.ents) for doc in docs)


def test_a_rising_curve_asks_for_more_labels(command, corpus):
    arguments = "crossvalidate", corpus, "--folds", 2, "--epochs", 2, "--lang", "xx"
    figures, text = json.loads(command(*arguments, "--json")[1]), command(*arguments)[1]
    assert [point["documents"] for point in figures["curve"]] == [10, 19, 37]
    assert figures["more_labels_help"] and "should still help" in text
    for label, scores in figures["labels"].items():
        low, high = scores["f1_interval"]
        assert low < scores["f1"] < high
        (row,) = [line for line in text.splitlines() if line.startswith(label)]
        assert f"{low:.2f} to {high:.2f}" in row


def test_a_flat_curve_does_not(marked):
    docs = [marked(f"On day {n} [PER Oda] left") for n in range(60)]
    many, few = (crossvalidate(new_pipeline("xx"), docs[:n], folds=2, epochs=2) for n in (60, 2))
    assert (many.more_labels_help, few.more_labels_help) == (False, None)


@pytest.mark.parametrize("name", ["crossvalidate", "audit"])
def test_one_annotated_document_is_refused(command, save, records, name):
    path = save("one.jsonl", [records[0], records[0], records[1] | {"spans": []}])
    status, output, notes = command(name, path)
    assert (status, output) == (1, "") and "Fewer than two different documents" in notes


def test_an_error_in_one_fold_stops_the_others(marked):
    docs = [marked(f"[PER Oda] left {n}") for n in range(4)]
    endless, failing = folds.Fold(docs, docs), folds.Fold([marked("Rain fell")], docs)
    with pytest.raises(ValueError, match="no entities"):
        folds.held_out(new_pipeline("xx"), [failing, endless], print, epochs=10**9)
