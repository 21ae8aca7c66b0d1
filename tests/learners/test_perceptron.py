"""The learner against a perceptron of dicts, which knows only tags and averages the long way."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from spacy_perceptron_ner.chain.encoding import ENCODINGS
from spacy_perceptron_ner.chain.index import KeyIndex
from spacy_perceptron_ner.chain.states import spans_of
from spacy_perceptron_ner.chain.viterbi import best_path
from spacy_perceptron_ner.chain.weights import TrainingWeights, Weights
from spacy_perceptron_ner.learners.batch import (
    Batch,
    allowed_states,
    cut_into_pieces,
    merge_neighbours,
)
from spacy_perceptron_ner.learners.perceptron import STEP, Perceptron
from spacy_perceptron_ner.training.rare_features import FeatureCounts

PREFIXES = {"io": "IIII", "iob": "BIIB", "bilou": "BILU"}
KEYS = np.arange(1, 41, dtype=np.uint32)
LENGTH = 3

every_encoding = pytest.mark.parametrize("encoding", PREFIXES)


def tag_of(state, encoding):
    label, role = divmod(int(state) - 1, 4)
    return f"{PREFIXES[encoding][role]}-{label}" if state else "O"


def batch_of(sentences, label_count):
    """From sentences of (keys, gold) tokens. A gold past the last state is unknown."""
    tokens = [token for sentence in sentences for token in [*sentence, ([], 0)]]
    keys = np.uint32([key for keys, _ in tokens for key in keys])
    offsets = np.cumsum([0, *(len(keys) for keys, _ in tokens)], dtype=np.int32)
    gold, gaps = np.int32([gold for _, gold in tokens]), np.diff(offsets) == 0
    allowed = allowed_states(label_count, [range(label_count)])
    pieces = cut_into_pieces(gold, gaps, allowed.shape[1])
    return Batch(keys, offsets, gold, allowed, gaps, pieces)


def random_sentences(random, paths, count, keys=KEYS):
    return [
        [(random.choice(keys, 4).tolist(), state) for state in path]
        for path in random.choice(paths, count).tolist()
    ]


def parts_of(tag):
    return [tag] if tag == "O" else [tag, *tag.split("-")]


class SlowPerceptron:
    def __init__(self, start, sequences, margin):
        self.weights, self.sequences, self.margin = Counter(start), sequences, margin
        self.history = []

    @staticmethod
    def features(keys, tags):
        tokens = zip(keys, tags, strict=True)
        emitted = [(key, part) for held, tag in tokens for key in held for part in parts_of(tag)]
        return emitted + list(pairwise(["O", *tags, "O"]))

    def learn(self, keys, known, possible):
        """`known` has each token's tag, or None; the annotation allows the `possible` sequences."""

        def score(tags):
            return sum(self.weights[feature] for feature in self.features(keys, tags))

        def errors(tags):
            return sum(right not in (None, tag) for right, tag in zip(known, tags, strict=True))

        truth = max(possible, key=score)
        guess = max(self.sequences, key=lambda tags: score(tags) + self.margin * errors(tags))
        for tags, step in ((truth, STEP), (guess, -STEP)):
            for feature in self.features(keys, tags):
                self.weights[feature] += step
        self.history.append(self.weights.copy())

    def mean(self, feature):
        return sum(weights[feature] for weights in self.history) / len(self.history)


def as_arrays(weight_of, tags, legal):
    """Weights by tag, as rows by state that are relative to O, and as transitions."""

    def weight(key, tag):
        return sum(weight_of((key, part)) or 0 for part in parts_of(tag))

    rows = [[weight(key, tag) - weight(key, "O") for tag in tags] for key in KEYS.tolist()]
    transitions = [[weight_of((before, after)) for after in tags] for before in tags]
    return np.float32(rows), np.where(legal, transitions, -np.inf).astype(np.float32)


@every_encoding
@pytest.mark.parametrize("averaged", [True, False])
@pytest.mark.parametrize(
    ("label_count", "margin", "unknown_share"), [(2, 0, 0), (2, 3, 0.3), (5, 3, 0)]
)
def test_weights_are_those_of_the_slow_perceptron(
    every_path, encoding, averaged, label_count, margin, unknown_share
):
    random, paths = np.random.default_rng(0), every_path(encoding, LENGTH, label_count)[1]
    legal = np.isfinite(TrainingWeights(ENCODINGS[encoding], label_count).transitions)
    tags = [tag_of(state, encoding) for state in range(len(legal))]
    # Starting from noise leaves no ties for the two to break differently.
    start = {(source, tag): random.normal() for source in [*KEYS.tolist(), *tags] for tag in tags}
    rows, transitions = as_arrays(start.get, tags, legal)
    frozen = Weights(KeyIndex(KEYS), np.pad(rows[:, 1:], ((1, 0), (0, 0))), transitions, 1.0)
    fast = TrainingWeights(ENCODINGS[encoding], label_count, frozen, averaged=averaged)
    sequences = np.array(tags)[paths]
    slow = SlowPerceptron(start, sequences.tolist(), margin)

    for _ in range(3):
        sentences = [
            [(keys, len(tags) if random.random() < unknown_share else gold) for keys, gold in each]
            for each in random_sentences(random, paths, 12)
        ]
        Perceptron(margin, dropout=0.0).learn(fast, batch_of(sentences, label_count), seed=0)
        for sentence in sentences:
            keys, gold = zip(*sentence, strict=True)
            fits = ((paths == gold) | np.equal(gold, len(tags))).all(axis=1)
            slow.learn(keys, [[*tags, None][state] for state in gold], sequences[fits].tolist())

    rows, transitions = as_arrays(slow.mean if averaged else slow.weights.get, tags, legal)
    found = fast.lattice(KEYS, np.arange(len(KEYS) + 1, dtype=np.int32))
    used = legal.any(axis=0)
    np.testing.assert_allclose(found[0][:, used], rows[:, used], atol=1e-4)
    np.testing.assert_allclose(found[1], transitions, atol=1e-4)
    frozen = fast.freeze(0.01)
    np.testing.assert_allclose(frozen.rows[1:, used[1:]] * 0.01, rows[:, used][:, 1:], atol=0.006)
    np.testing.assert_allclose(frozen.transitions * 0.01, transitions, atol=0.006)


def trained(sentences, encoding, label_count, dropout=0.0, epochs=8, seed=0):
    weights, batch = (
        TrainingWeights(ENCODINGS[encoding], label_count),
        batch_of(sentences, label_count),
    )
    learner = Perceptron(2.0, dropout)
    losses = [learner.learn(weights, batch, seed + epoch) for epoch in range(epochs)]
    return weights, batch, losses


def predicted(weights, batch):
    scores, transitions = weights.lattice(batch.keys, batch.offsets)
    scores[batch.gaps, 1:] = -np.inf
    return best_path(scores, transitions).tolist()


@pytest.fixture
def separable(every_path):
    """Sentences whose keys hardly ever recur, so that the table has to grow as they are learned."""
    keys = np.arange(1, 10**6, dtype=np.uint32)
    return random_sentences(np.random.default_rng(0), every_path("io", LENGTH, 4)[1], 200, keys)


@every_encoding
def test_separable_data_is_learned_from_nothing(separable, encoding):
    weights, batch, losses = trained(separable, encoding, 4)
    assert losses[0] > 0 == losses[-1]
    assert predicted(weights, batch) == batch.gold.tolist()


@pytest.mark.parametrize("encoding", ["iob", "bilou"])
def test_a_new_label_wins_nothing_until_it_is_taught(separable, encoding):
    weights, batch, _ = trained(separable, encoding, 4)
    weights.add_labels(2)
    assert predicted(weights, batch) == batch.gold.tolist()


def test_dropout_leaves_out_its_share_of_features_by_seed():
    one_token = [[(np.random.default_rng(0).integers(2**32, size=5_000), 4)]]
    first, again, other = (
        trained(one_token, "bilou", 1, dropout=0.3, epochs=1, seed=seed)[0].index
        for seed in (1, 1, 2)
    )
    assert first.size == pytest.approx(3_500, rel=0.03)
    assert first.keys.tolist() == again.keys.tolist() != other.keys.tolist()


def test_rare_features_are_left_out():
    batch, counts = batch_of([[([1, 2], 0), ([2, 3], 0)], [([4], 0)]], 1), FeatureCounts(2)
    counts.count(batch)
    counts.count(batch_of([[([3], 0)]], 1))
    kept = counts.without_rare(batch)
    by_token = [keys.tolist() for keys in np.split(kept.keys, kept.offsets[1:-1])]
    assert by_token == [[2], [2, 3], [], [], []]


def test_merging_neighbours_keeps_each_token_s_label(every_path):
    merged_paths = {
        tuple(tag_of(state, "io") for state in path): path.tolist()
        for path in every_path("io", 5, 2)[1]
    }
    for path in every_path("bilou", 5, 2)[1].copy():
        expected = merged_paths[tuple(tag_of(state, "io") for state in path)]
        merge_neighbours(path, 17)
        assert path.tolist() == expected


@pytest.mark.parametrize("pattern", [[0], [17], [1, 2, 3], [0, 0, 1, 3, 4, 17, 0]])
def test_a_long_sentence_is_cut_into_short_pieces_between_entities(pattern):
    batch = batch_of([[([1], state) for state in pattern * 500]], 1)
    starts, ends = batch.pieces.T
    assert [0, *ends] == [*starts, 500 * len(pattern)]
    assert (ends - starts).max() < 300
    for start, end, _ in spans_of(batch.gold % 17):
        assert not ((start < starts) & (starts < end)).any()
