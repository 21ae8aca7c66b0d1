import re
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_perceptron_ner.corpus import read_gold
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.model.pruning import megabytes_of, prune
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline, recogniser_of

ASSETS = Path(__file__).parents[2] / "assets"


@pytest.fixture(scope="module")
def trained():
    nlp = new_pipeline(lexicon=False)
    fit(nlp, list(read_gold(ASSETS / "train.conll", nlp)), epochs=8)
    return nlp


@pytest.mark.parametrize("share", [0.9, 0.3, 0.05])
def test_a_budget_is_met_and_mostly_used(trained, share):
    model = recogniser_of(trained).current_model
    rows, budget = model.weights.rows.copy(), share * megabytes_of(model)
    assert 0.6 * budget < megabytes_of(prune(model, budget)) <= budget
    assert np.array_equal(model.weights.rows, rows)


def test_a_model_that_fits_is_unchanged(trained):
    model = recogniser_of(trained).current_model
    assert prune(model, megabytes_of(model)) is model


def test_an_impossible_budget_is_refused(trained):
    with pytest.raises(InputError, match="fits in"):
        prune(recogniser_of(trained).current_model, 1e-5)


def test_the_command_reports_the_cost(run, trained, tmp_path):
    trained.to_disk(tmp_path / "large")
    budget = megabytes_of(recogniser_of(trained).current_model) / 3
    result = run(
        *("prune", tmp_path / "large", "--output", tmp_path / "small"),
        *("--megabytes", budget, "--test", ASSETS / "dev.conll"),
    )
    before, after = map(float, re.findall(r"F1 ([\d.]+)", result.stdout))
    assert after > before - 5 > 40
    assert megabytes_of(recogniser_of(spacy.load(tmp_path / "small")).current_model) <= budget
