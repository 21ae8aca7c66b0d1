"""Expected tokens are written into the text: a space or a bar is a boundary."""

import pytest
import spacy

from spacy_perceptron_ner import extend_tokenizer

WHOLE = """123,456.78 1.234,56 1'234'567 1e-3 3/4 1-1/2 21st v1.2.3 2.0.1-rc1 10:30 10:30:15
    2021-02-14 2021-02-14T10:30:00Z 9/11/2031 9-11-2031 14.02.2021 01-Feb-02 '90s ’90s 1990s 1960's
    555-123-4567 1-800-555-0142 (555)123-4567 555-0142 +44-20-7946-0958 77030-2707 978-3-16-148410-0
    401(k) 501(c)(3) 3M 5G x4g B2B 1080p COVID-19 F-16 C# C++ AT&T U.N. J.M. M.Sc. a.k.a. Prof. Dr.
    Dept. Blvd. Sgt. etc. approx. Fig. id Wed www.tarn.org/2021-02-14/a--b oda-3m@tarn.org :-)))"""

SPLIT = [
    "pages 31|–|47",
    "pages 31|-|47",
    "2021-02-14|–|2021-03-01",
    "from 500|-|2500 and 962|-|1806",
    "$|10|-|$|20 in the 1980s|-|1990s",
    "see (|7|) and (|8|) below",
    "the x4g part weighs 4|g",
    "$|3|M|, $|5.5|bn|, $|4|b|, USD|38,000 and 60|Hz|.",
    "at 7:30|pm or 10|am",
    "10|km/h at 20|°|C|.",
    "a 3|-|year|-|old",
    "Coca|-|Cola|'s Super|-|G.",
    "the U.S.|-|led team of Tarn Inc.|, in '80s|-|style hats",
    "Oda|(|TARN|)|: great|!!!",
    "It cost 4|g|.",
    "Take approx. 40 steps|.",
    "See No. 5 and Fig. 3|.",
    "He said No|. Then he left|.",
    "He said no|. then he left",
    "So did I|. Nobody left|.",
    "So did I|. Oda left|.",
    "Oda K. Venn left|.",
    "by I. Venn and J. A. Tarn",
    "Try plan B|. Oda did|.",
    'It was K|. "|The end|.|"',
    "On Sat. Oct. 5 we saw the Sun|. Oda wept|.",
    "I met Oda Ng|. Venn came|.",
    "Tarn Mfg. and Elm Bldrs. Venn",
    "It weighs 5 lbs. now|, not 6 lbs|. We checked|.",
    "I met Ed|. Oda et al. crossed the Alps|. Venn did not|.",
    "He left the U.S. Then he came back|.",
]


@pytest.mark.parametrize("word", WHOLE.split())
def test_one_token(extended, split, word):
    assert split(extended, word) == word
    assert split(extended, f"see {word} here") == f"see|{word}|here"


@pytest.mark.parametrize("word", ["2021-02-14", "555-123-4567", "'90s", "3M", "401(k)", "H2O"])
def test_punctuation_around_a_token_is_split_off(extended, split, word):
    assert split(extended, f'("{word}"), {word}.') == f'(|"|{word}|"|)|,|{word}|.'


@pytest.mark.parametrize("marked", SPLIT)
def test_boundaries(extended, split, marked):
    assert split(extended, marked.replace("|", "")) == marked.replace(" ", "|")


def test_a_period_is_judged_across_a_line_break_but_not_a_blank_line(extended, split):
    assert split(extended, "See No.\n5") == "See|No.|\n|5"
    assert split(extended, "See No.\n\n5") == "See|No|.|\n\n|5"


@pytest.mark.parametrize(
    ("option", "text", "expected"),
    [
        ({"join_dates": False}, "2031-09-11 9/11/31", "2031|-|09|-|11|9|/|11|/|31"),
        ({"join_ranges": True}, "31-47, 1.5–2.5", "31-47|,|1.5–2.5"),
        ({"join_compounds": True}, "3-year-old, 21st-century", "3-year-old|,|21st-century"),
    ],
)
def test_conventions(split, option, text, expected):
    assert split(extend_tokenizer(spacy.blank("en"), **option), text) == expected


def test_another_language_keeps_its_rules_and_gains_the_numbers(split):
    text = "Am 3. Mai kam z.B. der U.S.-Präsident mit Plan B. Die 3M-Aktie fiel, no. 5!!!"
    nlp = spacy.blank("de")
    before = split(nlp, text)
    extend_tokenizer(nlp, abbreviations=["Stk."])
    assert split(nlp, text) == before
    assert split(nlp, "5 Stk. am 2021-02-14") == "5|Stk.|am|2021-02-14"


def test_a_word_segmenter_is_left_alone(split):
    nlp = spacy.blank("zh")
    segmenter = nlp.tokenizer
    with pytest.warns(UserWarning, match="ChineseTokenizer"):
        assert extend_tokenizer(nlp).tokenizer is segmenter
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy_perceptron_ner.Tokenizer.v1"}}}
    assert type(spacy.blank("zh", config=config).tokenizer) is type(segmenter)


@pytest.mark.parametrize("unit", ["1", ".", "a", "1.", "a.", "1-", "1,", "a1", "(", "!)", "-", " "])
def test_long_runs_lose_nothing(extended, unit):
    """In quadratic time, these would take minutes."""
    text = unit * 10_000
    assert extended(text).text == text


def test_a_long_chunk_is_split_as_spacy_splits_it(extended, stock, split):
    text = f'("https://tarn.org/{"a-b/" * 200}x"), ({"ab,cd-" * 100}e).'
    assert split(extended, text) == split(stock, text)
