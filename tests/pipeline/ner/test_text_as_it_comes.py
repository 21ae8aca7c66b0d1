"""Layout and markup from end to end: the English model, and what training makes of them."""

import pytest
from spacy.training import Example

from spacy_perceptron_ner import EntityFinder, load
from spacy_perceptron_ner.workflows.explain import explain

WRAPPED = """> She has worked for many years as a senior analyst at Deutsche
> Bank, and in the end she moved with her whole family to Luxem-
> bourg."""
CASES = {
    "Wei Zhang\tHuawei": ["Wei Zhang", "Huawei"],
    "Regards,\nJohn Smith\nMary Jones\nPeter Brown": ["John Smith", "Mary Jones", "Peter Brown"],
    "Martin Keller\nKeller Plumbing LLC": ["Martin Keller", "Keller Plumbing LLC"],
    WRAPPED: ["Deutsche\n> Bank", "Luxem-\n> bourg"],
    "1,John Smith,Oracle": ["John Smith", "Oracle"],
    "|Lena Fischer|Bosch|Stuttgart|": ["Lena Fischer", "Bosch", "Stuttgart"],
    "She joined Siemens,[7] then left.": ["Siemens"],
    "<b>Helen Marsh</b>'s son left the <i>United States</i>.": ["Helen Marsh", "United States"],
    "Procter &amp; Gamble rose.": ["Procter &amp; Gamble"],
    "[Carlos Mendes](mailto:c@x.example)": ["Carlos Mendes"],
    '{"user":"Peter Novak","city":"Prague"}': ["Peter Novak", "Prague"],
    "He left Bogota\u0301 to go to\u200bBer\xadlin.": ["Bogota\u0301", "Ber\xadlin"],
}
NAMES = ("PERSON", "ORG", "GPE")


@pytest.fixture(scope="module")
def english():
    return load()


@pytest.mark.parametrize(("text", "names"), CASES.items())
def test_names_are_found_alone_by_every_way_in(english, text, names):
    doc = english(text)
    assert [entity.text for entity in doc.ents if entity.label_ in NAMES] == names
    offsets = [(entity.start_char, entity.end_char) for entity in doc.ents]
    assert [(entity.start, entity.end) for entity in EntityFinder(english)(text)] == offsets
    assert [(it.span.start_char, it.span.end_char) for it in explain(english, text)] == offsets


def addresses(between):
    streets, towns = ["Elm Road", "Mill Lane", "Oak Way"], ["Tarn", "Velm", "Port Ilo"]
    return [f"[Oda|PER]\n[{street}{between}{town}|ADDRESS]" for street in streets for town in towns]


@pytest.mark.parametrize("learner", ["perceptron", "crf", "hmm"])
@pytest.mark.parametrize(
    ("between", "role"), [("\t", "tab"), ("\n\n", "paragraph"), ("\n", "line")]
)
def test_entities_that_cross_a_break_are_learned_and_saved(
    blank, teach, found, learner, between, role
):
    nlp = blank().from_bytes(teach(blank(learner=learner), addresses(between)).to_bytes())
    assert nlp.get_pipe("ner").current_model.features.literal == [role]
    address = f"Mill Lane{between}Velm"
    assert found(nlp(f"Oda\n{address}")) == [("Oda", "PER"), (address, "ADDRESS")]


def test_no_entity_starts_or_ends_on_a_break_that_it_may_cross(blank, teach):
    nlp = teach(blank(), addresses("\t"))
    ner = nlp.get_pipe("ner")
    ner.current_model = ner.current_model.with_bias(50, ner.labels)
    entities = nlp("Elm\tto\tthe\t.\tRoad\tOda\t7").ents
    assert entities
    assert all(entity.text == entity.text.strip() for entity in entities)


def test_entities_that_are_markup_are_learned(blank, teach, found):
    nlp = blank()
    texts = [
        f"as {name} shows [{number}] here" for number, name in enumerate(["Oda", "Ilo", "Eva"])
    ]
    teach(
        nlp, [Example.from_dict(nlp.make_doc(t), {"entities": [(13, 16, "CITE")]}) for t in texts]
    )
    assert found(nlp("as Ann shows [7] here")) == [("[7]", "CITE")]


def test_one_slip_in_the_gold_opens_no_break(blank, teach):
    lessons = [f"[Oda|PER]\t{number}" for number in range(150)]
    nlp = teach(blank(), [*lessons, "[Oda\tVenn|PER]"], epochs=1)
    assert nlp.get_pipe("ner").current_model.features.literal == []
