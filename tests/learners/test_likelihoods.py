"""Gradients against finite differences; likelihoods and paths against enumeration."""

from itertools import pairwise, product

import numpy as np
import pytest

from spacy_perceptron_ner.chain.encoding import ENCODINGS
from spacy_perceptron_ner.chain.expectations import ForwardBackward
from spacy_perceptron_ner.chain.tagset import tagset_of
from spacy_perceptron_ner.chain.weights import TrainingWeights, Weights
from spacy_perceptron_ner.learners.crf import CRF
from spacy_perceptron_ner.learners.descent import Step
from spacy_perceptron_ner.learners.maxent import (
    BACKWARDS,
    FORWARDS,
    INDEPENDENT,
    LocalDecoder,
    Maxent,
)

LABELS, STATES, LENGTH = 2, 9, 4

pytestmark = [
    pytest.mark.parametrize("encoding", ["io", "iob", "bilou"]),
    pytest.mark.parametrize("seed", range(3)),
]


class Lattice:
    """Random scores for LENGTH tokens and a gap, in which states with one tag are tied."""

    def __init__(self, encoding, seed):
        self.random = np.random.default_rng(seed)
        self.weights = TrainingWeights(ENCODINGS[encoding], LABELS)
        self.tagset = tagset = tagset_of(ENCODINGS[encoding], LABELS)
        tags = len(tagset.states)
        self.between = np.where(tagset.may_follow, self.normal(tags, tags), -np.inf)
        self.weights.transitions = tagset.between_states(self.between)
        self.scores = self.normal(LENGTH + 1, tags).take(tagset.of_state, axis=1)
        self.scores[-1, 1:] = -np.inf
        legal = np.isfinite(self.weights.transitions)
        paths = np.array([(0, *path, 0) for path in product(range(STATES), repeat=LENGTH)])
        self.paths = paths[legal[paths[:, :-1], paths[:, 1:]].all(axis=1)]

    def normal(self, *shape):
        return self.random.normal(size=shape).astype(np.float32)

    def totals(self):
        steps = self.weights.transitions[self.paths[:, :-1], self.paths[:, 1:]]
        return (self.scores[range(LENGTH + 1), self.paths[:, 1:]] + steps).sum(axis=1)

    def step(self, unknown=(), margin=0.0):
        gold = self.paths[self.random.integers(len(self.paths)), 1:]
        allowed, right = np.eye(len(self.weights.tied), dtype=bool)[gold], self.weights.tied[gold]
        allowed[list(unknown), :STATES] = right[list(unknown), :STATES] = True
        masks, costs = np.where(allowed, 0, -np.inf), np.where(right, 0, margin)
        return gold, Step(self.scores, masks.astype(np.float32), costs.astype(np.float32))

    def local_log_probability(self, path):
        tags, total = self.tagset.of_state[path], 0.0
        for token, (before, tag) in enumerate(pairwise(tags)):
            logits = self.scores[token, self.tagset.states] + self.between[before]
            total += logits[tag] - np.logaddexp.reduce(logits)
        return total

    def decoded(self, direction, is_greedy):
        frozen = Weights(None, None, self.weights.transitions * 4, unit=0.25)
        path = np.empty(LENGTH + 2, np.int32)
        decoder = LocalDecoder(self.tagset, frozen, direction, is_greedy)
        decoder.decode(np.vstack([self.scores[-1], self.scores]) * 4, path)
        return path


@pytest.fixture
def lattice(encoding, seed):
    return Lattice(encoding, seed)


def test_expectations_are_sums_over_paths(lattice):
    totals = lattice.totals()
    chances = np.exp(totals - np.logaddexp.reduce(totals))[:, None]
    states, pairs = np.zeros_like(lattice.scores), np.zeros_like(lattice.weights.transitions)
    np.add.at(states, (np.arange(LENGTH + 1), lattice.paths[:, 1:]), chances)
    np.add.at(pairs, (lattice.paths[:, :-1], lattice.paths[:, 1:]), chances)
    found = ForwardBackward(lattice.weights.transitions)(lattice.scores)
    assert found.log_total == pytest.approx(np.logaddexp.reduce(totals), abs=1e-4)
    assert found.states == pytest.approx(states, abs=1e-4)
    assert found.transitions == pytest.approx(pairs, abs=1e-4)


@pytest.mark.parametrize("unknown", [(), (1, 2)])
@pytest.mark.parametrize("direction", [None, FORWARDS, BACKWARDS, INDEPENDENT])
def test_gradients_match_finite_differences(lattice, direction, unknown):
    learner = CRF(0, 0) if direction is None else Maxent(0, 0, direction=direction)
    weights, tagset, tags = lattice.weights, lattice.tagset, len(lattice.between)
    _, step = lattice.step(unknown, margin=1.5)
    gradient, start = learner.gradient(weights, step), weights.transitions

    def slope(scores, transitions, size=2e-3):
        losses = []
        for change in (np.float32(-size), np.float32(size)):
            weights.transitions = start + change * transitions
            moved = step._replace(scores=step.scores + change * scores)
            losses.append(learner.gradient(weights, moved).loss)
        return (losses[0] - losses[1]) / (2 * size)

    for _ in range(3):
        scores = lattice.normal(LENGTH + 1, tags).take(tagset.of_state, axis=1)
        transitions = lattice.normal(tags, tags)[np.ix_(tagset.of_state, tagset.of_state)]
        assert slope(scores, 0) == pytest.approx((gradient.scores * scores).sum(), abs=5e-3)
        expected = (gradient.transitions * transitions).sum()
        assert slope(0, transitions) == pytest.approx(expected, abs=5e-3)


def test_losses_are_negative_log_likelihoods(lattice):
    gold, step = lattice.step()
    totals = lattice.totals()
    own = totals[(lattice.paths[:, 1:] == gold).all(axis=1)].item()
    crf, memm = (learner(0, 0).gradient(lattice.weights, step).loss for learner in (CRF, Maxent))
    assert crf == pytest.approx(np.logaddexp.reduce(totals) - own, abs=1e-4)
    assert memm == pytest.approx(-lattice.local_log_probability([0, *gold]), abs=1e-4)


@pytest.mark.parametrize("learner", [CRF, Maxent])
def test_unknown_tokens_teach_nothing(lattice, learner):
    _, step = lattice.step(unknown=range(LENGTH), margin=2.0)
    gradient = learner(0, 0).gradient(lattice.weights, step)
    assert abs(gradient.scores).max() < 1e-5 and abs(gradient.transitions).max() < 1e-5


def test_memm_finds_the_likeliest_path(lattice):
    best = max(lattice.paths.tolist(), key=lattice.local_log_probability)
    assert lattice.decoded(FORWARDS, is_greedy=False).tolist() == best


@pytest.mark.parametrize("direction", [FORWARDS, BACKWARDS])
def test_greedy_decoding_takes_the_best_tag_that_can_be_completed(lattice, direction):
    remaining, tagset = lattice.tagset.of_state[lattice.paths], lattice.tagset
    given = lattice.between if direction == FORWARDS else lattice.between.T
    for place in range(1, LENGTH + 1)[::direction]:
        tags = remaining[:, place]
        scores = lattice.scores[place - 1, tagset.states[tags]]
        scores = scores + given[remaining[:, place - direction], tags]
        remaining = remaining[tags == tags[scores.argmax()]]
    assert [tagset.of_state[lattice.decoded(direction, True)].tolist()] == remaining.tolist()
