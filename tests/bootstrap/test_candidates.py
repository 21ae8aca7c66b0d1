import re

import numpy as np
import pytest

from spacy_perceptron_ner.bootstrap.candidates import NameFinder, Phrases, TermFinder
from spacy_perceptron_ner.bootstrap.examples import describe_candidates
from spacy_perceptron_ner.bootstrap.rules import Rule
from spacy_perceptron_ner.bootstrap.text import Casing, Text, fold_phrase
from spacy_perceptron_ner.features.lexicon import Lexicon

ELSEWHERE = "ask a new bank that gave arts talks , talks and new talks in New York"


@pytest.mark.parametrize(
    "marked",
    [
        "Talks in [Lima] ended on Monday, I think.",
        "[Lima] is big. The [Bank of Chile] is too.",
        "She met [Ada Oda] of [Kenya] and Prime Minister [Bo Kim].",
        "He read [Stephen King] to King [Harald].",
        "Ask [Jean-Luc van der Berg] - [Acme & Sons] did.",
        "TALKS IN [NEW YORK]",
        "[U.S.] firms like [eBay].",
        "A list:\n[Lima]\n[Oslo]",
        "At the [Centre for Bird Studies] today",
        "At the [Bank for the Arts and Talks] with [A. Oda]",
        "Ask Mr. [Talks] about the Talks at Ada@example.com",
        "A [New Bank] for [Lima], the [Bank of Chile] and [New York]",
        "A [7Up] and [al-Tarn Oil] fell, unlike 9Lives and al-tarn",
        "in " + "Very " * 13 + "long titles",
    ],
)
def test_names(nlp, marked):
    doc = nlp(re.sub(r"[][]", "", marked))
    casing = Casing([Text(doc), Text(nlp(ELSEWHERE))])
    seeds = Phrases(
        fold_phrase(name.split()) for name in ("Centre for Bird Studies", "7Up", "al-Tarn")
    )
    find = NameFinder(seeds, nlp.Defaults.stop_words, casing)
    found = [doc[start:end].text for start, end in find(Text(doc))]
    assert found == re.findall(r"\[(.*?)]", marked)


def test_terms(nlp):
    doc = nlp("I took 2 drops of cod liver oil and 5-HTP.")
    find = TermFinder(Phrases(["cod liver", "cod liver oil", "5-htp"]), nlp.Defaults.stop_words)
    found = [doc[start:end].text for start, end in find(Text(doc))]
    assert found == ["took", "drops", "cod liver oil", "5-HTP"]


@pytest.mark.parametrize("name", ["Guinea-Bissau", "Lord’s", "AT&T Inc.", "St. Kitts", "I.B.M."])
def test_a_phrase_folds_alike_however_it_is_split(nlp, name):
    assert fold_phrase(token.text for token in nlp(name)) == fold_phrase(name.upper().split())


def test_features(nlp):
    text = Text(nlp("In 1999 Dr. Ada Oda, a noted painter of birds, met Oda and B2."))
    lexicon = Lexicon.build(["Ada"], ["kind"], np.array([[7]]), [])
    bounds = [(3, 5), (13, 14), (15, 16)]
    matrix, features = describe_candidates([(text, bounds)], nlp.Defaults.stop_words, lexicon)
    full, short, code = ({" ".join(features[i]) for i in matrix.row(row)} for row in range(3))
    assert full == {
        *("is ada oda", "contains ada", "contains oda", "contains dr", "head oda", "ends oda"),
        *("starts-like 1:7", "apposition painter", "between dr ,"),
        *("after dr", "after 0 dr", "before ,", "before , a"),
    }
    assert {"short-for ada", "beside b2", "before and <name>"} <= short
    assert {"capitals all", "marks 0", "beside oda", "before . ¶"} <= code


def test_heads_acronyms_and_articles(nlp):
    text = Text(nlp("He left the Central Bank of Chile, or CBC."))
    lexicon = Lexicon.build(["Bank", "Chile"], ["kind"], np.array([[7], [8]]), [])
    matrix, features = describe_candidates([(text, [(3, 7), (9, 10)])], (), lexicon)
    full, acronym = ({features[i] for i in matrix.row(row)} for row in range(2))
    assert {("head-like", "1:7"), ("after", "left"), ("after", "he left")} <= full
    assert Rule("ORG", "after", "left the").feature in full
    assert ("contains", "bank") in acronym
