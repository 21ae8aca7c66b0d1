from pathlib import Path

import pytest

from spacy_perceptron_ner.corpus import read_gold
from spacy_perceptron_ner.model import pruning
from spacy_perceptron_ner.training.gold import ANNOTATED_LABELS
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.fit import fit, split_off_dev
from spacy_perceptron_ner.workflows.pipelines import new_pipeline, recogniser_of
from spacy_perceptron_ner.workflows.recall import favour_recall

ASSETS = Path(__file__).parents[3] / "assets"


@pytest.fixture
def nlp():
    return new_pipeline(lexicon=False)


def read(nlp, part, *labels):
    docs = list(read_gold(ASSETS / f"{part}.conll", nlp))
    for doc in docs if labels else ():
        doc.ents = [ent for ent in doc.ents if ent.label_ in labels]
    return docs


def test_holding_out_loses_no_document(nlp):
    docs = read(nlp, "train")
    train, dev = split_off_dev(docs)
    assert len(dev) == len(docs) // 10
    assert sorted(map(id, train + dev)) == sorted(map(id, docs))


def test_training_stops_early_at_its_best_epoch(nlp):
    dev = read(nlp, "dev")
    epoch, f1, *_ = fit(nlp, read(nlp, "train"), dev, epochs=10_000)
    assert epoch < 200
    assert f1 == TestSet(nlp, dev).tally().scores().f1


def test_a_shy_model_is_given_a_bonus_for_entities(nlp):
    train, dev = read(nlp, "train"), read(nlp, "dev")
    for doc in train:
        doc.ents = doc.ents[::2]
    fit(nlp, train)
    score = TestSet(nlp, dev).tally
    before = score().scores()
    assert favour_recall(recogniser_of(nlp), score).scores().f1 > before.f1 + 5
    assert score().scores().recall > before.recall


def test_dropping_faint_features_costs_little(nlp, monkeypatch):
    monkeypatch.setattr(pruning, "_LARGE_MODEL", 10**9)
    fit(nlp, read(nlp, "train"))
    ner, score = recogniser_of(nlp), TestSet(nlp, read(nlp, "dev")).tally
    size, f1 = len(ner.to_bytes()), score().scores().f1
    monkeypatch.setattr(pruning, "_LARGE_MODEL", 0)
    ner.current_model = pruning.without_faint_features(ner.current_model)
    assert len(ner.to_bytes()) < 0.8 * size
    assert score().scores().f1 > f1 - 1


def test_a_label_is_added_from_documents_that_mark_only_it(nlp):
    fit(nlp, read(nlp, "train", "PER", "LOC"))
    score = TestSet(nlp, read(nlp, "dev")).tally
    before = score().scores("PER").f1
    later = read(nlp, "train", "MISC")
    for doc in later:
        doc.user_data[ANNOTATED_LABELS] = ["MISC"]
    fit(nlp, later, resume=True)
    assert score().scores("MISC").f1 > 60
    assert score().scores("PER").f1 > before - 3
