import re
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_perceptron_ner.corpus import read_gold
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.pipelines import new_pipeline, recogniser_of
from spacy_perceptron_ner.workflows.prune import megabytes_of, prune
from spacy_perceptron_ner.workflows.train import fit

ASSETS = Path(__file__).parents[3] / "assets"


@pytest.fixture(scope="module")
def trained():
    nlp = new_pipeline(lexicon=False)
    fit(nlp, list(read_gold(ASSETS / "train.conll", nlp)), epochs=8)
    return nlp


@pytest.mark.parametrize("share", [0.9, 0.3, 0.05])
def test_a_budget_is_met_and_mostly_used(trained, share):
    snapshot = recogniser_of(trained).snapshot
    rows, budget = snapshot.model.weights.rows.copy(), share * megabytes_of(snapshot.model)
    assert 0.6 * budget < megabytes_of(prune(snapshot, budget).model) <= budget
    assert np.array_equal(snapshot.model.weights.rows, rows)


def test_a_model_that_fits_is_unchanged(trained):
    snapshot = recogniser_of(trained).snapshot
    assert prune(snapshot, megabytes_of(snapshot.model)) is snapshot


def test_an_impossible_budget_is_refused(trained):
    with pytest.raises(InputError, match="fits in"):
        prune(recogniser_of(trained).snapshot, 1e-5)


def test_the_command_reports_the_cost(run, trained, tmp_path):
    trained.to_disk(tmp_path / "large")
    budget = megabytes_of(recogniser_of(trained).snapshot.model) / 3
    result = run(
        *("prune", tmp_path / "large", "--output", tmp_path / "small"),
        *("--megabytes", budget, "--test", ASSETS / "dev.conll"),
    )
    before, after = map(float, re.findall(r"F1 ([\d.]+)", result.stdout))
    assert after > before - 5 > 40
    assert megabytes_of(recogniser_of(spacy.load(tmp_path / "small")).snapshot.model) <= budget
