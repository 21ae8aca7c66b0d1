import pickle
import subprocess
import sys
from datetime import date

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_perceptron_ner import extend_tokenizer
from spacy_perceptron_ner.errors import InputError

TEXT = "Oda paid €1.2bn for a Boeing 737 three weeks ago."
VALUES = [
    ("€1.2bn", "MONEY", {"value": "1200000000", "currency": "EUR"}),
    ("737", "CARDINAL", {"value": "737"}),
    ("three weeks ago", "DATE", {"value": "2021-01-24"}),
]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("value_normalizer", config={"reference_date": "2021-02-14"})
    return nlp


def values(doc):
    return [(span.text, span.label_, span._.value) for span in doc.spans["values"]]


def entity_value(nlp, text, words, label):
    doc = nlp.make_doc(text)
    doc.ents = [doc.char_span(text.index(words), text.index(words) + len(words), label)]
    return nlp(doc).ents[0]._.value


def test_spans_and_values(nlp):
    assert values(nlp(TEXT)) == VALUES
    assert values(nlp("")) == []


def test_tokenization_changes_no_value(nlp):
    characters = Doc(nlp.vocab, words=list(TEXT), spaces=[False] * len(TEXT))
    assert values(nlp(characters)) == VALUES
    chunks = nlp(Doc(nlp.vocab, words=TEXT.split()))
    assert values(chunks) == [*VALUES[:2], ("three weeks ago.", *VALUES[2][1:])]


def test_expressions_that_share_a_token_make_one_span(nlp):
    parts = [{"value": "5", "unit": "km"}, {"value": "10", "unit": "km"}]
    doc = nlp(Doc(nlp.vocab, words=["5–10", "km"]))
    assert values(doc) == [("5–10 km", "QUANTITY", {"value": None, "parts": parts})]


def test_with_the_extended_tokenizer():
    nlp = extend_tokenizer(spacy.blank("en"))
    nlp.add_pipe("value_normalizer", config={"reference_date": "2021-02-14"})
    assert values(nlp(TEXT)) == VALUES
    assert [value["value"] for *_, value in values(nlp("5–10km"))] == ["5", "10"]


@pytest.mark.parametrize(
    ("text", "words", "label", "value"),
    [
        ("It took about three weeks.", "about three weeks", "DATE", {"value": "P3W"}),
        ("It rose by $6.", "6", "MONEY", {"value": "6", "currency": "USD"}),
        ("It was two weeks ago.", "two", "CARDINAL", None),
        ("Come Monday or Tuesday.", "Monday or Tuesday", "DATE", None),
        ("A Boeing 737 landed.", "Boeing 737", "PRODUCT", None),
        ("She read 1984 again.", "1984", "WORK_OF_ART", None),
    ],
)
def test_entities(nlp, text, words, label, value):
    assert entity_value(nlp, text, words, label) == value


@pytest.mark.parametrize("reference", ["1999-12-31", "1999-12-31T08:00:00Z", date(1999, 12, 31)])
def test_a_docs_own_reference_date_wins(nlp, reference):
    doc = nlp.make_doc("tomorrow")
    doc._.reference_date = reference
    assert values(nlp(doc)) == [("tomorrow", "DATE", {"value": "2000-01-01"})]


def test_by_default_nothing_is_assumed():
    nlp = spacy.blank("en")
    nlp.add_pipe("value_normalizer")
    assert [value for *_, value in values(nlp("yesterday or 03/04/2021"))] == [
        {"value": None},
        {"value": None, "ambiguous": [{"value": "2021-03-04"}, {"value": "2021-04-03"}]},
    ]


@pytest.mark.parametrize("reference", ["14/02/2021", "2021-02-30", ""])
def test_a_bad_reference_date_is_refused(nlp, reference):
    with pytest.raises(InputError, match=r"^reference_date: .* is not an ISO date"):
        nlp.create_pipe("value_normalizer", config={"reference_date": reference})
    doc = nlp.make_doc("today")
    doc._.reference_date = reference
    with pytest.raises(InputError, match=r"^doc\._\.reference_date"):
        nlp(doc)


def test_values_survive_docbin_and_joining(nlp):
    saved = DocBin(docs=[nlp(TEXT)], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(saved).get_docs(nlp.vocab)
    assert values(doc) == VALUES
    assert values(Doc.from_docs([doc, doc])) == VALUES * 2


def test_several_processes(nlp):
    assert [values(doc) for doc in nlp.pipe([TEXT] * 4, n_process=2, batch_size=1)] == [VALUES] * 4


def test_the_pipeline_keeps_its_settings(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert values(spacy.load(tmp_path)(TEXT)) == VALUES
    unpickled = pickle.loads(pickle.dumps(nlp.get_pipe("value_normalizer")))
    Span.remove_extension("value")  # As in a new process.
    assert values(unpickled(nlp.make_doc(TEXT))) == VALUES


def test_a_pipeline_without_the_component_is_untouched():
    script = """
import sys, spacy
assert spacy.blank("en").has_factory("value_normalizer")
assert "spacy_perceptron_ner.values" not in sys.modules
assert not spacy.tokens.Span.has_extension("value")
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.fixture
def register_value():
    yield lambda **definition: Span.set_extension("value", force=True, **definition)
    Span.remove_extension("value")


@pytest.mark.parametrize("theirs", [{"getter": len}, {"method": len}, {"default": 0}])
def test_another_librarys_extension_is_refused_and_kept(nlp, register_value, theirs):
    register_value(**theirs)
    registered = Span.get_extension("value")
    with pytest.raises(InputError, match=r"other code has registered Span\._\.value"):
        nlp.create_pipe("value_normalizer")
    with pytest.raises(InputError, match=r"other code has registered Span\._\.value"):
        nlp(TEXT)
    assert Span.get_extension("value") == registered


def test_a_plain_extension_shows_our_values(nlp, register_value):
    register_value(default=None)
    assert values(nlp(TEXT)) == VALUES
