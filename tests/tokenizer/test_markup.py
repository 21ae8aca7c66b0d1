"""Expected tokens are written into the text: a space or ¦ is a boundary."""

import time

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_perceptron_ner import extend_tokenizer
from spacy_perceptron_ner.features.plain import plain

SPLIT = [
    "<b>¦Oda Venn¦</b>¦, <br/>¦Tarn¦<!-- x -->",
    'Tarn¦<a href¦=¦"¦https://tarn.example/?a=1,b¦"¦>¦Oda¦</a>',
    "Oda Venn¦<¦oda@tarn.example¦>",
    "[¦Oda Venn¦]¦(¦https://tarn.example/a_(b)¦)¦, [¦[¦Tarn¦|¦Elm¦]¦]",
    "Tarn¦,¦[7]¦[^a] Elm¦² Oda¦™",
    "**¦Oda¦**¦, _¦Ilo¦_ `¦Elm¦` '''¦Tarn¦''' [b]¦Venn¦[/b]",
    "1¦,¦Oda Venn¦;¦Tarn¦,¦oda@tarn.example¦,¦7 |¦Ilo¦|¦Elm¦|",
    '{¦"¦a¦"¦:¦"¦Oda¦"¦,¦"¦b¦"¦:¦[¦7.5¦]¦} user¦=¦"¦Ilo Venn¦"',
    "Oda¦&nbsp;¦Venn &quot;¦Tarn¦&quot; to¦\u200b¦Elm \ufeff¦Ilo",
    r"Oda¦\n¦Ilo \"¦Tarn¦\"",
]
WHOLE = r"""R&D AT&amp;T 1,000 snake_case f**k m² oda_venn@tarn.example :-| ^_^ <3 C:\new
    https://tarn.example/a_b?c=d,e&f[0]=*g Bogot&aacute; Zo\u00eb"""


@pytest.mark.parametrize("lang", ["en", "de", "xx"])
def test_markup_is_split_off_in_every_language(lang):
    nlp = extend_tokenizer(spacy.blank(lang))
    for marked in [*SPLIT, WHOLE.replace("\n    ", " ")]:
        words = [token.text for token in nlp(marked.replace("¦", ""))]
        assert words == marked.replace("¦", " ").split(" ")


@pytest.mark.parametrize("text", ["a<b", "x<=5", "->", "5*3", "(-_-)", "1,5;", "don`t"])
def test_marks_that_are_no_markup_split_as_in_spacy(extended, stock, split, text):
    assert split(extended, text) == split(stock, text)


def test_a_special_case_with_markup_in_it_stays_whole(split):
    nlp = extend_tokenizer(spacy.blank("en"))
    nlp.tokenizer.add_special_case("[MASK]", [{"ORTH": "[MASK]"}])
    assert split(nlp, "([MASK]) [MARK]") == "(|[MASK]|)|[|MARK|]"


DISGUISES = {
    "é": "e\u0301",
    "fi": "ﬁ",
    "rn": "r\xadn",
    "'": "&#39;",
    "U": "Ｕ",
    "-": "‑",
    "&": "&amp;",
}
PARTS = ["Café", "fine", "Tarn", "'s", "U.S.", "-", ",", ".", "(", ")", "7", "&", " "]


@given(
    st.lists(st.sampled_from(PARTS), max_size=6).map("".join), st.sampled_from([*DISGUISES.items()])
)
def test_a_disguised_text_splits_as_the_plain_one(extended, text, disguise):
    disguised = extended(text.replace(*disguise))
    assert disguised.text == text.replace(*disguise)
    assert [plain(token.text) for token in disguised] == [token.text for token in extended(text)]


@pytest.mark.parametrize("unit", ["](", "*a", "<a", "_", "`", "&a", "[1,", "\u0301", "\xad"])
def test_a_long_run_of_marks_takes_linear_time(extended, unit):
    extended(unit)
    start = time.process_time()
    assert extended(unit * 3000).text == unit * 3000
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    ("lang", "marked"), [("de", "Am|3.|Mai|1987|.|Dann|3.5.1987|."), ("hu", "1987.|május")]
)
def test_a_year_is_an_ordinal_only_where_the_language_has_it_so(split, lang, marked):
    text = marked.replace("|.", ".").replace("|", " ")
    assert split(extend_tokenizer(spacy.blank(lang)), text) == marked
