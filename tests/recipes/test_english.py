import pytest
import spacy

from recipes.english import conventions, subjects
from recipes.english.cleaning import clean
from spacy_perceptron_ner.corpus import entities_of
from spacy_perceptron_ner.workflows.distill.refine import Refiner


@pytest.mark.parametrize(
    ("taught", "cleaned"),
    [
        ("[CARDINAL 713-555-0142]", "713-555-0142"),
        ("up [MONEY 30 per cent]", "up [PERCENT 30 per cent]"),
        ("on [CARDINAL 28/10/2004]", "on [DATE 28/10/2004]"),
        ("aged [DATE 33]", "aged [DATE 33]"),
        ("[ORG Ode Bank ( OB] )", "?Ode ?Bank ?( ?OB )"),
        ("[ORG Bank of] Ode", "?Bank ?of Ode"),
    ],
)
def test_cleaning(marked, taught, cleaned):
    attributes = ["ENT_IOB", "ENT_TYPE"]
    result, expected = clean(marked(taught)), marked(cleaned)
    assert result.to_array(attributes).tolist() == expected.to_array(attributes).tolist()


@pytest.mark.parametrize(
    ("article", "label", "names"),
    [
        ("Oda Venn (born 1970) is a skier. Venn met Ilo Venn.", "PERSON", ["Oda Venn", "Venn"]),
        ("Velm is a small village in Tarn. Velm has a mill.", "GPE", ["Velm", "Velm"]),
        ('"Go On" is a song by Oda Venn.', "WORK_OF_ART", ["Go On"]),
        ("Velm is a village church in Tarn.", None, []),
        ("Dates in this table are approximate.", None, []),
    ],
)
def test_an_article_defines_its_subject(marked, article, label, names):
    doc = spacy.blank("en", vocab=marked("x").vocab)(article)
    mentions = [(doc[start:end].text, kind) for start, end, kind in subjects.mentions(doc)]
    assert mentions == [(name, label) for name in names]


def test_the_teachers_boundaries_are_kept_and_trimmed_for_scoring(marked):
    taught, gold = marked("[ORG the Ode Isles 's] [DATE May]"), marked("the [LOC Ode Isles] 's May")
    refined = Refiner([], conventions.trim).refine(taught, gold, conventions.NAMES)
    assert entities_of(refined) == [(0, 4, "GPE"), (4, 5, "DATE")]
    assert conventions.names_in(refined) == entities_of(gold)
