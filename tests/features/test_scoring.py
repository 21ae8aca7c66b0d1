"""Feature keys against their templates, and cached scores against the sum of every key's row."""

import zlib

import numpy as np
import pytest

from spacy_perceptron_ner.chain.encoding import ENCODINGS
from spacy_perceptron_ner.chain.index import KeyIndex
from spacy_perceptron_ner.chain.states import legal_transitions
from spacy_perceptron_ner.chain.weights import Weights
from spacy_perceptron_ner.features import scorer
from spacy_perceptron_ner.features.extractor import Extractor, Features
from spacy_perceptron_ner.features.gazetteer import Gazetteer
from spacy_perceptron_ner.features.groups import GROUPS, templates_of
from spacy_perceptron_ner.features.lexicon import Lexicon
from spacy_perceptron_ner.features.scorer import EmissionScorer
from spacy_perceptron_ner.features.words import WordTable

LEXICON = Lexicon.build(
    ["Tarn", "tarn", "oda"],
    ["topic"],
    np.uint16([[1], [2], [3]]),
    ["topic[-2..2]", "topic[0] shape[0]", "topic[-1] topic[0]", "topic[4]"],
)
GAZETTEER = Gazetteer.build([("people", ["Oda", "Venn"]), ("places", ["Tarn"])])
EVERYTHING = Features(
    templates_of(GROUPS, LEXICON.names, True) + LEXICON.templates, LEXICON, GAZETTEER
)


def with_given_columns(text):
    values = np.uint32([zlib.crc32(word.encode()) % 3 + 2 for word in text.words])
    return text.tokens._replace(given={"pos": values, "chunk": values + 9})


def keys_by_token(features, text):
    extractor = Extractor(features)
    layout, columns = extractor(with_given_columns(text))
    keys, offsets = extractor.keys(columns)
    places = np.flatnonzero(layout.origin >= 0)
    return [keys[offsets[place] : offsets[place + 1]] for place in places]


@pytest.mark.parametrize(
    ("template", "values"),
    [
        ("form[0]", "a b c d e f c g"),
        ("lower[0]", "a b c a d b c a"),
        ("lower[-1]", "a b c d b e c d"),
        ("lower[0] lower[1]", "a b c d e b c f"),
        ("suffix4[0]", "- a - - b a - -"),
        ("suffix4[1] shape[0]", "a - - b c - - -"),
        ("name_like[0] lower[1]", "a b - c - b - d"),
        ("lower[1]@first", "- - - a - b - a"),
        ("lower[-1]@next", "a b - a - - - -"),
        ("lower[0]@opening", "a a - a - a - a"),
        ("topic[0]", "a b - a - c - a"),
        ("gazetteer[0]", "- a - - - a - -"),
    ],
)
def test_tokens_share_a_key_exactly_where_they_share_a_value(text_of, template, values):
    text = text_of([[["Oda", "Tarn", "to", "ODA", "left", "TARN", "to", "oDa"]]])
    names = {}
    found = [
        names.setdefault(keys[0], "abcdefgh"[len(names)]) if len(keys) else "-"
        for keys in keys_by_token(Features([template], LEXICON, GAZETTEER), text)
    ]
    assert " ".join(found) == values


def test_a_range_of_offsets_shares_its_keys(text_of):
    text = text_of([[["a", "b", "c", "d", "e"]]])
    by_token = keys_by_token(Features(["lower[1..2]"]), text)
    assert by_token[0][1] == by_token[1][0] != by_token[0][0]


@pytest.mark.parametrize(
    "template",
    ["", "lower", "hue[0]", "lower[5]", "lower[0]@last", "pos[0]@first", "lower[0] " * 5],
)
def test_a_template_that_kernels_could_not_follow_is_refused(template):
    with pytest.raises(ValueError, match=r"feature|another place"):
        Features([template])


def random_weights(texts, label_count):
    """Weights for two thirds of the keys that the texts have."""
    random = np.random.default_rng(0)
    keys = np.unique(
        np.hstack([each for text in texts for each in keys_by_token(EVERYTHING, text)])
    )
    index = KeyIndex(keys[keys % 3 > 0])
    transitions = legal_transitions(ENCODINGS["bilou"], label_count)
    rows = random.integers(-200, 200, (index.size, len(transitions) - 1), np.int16)
    rows[0] = 0
    return Weights(index, rows, transitions, 1.0)


def assert_sums_of_rows(score, weights, text):
    scores, layout = score(with_given_columns(text))[:2]
    sums = [
        weights.rows[weights.index.find(keys)].sum(axis=0)
        for keys in keys_by_token(EVERYTHING, text)
    ]
    np.testing.assert_array_equal(scores[layout.origin >= 0, 1:], sums)
    assert np.isneginf(scores[layout.origin < 0, 1:]).all()
    assert not scores[:, 0].any()


@pytest.mark.parametrize("label_count", [4, 9])
@pytest.mark.parametrize("cache_bytes", [scorer.CACHE_BYTES, 50_000, 1])
def test_cached_scores_are_the_sums_of_every_key_s_row(
    random_text, monkeypatch, label_count, cache_bytes
):
    monkeypatch.setattr(scorer, "CACHE_BYTES", cache_bytes)
    texts = [random_text(seed, rare_share) for seed, rare_share in enumerate([0, 0.9, 0.3, 0.1])]
    weights = random_weights(texts, label_count)
    score = EmissionScorer(EVERYTHING, weights)
    for text in texts * 2:
        assert_sums_of_rows(score, weights, text)


def with_colliding_ids(text):
    """Give every word an id whose halves fold to the same 32-bit key."""
    words = list(dict.fromkeys(text.words))
    ids = {word: number << 32 | number ^ 77 for number, word in enumerate(words, 1)}
    text.tokens.rows[:, 0] = [ids[word] for word in text.words]
    return text


def test_words_with_one_key_are_told_apart(random_text):
    text = with_colliding_ids(random_text(0, rare_share=0.3))
    numbers, first = {}, len(WordTable(None))
    expected = [numbers.setdefault(word, len(numbers) + first) for word in text.words]
    assert WordTable(None).types_of(text.tokens).tolist() == expected
    weights = random_weights([text], 4)
    assert_sums_of_rows(EmissionScorer(EVERYTHING, weights), weights, text)


def interrupt(_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("earlier_calls", [0, 1])
def test_an_interruption_leaves_no_trace_in_the_cache(random_text, earlier_calls):
    earlier, text = random_text(0), random_text(1, rare_share=0.3)
    weights = random_weights([earlier, text], 4)
    score = EmissionScorer(EVERYTHING, weights)
    for _ in range(earlier_calls):
        assert_sums_of_rows(score, weights, earlier)
    with pytest.raises(KeyboardInterrupt):
        score(with_given_columns(text)._replace(spell=interrupt))
    assert_sums_of_rows(score, weights, text)


def test_an_interruption_leaves_no_word_undescribed(random_text):
    text, table = random_text(0), WordTable(None)
    with pytest.raises(KeyboardInterrupt):
        table.types_of(text.tokens._replace(spell=interrupt))
    table.types_of(text.tokens)
    np.testing.assert_array_equal(table.attributes, text.laid_out()[0])
