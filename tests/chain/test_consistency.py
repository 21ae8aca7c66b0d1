import numpy as np
import pytest

from spacy_perceptron_ner.chain.consistency import make_consistent
from spacy_perceptron_ner.chain.encoding import BEGIN, ENCODINGS, LAST, UNIT
from spacy_perceptron_ner.chain.states import legal_transitions, spans_of, state_of
from spacy_perceptron_ner.chain.viterbi import best_path, guide_for

LABELS = 3
LEGAL = legal_transitions(ENCODINGS["bilou"], LABELS)


def revised(scores, transitions, mentions):
    scores, path = scores.copy(), best_path(scores, transitions)
    mentions = np.array(mentions, np.uint32)
    make_consistent(
        scores, transitions, guide_for(transitions), scores.copy(), path, mentions, LABELS
    )
    return scores, path


def slowly_revised(scores, transitions, mentions):
    path, result = best_path(scores, transitions), scores.copy()
    votes, in_longer_name = [], set()
    for start, end, found in spans_of(path):
        places, states = np.arange(start, end), path[start:end]
        totals = np.array([scores[places, states + 4 * (n - found)].sum() for n in range(LABELS)])
        weight = 8 if end - start > 1 else 1
        votes += [(place, weight, np.maximum(totals - totals.max(), -640)) for place in places]
        in_longer_name.update(places if end - start > 1 else ())
    for place, word in enumerate(mentions):
        others = [(w, vote) for at, w, vote in votes if at != place and mentions[at] == word]
        if word and others and place not in in_longer_name:
            mean = np.rint(sum(w * vote for w, vote in others) / (1 + sum(w for w, _ in others)))
            result[place, 1 : 1 + 4 * LABELS] += np.repeat(mean - mean.max(), 4)
    return result


@pytest.mark.parametrize("seed", range(40))
def test_it_matches_the_slow_way_and_a_fresh_decoding(seed):
    random = np.random.default_rng(seed)
    transitions = LEGAL + random.integers(-99, 99, LEGAL.shape).astype(np.float32)
    scores = random.integers(-900, 300, (40, len(LEGAL))).astype(np.float32)
    mentions, gaps = random.integers(0, 6, 40), [0, 11, 12, 25, 39]
    scores[:, 0], scores[gaps, 1:], mentions[gaps] = 0, -np.inf, 0
    found, path = revised(scores, transitions, mentions)
    assert np.array_equal(found, slowly_revised(scores, transitions, mentions))
    assert np.array_equal(path, best_path(found, transitions))


@pytest.mark.parametrize(("own_lead", "label"), [(100, 0), (2000, 1)])
def test_a_lone_word_follows_its_longer_name_unless_it_is_sure(own_lead, label):
    scores = np.full((6, len(LEGAL)), -500, np.float32)
    scores[:, 0], scores[[0, 3, 5], 1:] = 0, -np.inf
    scores[1, state_of(0, BEGIN)] = scores[2, state_of(0, LAST)] = 500
    scores[4, state_of(0, UNIT)], scores[4, state_of(1, UNIT)] = 300, 300 + own_lead
    _, path = revised(scores, LEGAL, [0, 1, 2, 0, 2, 0])
    assert spans_of(path).tolist() == [[1, 3, 0], [4, 5, label]]
