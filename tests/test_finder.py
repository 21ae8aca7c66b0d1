"""The finder gives exactly what the pipeline gives."""

import pickle
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_perceptron_ner import EntityFinder, InputError, extend_tokenizer, load, read_gold, train

DEV = Path(__file__).parents[1] / "assets" / "dev.conll"
TEXT = "Oda Venn left Lima on 3 May 2021 with $6."
FRAGMENTS = [
    *[" "] * 12,
    *("\n", "\n\n", "\t", "  ", "\xa0", "\r\n", "Oda Venn", "New York", "United Airlines"),
    *[
        "Lisbon",
        "IBM",
        "Smith",
        "Mr.",
        "No.",
        "K.",
        "U.S.",
        "ft.",
        "The",
        "He",
        "said",
        "in",
        "of",
        "and",
        "don't",
        "'s",
        "5",
        "2021",
        "12/04/1985",
        "$",
        "%",
        ".",
        ".",
        ",",
        ",",
        "!",
        "?",
        ":",
        "(",
        ")",
        '"',
        "-",
        "[7]",
        "<b>",
        "</b>",
        "**",
        "&amp;",
        "|",
        "😀",
        "東京",
        "é",
        "́",
        "https://a.example/b",
    ],
]


def stock():
    nlp = spacy.blank("en")
    nlp.add_pipe("perceptron_ner", config={"confidence": True, "min_confidence": 0.4})
    return nlp


def customised():
    nlp = extend_tokenizer(load(confidence=True), abbreviations=["said."], join_dates=False)
    nlp.tokenizer.add_special_case("New York", [{"ORTH": "New York"}])
    return nlp


def with_a_ruler():
    nlp = load(confidence=True)
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "X", "pattern": "Lima"}])
    return nlp


def german():
    return train(DEV, lang="de", epochs=2, confidence=True, spans_key="sc")


def rows_of(doc):
    return [
        (span.start_char, span.end_char, span.label_, span._.confidence)
        for span in doc.spans.get("sc", doc.ents)
    ]


@pytest.fixture(scope="module", params=[stock, customised, with_a_ruler, german])
def finder(request):
    return EntityFinder(request.param())


@pytest.fixture(scope="module")
def texts():
    return [doc.text for doc in read_gold(DEV, spacy.blank("en"))]


@settings(max_examples=100)
@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join), max_size=4))
def test_entities_are_those_of_the_pipeline(finder, some):
    expected = [rows_of(finder.nlp(text)) for text in some]
    assert list(finder.pipe(some)) == list(map(finder, some)) == expected


def test_threads_keep_the_order_and_may_share_a_finder(finder, texts, request):
    interval = sys.getswitchinterval()
    request.addfinalizer(lambda: sys.setswitchinterval(interval))
    sys.setswitchinterval(1e-5)
    many = random.Random(0).choices(texts, k=200)
    expected = list(map(rows_of, finder.nlp.pipe(many)))
    assert any(expected)
    assert list(finder.pipe(many, threads=3)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(finder, many)) == expected


@pytest.mark.parametrize("make", [load, stock])
@pytest.mark.parametrize("threads", [1, 2])
def test_an_endless_stream_adds_nothing_to_the_vocabulary(make, threads):
    nlp = make()
    before = len(nlp.vocab), len(nlp.vocab.strings)
    stream = (f"Oda Venn sent zq{number}x, (Z{number})." for number in count())
    assert all(islice(EntityFinder(nlp).pipe(stream, threads=threads), 2_000))
    assert (len(nlp.vocab), len(nlp.vocab.strings)) == before


def test_marks_that_may_join_across_spaces_take_linear_time():
    finder = EntityFinder(stock())
    finder(TEXT)
    start = time.process_time()
    finder(") " * 60_000)
    assert time.process_time() - start < 3


def test_later_changes_to_the_pipeline_count():
    nlp = stock()
    finder = EntityFinder(nlp)
    before = finder(TEXT)
    nlp.tokenizer.add_special_case("Lima on", [{"ORTH": "Lima on"}])
    assert finder(TEXT) == rows_of(nlp(TEXT)) != before
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "X", "pattern": "with"}])
    assert "X" in [entity.label for entity in finder(TEXT)]
    nlp.disable_pipe("entity_ruler")
    assert "X" not in [entity.label for entity in finder(TEXT)]


@pytest.mark.parametrize("make", [load, with_a_ruler])
def test_values(make):
    nlp = make()
    nlp.add_pipe("value_normalizer")
    found, doc = pickle.loads(pickle.dumps(EntityFinder(nlp)(TEXT))), nlp(TEXT)
    assert [(*each[:3], each.value) for each in found.values] == [
        (each.start_char, each.end_char, each.label_, each._.value) for each in doc.spans["values"]
    ]
    values = [entity.value for entity in found]
    assert values == [ent._.value for ent in nlp(TEXT).ents]
    assert values[2]["value"] == "2021-05-03"


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("bad", "message"), [(None, "NoneType"), ("a" * 101, "max_length")])
def test_a_bad_text_is_refused_after_those_before_it(bad, message, threads):
    nlp = load()
    nlp.max_length = 100
    results = EntityFinder(nlp).pipe([TEXT, bad], threads=threads)
    assert next(results)[0] == (0, 8, "PERSON", None)
    with pytest.raises(InputError, match=message):
        next(results)


def test_stray_double_spaces_in_a_document_part_no_name():
    finder, line = EntityFinder(load()), "Anna  Berg"
    text = f"Most of  the fleet was in  port.\n\n{line}"
    assert [each[:2] for each in finder(text)] == [(len(text) - len(line), len(text))]
    assert (0, len(line)) not in [each[:2] for each in finder(line)]
