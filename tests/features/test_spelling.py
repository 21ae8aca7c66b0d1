"""A word's attributes against plain Python. Hashes are equal exactly where the texts are."""

import re
import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from spacy_perceptron_ner.features.plain import plain
from spacy_perceptron_ner.features.spelling import (
    ATTRIBUTES,
    CASE,
    CASES,
    LOWER,
    NGRAMS_PER_WORD,
    attributes_of,
    folded,
)

WORDS = st.one_of(
    st.text("abAB12-'’é中", min_size=1, max_size=24),
    st.text(st.characters(exclude_characters="\0"), min_size=1, max_size=6),
)


def class_of(character):
    tests = {
        "X": character.isupper() or character.istitle(),
        "x": character.islower(),
        "a": unicodedata.category(character)[0] in "LM",
        "d": character.isdigit(),
        " ": character.isspace(),
    }
    return next((name for name, holds in tests.items() if holds), character)


def slow_attributes(word):
    """The text that each attribute stands for, or None where a word has none."""
    word = plain(word)
    lower, classes = folded(word), "".join(map(class_of, word))

    def whole(part, length):
        return part if len(part) == length else None

    return {
        "form": [word],
        "lower": [lower],
        "shape": [re.sub(r"(.)\1+", r"\1", classes)],
        "long_shape": [re.sub(r"(.)\1{4,}", r"\1\1\1\1", classes)],
        "length": [min(len(word), 12)],
        **{f"prefix{n}": [whole(lower[:n], n)] for n in range(1, 5)},
        **{f"suffix{n}": [whole(lower[-n:], n)] for n in range(1, 5)},
        "trigram": [whole(lower[start : start + 3], 3) for start in range(NGRAMS_PER_WORD)],
        "fourgram": [whole(lower[start : start + 4], 4) for start in range(NGRAMS_PER_WORD)],
    }


@given(st.lists(WORDS, min_size=1, max_size=30))
@example(["Tarn", "TARN", "tarn", "Tarnnnn", "Tarnnnnn", "İ", "ǅ", "\ud83c", "🌧", "x" * 100])
def test_attributes_stand_for_the_right_texts(words):
    attributes, slow = attributes_of(words), [slow_attributes(word) for word in words]
    for name in slow[0]:
        rows = [row for row, each in enumerate(ATTRIBUTES) if each == name]
        values = [0, *attributes[rows].T.ravel().tolist()]
        texts = [None, *(text for word in slow for text in word[name])]
        assert len(set(zip(values, texts, strict=True))) == len(set(values)) == len(set(texts))


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("space", [" ", "\n\t", "\xa0", "\u3000"]),
        ("symbol", ["-", "🌧", "\0", "- -"]),
        ("number", ["7", "1,000", "٣"]),
        ("lower", ["tarn", "x4", "élan"]),
        ("uncased", ["東京", "שלום", "2月"]),
        ("title", ["Tarn", "McVenn", "Port Elm", "Ωμέγα"]),
        ("upper", ["I", "U.N.", "3M"]),
        ("mixed", ["iTarn", "'Tis"]),
    ],
)
def test_letter_case(case, words):
    assert {CASES[value - 1] for value in attributes_of(words)[CASE]} == {case}


@pytest.mark.parametrize(
    "words", [["Peña", "PEÑA"], ["O’Venn", "o'venn"], ["1987", "2031"], ["İzmir", "izmir"]]
)
def test_forms_that_fold_together(words):
    assert len(set(attributes_of(words)[LOWER])) == 1
