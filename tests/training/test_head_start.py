from pathlib import Path

import pytest

from spacy_perceptron_ner import read_gold, train
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.pipelines import new_pipeline, recogniser_of

ASSETS = Path(__file__).parents[2] / "assets"


@pytest.fixture(scope="module")
def docs():
    return list(read_gold(ASSETS / "train.conll", new_pipeline()))


@pytest.mark.parametrize("config", ["default", "accurate"])
def test_a_few_documents_gain_and_keep_their_own_labels(docs, tmp_path, config):
    notes = []
    warm = train(docs[:4], config=config, output=tmp_path, note=notes.append)
    cold = train(docs[:4], config=config, head_start_tokens=0, note=notes.append)
    warm_f1, cold_f1 = (TestSet(nlp, docs[4:]).tally().scores().f1 for nlp in (warm, cold))
    assert warm_f1 > cold_f1 + 5
    assert recogniser_of(warm).labels == recogniser_of(cold).labels
    (note,) = (note for note in notes if not note.startswith("Lexicon"))
    assert "CC BY-SA 4.0" in note
    assert "CC BY-SA 4.0" in (tmp_path / "perceptron_ner" / "LICENSES_SOURCES").read_text("utf-8")


def has_head_start(docs, **settings):
    models = (
        recogniser_of(train(docs, epochs=1, **settings | change)).to_bytes()
        for change in ({}, {"head_start_tokens": 0})
    )
    return len(set(models)) == 2


@pytest.mark.parametrize(
    "settings",
    [
        {"encoding": "io"},
        {"learner": "crf"},
        {"lexicon": False},
        {"features": {"word": False}},
        {"lang": "de"},
        {"head_start_tokens": 10},
    ],
    ids=str,
)
def test_other_settings_start_from_nothing(docs, settings):
    assert not has_head_start(docs[:2], **settings)


def test_labels_unlike_the_english_ones_start_from_nothing(marked):
    assert not has_head_start([marked("we ate [DISH soup] and [DISH fried rice] there")])
    assert has_head_start([marked("we ate [DISH soup] in [CITY Lisbon]")])
