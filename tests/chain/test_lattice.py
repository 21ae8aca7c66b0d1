"""Viterbi and forward-backward against the enumeration of every path."""

import numpy as np
import pytest

from spacy_perceptron_ner.chain.encoding import ENCODINGS
from spacy_perceptron_ner.chain.posterior import Posterior
from spacy_perceptron_ner.chain.ranking import best_paths
from spacy_perceptron_ner.chain.states import FORBIDDEN, legal_transitions, opens, spans_of
from spacy_perceptron_ner.chain.viterbi import SpanPenalty, best_path

pytestmark = pytest.mark.parametrize("encoding", ["io", "iob", "bilou"])

# Labels and tokens. Four labels fill one vector, five spill into a second, and nine a third.
SIZES = [(1, 1), (1, 7), (2, 6), (4, 4), (5, 4), (9, 3)]


def random_lattice(random, encoding, label_count, length, scale=20):
    """Whole numbers, as in a trained model, so sums are exact and ties happen."""
    legal = legal_transitions(ENCODINGS[encoding], label_count)
    transitions = legal + random.integers(-scale, scale, legal.shape).astype(np.float32)
    return random.integers(-scale, scale, (length, len(legal))).astype(np.float32), transitions


def forbid_tags(random, scores, survivor):
    forbidden = random.random(scores.shape) < 0.5
    forbidden[np.arange(len(scores)), survivor] = False
    scores[forbidden] = FORBIDDEN


def force_boundary(random, scores, survivor):
    token = random.choice(np.flatnonzero(opens(survivor)))
    scores[token, ~opens(np.arange(scores.shape[1]))] = FORBIDDEN


def leave_free(random, scores, survivor):
    pass


def totals_of(paths, scores, transitions):
    padded = np.pad(paths, ((0, 0), (1, 1)))
    emitted = scores[np.arange(len(scores)), paths].sum(axis=1, dtype=np.float64)
    return emitted + transitions[padded[:, :-1], padded[:, 1:]].sum(axis=1)


def reading_of(path):
    return tuple(map(tuple, spans_of(path).tolist()))


@pytest.fixture(params=[leave_free, forbid_tags, force_boundary])
def lattices(request, encoding, every_path):
    """Random lattices under one kind of constraint, each with the total of every reading."""
    random, lattices = np.random.default_rng(0), []
    for label_count, length in SIZES * 15:
        readings, paths = every_path(encoding, length, label_count)
        scores, transitions = random_lattice(random, encoding, label_count, length)
        request.param(random, scores, random.choice(paths))
        totals = totals_of(paths, scores, transitions).tolist()
        lattices.append((scores, transitions, dict(zip(readings, totals, strict=True))))
    return lattices


def test_transitions_admit_exactly_the_legal_paths(encoding, every_path):
    transitions = legal_transitions(ENCODINGS[encoding], 2)
    sequences = np.indices([len(transitions)] * 3).reshape(3, -1).T
    totals = totals_of(sequences, np.zeros((3, len(transitions))), transitions)
    assert sequences[totals == 0].tolist() == sorted(every_path(encoding, 3, 2)[1].tolist())


def test_spans_are_read_back_from_their_states(encoding, every_path):
    readings, paths = every_path(encoding, 4, 2)
    assert list(map(reading_of, paths)) == readings


def test_no_path_beats_viterbi(lattices):
    for scores, transitions, totals in lattices:
        assert totals[reading_of(best_path(scores, transitions))] == max(totals.values())


def test_no_path_beats_viterbi_under_span_penalties(lattices):
    random = np.random.default_rng(1)
    for scores, transitions, totals in lattices:
        # Only spans near the top can change the winner.
        leaders = sorted(totals, key=totals.get)[-6:]
        changes = {
            span: random.choice([-np.inf, -30, -5, 5, 30]) for spans in leaders for span in spans
        }
        changed = {
            spans: total + sum(changes.get(span, 0) for span in spans)
            for spans, total in totals.items()
        }
        if max(changed.values()) > -np.inf:
            penalties = [SpanPenalty(*span, change) for span, change in changes.items()]
            path = best_path(scores, transitions, penalties)
            assert changed[reading_of(path)] == max(changed.values())


@pytest.mark.parametrize("temperature", [3.0, 40.0])
def test_confidence_is_the_share_of_paths_with_that_span(lattices, temperature):
    for scores, transitions, totals in lattices:
        path = best_path(scores, transitions)
        found = Posterior(transitions, temperature).entity_probabilities(scores, path)
        masses = np.exp(np.array(list(totals.values())) / temperature)
        for span, confidence in zip(reading_of(path), found, strict=True):
            share = masses[[span in spans for spans in totals]].sum() / masses.sum()
            assert confidence == pytest.approx(share, abs=1e-4)


def test_a_long_lattice_is_as_exact_as_its_pieces(encoding):
    scores, transitions = random_lattice(np.random.default_rng(0), encoding, 4, 10, scale=30_000)
    scores[-1, 1:] = FORBIDDEN
    path, long = best_path(scores, transitions), np.tile(scores, (5_000, 1))
    long_path = best_path(long, transitions)
    assert path.any()
    np.testing.assert_array_equal(long_path, np.tile(path, 5_000))
    posterior = Posterior(transitions, 10_000.0)
    np.testing.assert_array_equal(
        posterior.entity_probabilities(long, long_path),
        np.tile(posterior.entity_probabilities(scores, path), 5_000),
    )


def test_the_only_allowed_path_is_certain_however_low_it_scores(encoding, every_path):
    random = np.random.default_rng(0)
    for path in random.choice(every_path(encoding, 6, 2)[1], 30):
        scores, transitions = random_lattice(random, encoding, 2, 6, scale=10_000)
        scores[np.arange(scores.shape[1]) != path[:, None]] = FORBIDDEN
        found = Posterior(transitions, 1.0).entity_probabilities(scores, path)
        np.testing.assert_allclose(found, 1, atol=1e-4)


def test_no_tokens(encoding):
    scores, transitions = random_lattice(np.random.default_rng(0), encoding, 2, 0)
    path = best_path(scores, transitions)
    assert len(path) == len(Posterior(transitions, 1.0).entity_probabilities(scores, path)) == 0


@pytest.mark.parametrize("most", [1, 12])
def test_the_best_paths_are_the_head_of_all_paths_in_order(lattices, most):
    for scores, transitions, totals in lattices:
        legal = sorted(filter(np.isfinite, totals.values()), reverse=True)
        log_total = np.logaddexp.reduce(np.divide(legal, 8))
        paths, probabilities = zip(*best_paths(scores, transitions, 8, most), strict=True)
        readings = list(map(reading_of, paths))
        assert len(set(readings)) == len(readings)
        assert [totals[reading] for reading in readings] == legal[:most]
        assert probabilities == pytest.approx(np.exp(np.divide(legal[:most], 8) - log_total))
