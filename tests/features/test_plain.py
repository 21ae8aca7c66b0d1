import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_perceptron_ner.chain.index import KeyIndex
from spacy_perceptron_ner.features.extractor import Extractor, Features
from spacy_perceptron_ner.features.plain import may_change, plain
from spacy_perceptron_ner.features.spelling import MARK, attributes_of
from spacy_perceptron_ner.features.typography import typography_known_to

ALIKE = {
    "Bogotá": ["Bogota\u0301", "Bogot&aacute;", "Bogot&#225;", "Bogot&#xE1;", r"Bogot\u00e1"],
    "Berlin": ["Ber\xadlin", "\ufeffBerlin\u200e", "Ber\u200dlin", "Ｂｅｒｌｉｎ", "𝐁𝐞𝐫𝐥𝐢𝐧"],
    "é😀😀": [r"\u00e9\ud83d\ude00\uD83D\uDE00"],
    "Pfizer": ["Pﬁzer"],
    "O'Venn": ["O’Venn", "O&#39;Venn"],
    '"': ["“", "„", "&quot;", r"\""],
    "서울": ["\u1109\u1165\u110b\u116e\u11af"],
}


@pytest.mark.parametrize(("word", "others"), ALIKE.items())
def test_words_that_look_alike_have_the_same_attributes(word, others):
    attributes = attributes_of([word, *others])[:MARK]
    assert (attributes == attributes[:, :1]).all()


@pytest.mark.parametrize(
    "word", ["nº", "m²", "…", "น้ำ", "می\u200cرود", "R&D;", "&notes;", r"C:\new"]
)
def test_spellings_that_mean_something_stay(word):
    assert plain(word) == word


@pytest.mark.parametrize("word", [r"cut\ud83d", r"\ude00\ud83d", r"\u١٢٣٤"])
def test_an_escape_that_is_no_character_stays(word):
    assert plain(word) == word


@given(st.text(st.characters(max_codepoint=0x2FFF) | st.characters(), max_size=6))
def test_a_word_that_changes_has_a_character_that_says_so(word):
    assert plain(word) == word or any(map(may_change, word))


def test_a_kept_mark_is_described_as_written():
    assert not np.array_equal(attributes_of(["„"], kept={"„"}), attributes_of(["„"]))


def test_a_model_keeps_the_marks_that_it_has_weights_for(text_of):
    extractor = Extractor(Features(["form[0]"], kept={"„", "，"}))
    keys, _ = extractor.keys(extractor(text_of([[["„", "»", "Oda", "，"]]]).tokens)[1])
    assert typography_known_to(KeyIndex(keys)) == {"„", "，"}
