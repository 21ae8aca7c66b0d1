"""A text as the model reads it: ¶ is a gap, ⸴ a pause, and ° a mark that no entity may hold."""

import time
from itertools import pairwise

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_perceptron_ner import extend_tokenizer
from spacy_perceptron_ner.features.layout import REACH, lay_out
from spacy_perceptron_ner.features.roles import BREAKS, MARKUP, bits_of
from spacy_perceptron_ner.features.spelling import FORM, attributes_of
from spacy_perceptron_ner.features.words import GAP_TYPE, PAUSE_TYPES, WordTable
from spacy_perceptron_ner.model import bundled
from spacy_perceptron_ner.model.docs import tokens_of


@pytest.fixture(scope="module")
def nlp():
    return extend_tokenizer(spacy.blank("en"))


@pytest.fixture(scope="module")
def words():
    return WordTable(bundled.lexicon("en"))


def shown(doc, layout):
    texts = []
    for place in range(REACH, len(layout.types) - REACH):
        span = np.int32([[place, place + 1, 0]])
        if layout.types[place] == GAP_TYPE:
            texts += ["¶"] * int(layout.types[place - 1] != GAP_TYPE)
        elif layout.types[place] < PAUSE_TYPES.stop:
            texts.append("⸴")
        elif layout.origin[place] < 0:
            texts.append("°")
        else:
            layout.to_tokens(span)
            texts.append("".join(doc[span[0, 0] : span[0, 1]].text.split()))
    return " ".join(texts)


LINES = {
    "Oda Venn\tTarn": "Oda Venn ⸴ Tarn",
    "Regards,\r\nOda Venn\r\nTarn Ltd": "Regards ° Oda Venn ⸴ Tarn Ltd",
    "Bank of Tarn\nUniversity of Elm": "Bank of Tarn ⸴ University of Elm",
    "with best regards\nOda Venn\nTarn Ltd": "with best regards ⸴ Oda Venn ⸴ Tarn Ltd",
    "Oda Venn, Ilo Marsh, Eva  Lind, Ann\nLee.": "Oda Venn , Ilo Marsh , Eva Lind , Ann Lee .",
    "name: Oda Venn\ntown: Tarn": "name : Oda Venn ⸴ town : Tarn",
    "Department of the Interior\nBank of the West": "Department of the Interior ⸴ Bank of the West",
    "Senior Software Engineer at Tarnwick Corporations\nVelmouth, Elm\nOda": (
        "Senior Software Engineer at Tarnwick Corporations ⸴ Velmouth , Elm ⸴ Oda"
    ),
    "== Tarn ==\nOda": "Tarn ⸴ Oda",
    "Oda • Venn": "Oda ⸴ Venn",
    "oda venn\nilo marsh": "oda venn ⸴ ilo marsh",
    "Oda\n\nVenn\u2028Tarn\fElm": "Oda ⸴ Venn ⸴ Tarn ⸴ Elm",
    "News\nOda Venn has left the town of Tarn for good.": (
        "News ¶ Oda Venn has left the town of Tarn for good ."
    ),
    "Sent by: Oda Venn\nSent to: Ilo Marsh": "Sent by : Oda Venn ⸴ Sent to : Ilo Marsh",
    "- Oda\n* Venn\n•Tarn\n2. Elm\n(b) Ilo": "Oda ⸴ Venn ⸴ Tarn ⸴ Elm ⸴ Ilo",
    "## Tarn\nOda left.\n-----\nElm": "Tarn ⸴ Oda left . ¶ Elm",
    "Oda&nbsp;Venn&nbsp;&nbsp;&nbsp;Port&#160;Elm": "Oda Venn ⸴ Port Elm",
    "Oda  Venn went to Port  Elm.": "Oda Venn went to Port Elm .",
    "Pipe  10    $5": "Pipe ⸴ 10 ⸴ $ 5",
    "| Oda | Tarn |\n|---|:-:|\n|Ilo|Elm|": "Oda ⸴ Tarn ⸴ Ilo ⸴ Elm",
    "She met Oda  Venn there.  He left": "She met Oda Venn there . He left",
    "She works at Tarn\nBank in the town.": "She works at Tarn Bank in the town .",
    "> > She works at Tarn\n> > Bank in the town.\n> >\n> Elm": (
        "She works at Tarn Bank in the town . ¶ Elm"
    ),
    "- She now works at the Tarn\n  Bank in the town\n- Elm": (
        "She now works at the Tarn Bank in the town ¶ Elm"
    ),
    "in Luxem-\nbourg, a London-\nbased firm": "in Luxem-bourg , a London - based firm",
    "in Zorbli\xad\n> cken": "in Zorbli\xad>cken",
    "to\u200bLisbon or Ber\u200blin": "to Lisbon or Ber\u200blin",
}
MARKED_UP = {
    '<p class="a b">Oda <a href="/x?y=1" id=z>Venn</a> left<br />Tarn</p>': "Oda Venn left ⸴ Tarn",
    "<td>Oda</td><td>Venn</td>": "Oda ⸴ Venn",
    '<a href="a">Oda</a> <a href="b">Venn</a>': "Oda ⸴ Venn",
    "Oda<!-- Ilo --> left<sup>3</sup> <script>var Tarn;</script>Elm": "Oda left Elm",
    "Oda Venn<oda@tarn.example>, <Ilo Marsh>": "Oda Venn ⸴ oda@tarn.example ⸴ , < Ilo Marsh >",
    '[Oda](http://a.example/b_(c) "Tarn") and [Ilo][1] left': "Oda and Ilo left",
    "[[Tarn (town)|Tarn]], [[Elm]]{{cite|Oda}} or [http://a.example Ilo]": "Tarn , Elm or Ilo",
    "see ![Oda](a.png) here": "see Oda here",
    "[b]Oda[/b] and [url=http://a.example]Ilo[/url]": "Oda and Ilo",
    "Oda,[7][^a] Ilo[citation needed] and Tarn¹ [1, 2] left": "Oda , Ilo and Tarn left",
    "**Oda**, _Ilo_, `Elm` and '''Tarn'''": "Oda , Ilo , Elm and Tarn",
    "Tarn™ is 🎉 fun in Elm 🌧 Oda": "Tarn is fun in Elm ⸴ Oda",
    "if a<b and c>d, 5*3 * x [sic] in [2019]": "if a < b and c > d , 5 * 3 * x [ sic ] in [ 2019 ]",
}
DATA = {
    "7,2031-09-11,8": "7 ⸴ 2031-09-11 ⸴ 8",
    "1,Oda Venn;Tarn": "1 ⸴ Oda Venn ⸴ Tarn",
    '"Venn, Oda","Tarn"\n"Ilo",3': "Venn , Oda ⸴ Tarn ⸴ Ilo ⸴ 3",
    '{"a": "Oda: Venn", "b": [{"c":"Tarn"}, 3]}': "a ⸴ Oda : Venn ⸴ b ⸴ c ⸴ Tarn ⸴ 3",
    "{'a': 'Oda Venns' dog', 'b': 'Elm'}": "a ⸴ Oda Venns ' dog ⸴ b ⸴ Elm",
    r'{"a": "Oda\nIlo \"Elm\" Venn"}': r"a ⸴ Oda ⸴ Ilo \" Elm \" Venn",
    'user="Oda Venn" town=Tarn': "user ⸴ Oda Venn ⸴ town ⸴ Tarn",
    '"Oda," he said, "left."': '" Oda , " he said , " left . "',
}
CASES = LINES | MARKED_UP | DATA


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_how_a_text_is_read(nlp, words, text, expected):
    doc = nlp(text)
    assert shown(doc, lay_out(tokens_of([doc]), words)) == expected


def test_what_is_read_past_with_a_stock_tokenizer(words):
    doc = spacy.blank("en")("**Oda** [7] left <b> Luxem-\nbourg\tTarn")
    assert shown(doc, lay_out(tokens_of([doc]), words)) == "Oda left Luxem-bourg ⸴ Tarn"


def test_a_hyphenated_word_is_the_whole_word(nlp, words):
    layout = lay_out(tokens_of([nlp("Luxem-\nbourg")]), words)
    assert words.attributes[FORM, layout.types[REACH]] == attributes_of(["Luxembourg"])[FORM, 0]


def test_a_preset_keeps_its_markup_and_its_pieces(nlp, words):
    doc = nlp("<b>Oda</b> Luxem-\nbourg")
    doc.set_ents([doc.char_span(0, 3, "TAG"), doc.char_span(18, 23, "X")], default="unmodified")
    assert shown(doc, lay_out(tokens_of([doc]), words)) == "<b> Oda Luxem - bourg"


MARKS = "7 . , : ; - * ** # > < <a </a> <td> <sup> </sup> = | [ ] ( ) { } [7] 🌧 \" ' a@b.example"
SPACES = [" ", " ", " ", "  ", "\n", "-\n", "\n\n", "\t", "\u200b", "&nbsp;"]
FRAGMENTS = ["Oda", "tarn", "the", "'s", *MARKS.split(), *SPACES]
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=16).map("".join)


@given(st.lists(TEXTS, min_size=1, max_size=4), st.sets(st.sampled_from([*MARKUP, *BREAKS])))
def test_documents_are_read_alike_alone_and_together(nlp, words, texts, literal):
    docs = list(map(nlp, texts))
    together = lay_out(tokens_of(docs), words, bits_of(literal))
    assert (np.diff(together.origin[together.origin >= 0]) > 0).all()
    for doc, start, end in zip(docs, together.bounds, together.bounds[1:], strict=False):
        alone = lay_out(tokens_of([doc]), words, bits_of(literal))
        assert alone.types[REACH:].tolist() == together.types[start:end].tolist()


@given(TEXTS)
def test_a_tab_or_a_blank_line_is_never_passed(nlp, words, text):
    doc = nlp(text)
    origin = lay_out(tokens_of([doc]), words).origin.tolist()
    for left, right in pairwise(origin):
        between = doc[left:right].text if min(left, right) >= 0 else ""
        assert "\t" not in between
        assert "\n\n" not in between


@pytest.mark.parametrize("unit", ["[a ", "<a ", "{'a ", 'a="b ', "<sup> ", "a-\n", "🌧", "# "])
def test_marks_that_never_close_take_linear_time(nlp, words, unit):
    lay_out(tokens_of([nlp(unit * 2)]), words)
    tokens, start = tokens_of([nlp(unit * 30_000)]), time.process_time()
    lay_out(tokens, words)
    assert time.process_time() - start < 1
