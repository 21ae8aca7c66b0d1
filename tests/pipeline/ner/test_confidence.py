import numpy as np
import pytest
from spacy.tokens import Doc, DocBin, Span

TEXT = "Ingrid Solheim flew from Dublin to Bergen on Tuesday."


def confidences(doc):
    return [entity._.confidence for entity in doc.ents]


def test_confidence_changes_no_entity(trained, texts, found):
    docs = list(trained(confidence=True).pipe(texts))
    assert list(map(found, docs)) == list(map(found, trained().pipe(texts)))
    assert all(0 < confidence <= 1 for doc in docs for confidence in confidences(doc))


def test_reading_it_while_off_names_the_setting(trained):
    with pytest.raises(ValueError, match="confidence = true"):
        confidences(trained()(TEXT))


def test_presets_relabelled_and_other_spans_have_none(trained):
    nlp = trained(confidence=True)
    doc = nlp.make_doc(TEXT)
    doc.ents = [Span(doc, 4, 5, "LOC")]
    assert [value is None for value in confidences(nlp(doc))] == [False, True, False]
    assert Span(doc, 0, 2, "ORG")._.confidence is None
    assert Span(doc, 0, 1, "PER")._.confidence is None
    assert nlp("nothing here")[:1]._.confidence is None


def test_spans_in_a_group_have_it(trained):
    doc, usual = trained(confidence=True, spans_key="fast")(TEXT), trained(confidence=True)(TEXT)
    assert [span._.confidence for span in doc.spans["fast"]] == confidences(usual)


@pytest.mark.filterwarnings("ignore:.W101")
def test_it_travels_with_the_doc(trained):
    nlp = trained(confidence=True)
    doc = nlp(TEXT)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (stored,) = DocBin(store_user_data=True).from_bytes(data).get_docs(nlp.vocab)
    expected = confidences(doc)
    assert confidences(stored) == confidences(doc.copy()) == expected
    assert confidences(doc[3:].as_doc(copy_user_data=True)) == expected[1:]
    assert confidences(Doc.from_docs([doc, stored])) == expected * 2
    assert confidences(nlp.add_pipe("merge_entities")(doc)) == expected


def test_a_minimum_keeps_exactly_the_surer_entities(trained, texts):
    entities = [entity for doc in trained(confidence=True).pipe(texts) for entity in doc.ents]
    kept = [entity.text for doc in trained(min_confidence=0.8).pipe(texts) for entity in doc.ents]
    assert kept == [entity.text for entity in entities if entity._.confidence >= 0.8]
    assert 0 < len(kept) < len(entities)


@pytest.mark.parametrize("batch_size", [1, 100])
@pytest.mark.parametrize("settings", [{}, {"margin": 0.0}, {"encoding": "io", "averaged": False}])
def test_mean_confidence_is_near_precision_however_it_was_trained(
    blank, starter, settings, batch_size
):
    nlp = blank(confidence=True, **settings)
    examples = starter(nlp, "train")
    for _ in range(4):
        for start in range(0, len(examples), batch_size):
            nlp.get_pipe("ner").update(examples[start : start + batch_size])
    errors = []
    for example in starter(nlp, "dev") + starter(nlp, "test"):
        right = {(entity.start, entity.end, entity.label) for entity in example.reference.ents}
        errors += [
            entity._.confidence - ((entity.start, entity.end, entity.label) in right)
            for entity in nlp(example.predicted).ents
        ]
    assert abs(np.mean(errors)) < 0.15


def test_scoring_does_not_calibrate(trained, starter):
    nlp = trained(confidence=True)
    before = nlp.get_pipe("ner").to_bytes()
    nlp.evaluate(starter(nlp, "dev"))
    assert nlp.get_pipe("ner").to_bytes() == before
