from itertools import product

import numpy as np
import pytest

from spacy_perceptron_ner.learners.backoff import emissions, tags_given_symbol
from spacy_perceptron_ner.learners.trigrams import (
    Candidates,
    best_candidates,
    interpolated,
    interpolation_weights,
)


@pytest.mark.parametrize("seed", range(10))
def test_a_wide_beam_agrees_with_enumeration(seed):
    random = np.random.default_rng(seed)
    transitions = random.dirichlet(np.ones(4), (4, 4)).astype(np.float32)
    offsets, tags = np.int32([0, 1, 4, 6, 7]), np.int32([3, 0, 1, 2, 2, 0, 1])
    chances = random.random(len(tags), np.float32)
    symbols = np.int32([0, 0, *random.integers(1, 4, 6), 0, 0])
    paths = np.array(list(product(*(range(*offsets[each : each + 2]) for each in symbols))))
    steps = transitions[tags[paths[:, :-2]], tags[paths[:, 1:-1]], tags[paths[:, 2:]]]
    rows, affinities = np.int32([0, 1, 0, 2, 0, 1, 2]), random.random((3, 2, 4), np.float32)
    steps *= affinities[rows[paths[:, 2:]], 0, tags[paths[:, 1:-1]]]
    steps *= affinities[rows[paths[:, 1:-1]], 1, tags[paths[:, 2:]]]
    weights, choices = steps.prod(axis=1) * chances[paths].prod(axis=1), paths - offsets[symbols]
    candidates = Candidates(offsets, tags, chances, rows, affinities)
    found, probabilities = best_candidates(symbols, transitions, candidates, True, beam=1e30)
    assert found.tolist() == choices[weights.argmax()].tolist()
    for choice, column in enumerate(probabilities[2:].T):
        assert column == pytest.approx((weights @ (choices == choice) / weights.sum())[2:], 1e-4)


def test_a_narrow_beam_drops_a_path_that_starts_badly():
    transitions = np.full((3, 3, 3), 1 / 3, np.float32)
    transitions[2, 0, 2] = 1e-3
    indifferent = np.zeros(3, np.int32), np.ones((1, 2, 3), np.float32)
    offsets, tags, chances = np.int32([0, 1, 3]), np.int32([2, 0, 1]), np.float32([1, 1, 0.1])
    candidates, symbols = (
        Candidates(offsets, tags, chances, *indifferent),
        np.int32([0, 0, 1, 0, 0]),
    )
    for beam, choice in (5.0, 0), (20.0, 1):
        assert best_candidates(symbols, transitions, candidates, False, beam)[0][2] == choice


def test_deleted_interpolation_favours_the_order_that_predicts():
    trigrams = np.zeros((2, 2, 2), np.float32)
    # The third tag repeats the first, whatever stands between.
    trigrams[0, :, 0] = trigrams[1, :, 1] = 10
    assert interpolation_weights(trigrams) == pytest.approx(np.array([1, 1, 41]) / 43)


def test_every_context_gives_a_distribution():
    trigrams = np.zeros((3, 3, 3), np.float32)
    trigrams[0, 1, 2], trigrams[1, 2, 2] = 3, 1
    transitions = interpolated(trigrams)
    assert transitions.min() > 0 and transitions.sum(axis=2) == pytest.approx(np.ones((3, 3)))


def test_suffixes_learn_from_rare_words_only():
    # Under the root, one suffix with a frequent word of tag 0 and two rare ones of tag 1.
    counts, parents = (
        np.float32([[0, 0], [0, 0], [50, 0], [0, 1], [0, 2]]),
        np.int32([0, 0, 1, 1, 1]),
    )
    shares = tags_given_symbol(counts, parents)
    assert shares.argmax(axis=1).tolist() == [1, 1, 0, 1, 1]
    assert shares.sum(axis=1) == pytest.approx(1)
    assert emissions(counts, shares).sum(axis=0) == pytest.approx(1)
