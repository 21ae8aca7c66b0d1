import json
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_perceptron_ner.values import find_values
from spacy_perceptron_ner.values.grammar import Grammar, Rule, Terms
from spacy_perceptron_ner.values.words import split_words

PIECES = """0 1 12 31 99 2019 0800 1.5 3/4 0/0 10:30 99:99 2021-02-30 ½ a the of in to and from
- . , ' s th $ % e ^ m one twenty hundred million half third quarter last next ago later May Friday
Easter week days hours pm night every between dollars km pounds Rs Cr 5:30 03/04/2021 o'clock +"""
PHRASES = st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""]))).map(
    lambda pairs: "".join(piece + space for piece, space in pairs)
)


def test_notation():
    rules = [
        Terms("SIZE", {"big|very large": 2, "XL": 3}),
        Rule("ORDER", "SIZE? cup|mug ^s?", lambda size: size or 1),
    ]
    grammar = Grammar(rules, read_numeral=lambda word: ())

    def order(*words):
        return grammar.parse(words)[0].get(("ORDER", len(words)))

    assert order("Mug") == 1
    assert order("very", " LARGE", " cup", "s") == 2
    assert order("XL", " cup") == 3
    assert order("xl", " cup") is None
    assert order("cup", " s") is None


@given(st.text() | PHRASES)
def test_words_add_up_to_the_text(text):
    assert "".join(split_words(text)) == text


@settings(max_examples=400)
@given(st.text() | PHRASES, st.sampled_from([None, date.min, date.max, datetime(2020, 2, 29, 9)]))
def test_any_text_gives_ordered_expressions_with_json_values(text, reference):
    position = 0
    for start, end, _, value in find_values(text, reference):
        assert position <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        assert isinstance(value["value"], str | None)
        assert json.loads(json.dumps(value)) == value
        position = end


@pytest.mark.parametrize(
    "piece", ["9", "100 ", "1e99", "one hundred and ", "million ", "the day after ", "1 day ", "- "]
)
def test_repetition_never_builds_a_long_expression(piece):
    assert all(found.end - found.start < 80 for found in find_values(piece * 2000 + "today"))
