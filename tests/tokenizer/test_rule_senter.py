import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

#: A bar marks the start of each sentence but the first.
CASES = [
    "Take approx. 40 steps.",
    "See No. 5 and Fig. 3.",
    "He said No. |Then he left.",
    "So did I. |Nobody left.",
    "Oda K. Venn met Lt. Tarn, e.g. The Elder.",
    "He left the U.S. |Then the U.S. Army came.",
    "Pears, figs, etc. are sold. |we ate them.",
    'She left. |"Why?" he asked. |"No idea." |(It rained.) |Fine!!! |Go.',
    "Well... maybe... |No.",
    "1. Open the lid. |2. Look.",
    "Tarn\n\n|A town that\nwraps.\n|It is old.",
    "Great food :) |See http://tarn.org/menu |Bye",
    "Lovely view |The rooms are small",
    "Shares of Yum! Brands rose.",
    "It was sold to Zest! Media in May. |We went to Tarn! |Oda came too.",
    "the Dept. of Agr. & Fish. after the war",
    "a Formula One racing car",
]


def marked(doc):
    return "|".join(sentence.text_with_ws for sentence in doc.sents)


@pytest.mark.parametrize("case", CASES)
def test_sentences_with_either_tokenizer(extended, stock, case):
    text = case.replace("|", "")
    assert marked(extended(text)) == case
    assert marked(extended.get_pipe("rule_senter")(stock(text))) == case


def test_words_without_their_spacing(extended):
    doc = Doc(extended.vocab, words=['"', "Go", ".", '"', "Oda", "went", ".", '"', "Good", '"'])
    assert [sentence.start for sentence in extended(doc).sents] == [0, 4, 7]


def test_preset_decisions_stand(extended):
    doc = extended.make_doc("Yahoo! Mail is down we hear. Oh.")
    doc[2].is_sent_start, doc[5].is_sent_start = False, True
    assert marked(extended(doc)) == "Yahoo! Mail is down |we hear. |Oh."


@pytest.mark.parametrize(("text", "count"), [("", 0), ("Hi", 1), ("\n\nHi.\n\n", 1), ("?!", 1)])
def test_short_texts(extended, text, count):
    assert len(list(extended(text).sents)) == count


@pytest.mark.parametrize(
    ("lang", "case"),
    [("de", "Am 3. Mai kam Dr. Venn usw. |Das war gut."), ("zh", "你好。|再见！")],
)
def test_other_languages(lang, case):
    nlp = spacy.blank(lang)
    nlp.add_pipe("rule_senter")
    assert marked(nlp(case.replace("|", ""))) == case


def test_scoring(extended):
    example = Example.from_dict(extended.make_doc("Go. Now."), {"sent_starts": [1, -1, 1, -1]})
    assert extended.evaluate([example])["sents_f"] == 1
