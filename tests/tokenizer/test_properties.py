import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_perceptron_ner import extend_tokenizer
from spacy_perceptron_ner.tokenizer import scanner
from spacy_perceptron_ner.tokenizer.rules import ChunkRules
from spacy_perceptron_ner.tokenizer.traits import ABBREVIATION

SPACES = [" ", " ", " ", "  ", "\n", "\n\n", "\t", "\xa0", "\r\n"]
FRAGMENTS = """Tarn tarn TARN TarN Blvd Alps xyz Łódź 東京 No no approx U S K a 1 8 12 77 555
    2021 0142 . . , , - - – / : ( ) ' ’ " ! $ % 's km pm don't :) @ & _
    < > * [ ] = ; time café up Ng www MD"""


def texts(fragments):
    return st.lists(st.sampled_from(fragments), max_size=12).map("".join)


def described(doc):
    return [(token.text, token.whitespace_, token.norm_) for token in doc]


@settings(max_examples=100)
@given(texts(FRAGMENTS.split() + SPACES) | st.text())
def test_text_is_kept_and_explain_agrees(extended, text):
    doc = extended(text)
    assert doc.text == text
    explained = [word for _, word in extended.tokenizer.explain(text)]
    assert explained == [token.text for token in doc if not token.is_space]


@settings(max_examples=600)
@given(texts(FRAGMENTS.split()).filter(bool))
def test_outlines_split_a_chunk_as_the_rules_do(extended, chunk):
    rules, scanners = extended.tokenizer._state or extended.tokenizer._prepare()
    scanners.give_back(scan := scanners.take())
    tokens, found, _ = scan([f"{chunk} , and"])
    pieces = list(rules.pieces(chunk))
    if not any(piece.is_ambiguous for piece in pieces):
        scanned = found.T[: len(tokens.rows) - 2].tolist()
        assert [chunk[start:end] for start, end, *_ in scanned] == [each.text for each in pieces]
        for (_, end, traits, _), piece in zip(scanned, pieces, strict=True):
            unused = 0 if "." in chunk[end - 1 : end + 1] else ABBREVIATION
            assert traits | unused == rules.traits[piece.text] | unused
            assert rules.traits.of(piece.text) == rules.traits[piece.text]


@pytest.mark.parametrize("lang", ["en", "de", "fr", "es", "da", "ru", "tr"])
def test_a_stock_tokenizer_is_followed_exactly(lang):
    nlp, chance = spacy.blank(lang), random.Random(0)
    scan = scanner.Scanner(ChunkRules(nlp.tokenizer))
    words = [*sorted(nlp.Defaults.stop_words), *sorted(nlp.tokenizer.rules)]
    for _ in range(300):
        pieces = chance.choices([FRAGMENTS.split(), SPACES, words], k=10)
        text = "".join(map(chance.choice, pieces))
        tokens, found, _ = scan([text])
        assert found[:2, : len(tokens.rows)].T.tolist() == [
            [token.idx, token.idx + len(token)] for token in nlp(text)
        ], text


@given(texts([*SPACES, "Oda ", "(don't)", "gonna, ", "Calif. ", "well-known; ", '"Tarn\'s" ']))
def test_plain_text_has_spacys_tokens_spaces_and_norms(extended, stock, text):
    text = text.replace(")", ") ")
    assert described(extended(text)) == described(stock(text))


@settings(max_examples=200)
@given(st.text(min_size=1) | texts([*FRAGMENTS.split(), "Ten", "third", "tarn.org"]).filter(bool))
def test_lexical_attributes_are_spacys(extended, stock, word):
    ours, theirs = extended.vocab.lex_attr_getters, stock.vocab.lex_attr_getters
    assert {name: get(word) for name, get in ours.items()} == {
        name: get(word) for name, get in theirs.items()
    }


def test_memory_zones_leave_nothing_behind():
    nlp = extend_tokenizer(spacy.blank("en"))
    text = "Zorp (blick), don't see No. Then qty-7 2021-02-14.\n"
    strings = len(nlp.vocab.strings)
    results = []
    for _ in range(2):
        with nlp.memory_zone():
            results.append(described(nlp(text)))
        assert len(nlp.vocab.strings) == strings
    assert results == [described(nlp(text))] * 2


def test_threads_share_a_cache_that_stays_bounded(extended, monkeypatch):
    monkeypatch.setattr(scanner, "MAX_TEMPLATE_ROWS", 50)
    tokenizer = extend_tokenizer(spacy.blank("en")).tokenizer
    orders = [f"order zq{i}x, No. {i} (won't ship)" for i in range(2000)]
    with ThreadPoolExecutor(4) as pool:
        docs = list(pool.map(tokenizer, orders))
    assert list(map(described, docs)) == [described(extended.tokenizer(text)) for text in orders]
    assert tokenizer.scanners.take()._used < 70
