"""Nested entities through the component: learning, predicting, saving and going on."""

import pickle

import pytest
import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_perceptron_ner import EntityFinder
from spacy_perceptron_ner.features.tokens import ENTITY_IOB
from spacy_perceptron_ner.model.model import Model
from spacy_perceptron_ner.model.pruning import prune
from spacy_perceptron_ner.training.gold import gold_of
from spacy_perceptron_ner.training.trainer import Trainer
from spacy_perceptron_ner.workflows.pipelines import change_settings, recogniser_of

TEXT = "She left the Bank of Lima Fund for Quito and Real Oslo, as Porto won."


def found(doc):
    return [(span.text, span.label_) for span in doc.spans["sc"]]


def blank(**settings):
    nlp = spacy.blank("xx")
    nlp.add_pipe("perceptron_ner", config={"spans_key": "sc", "lexicon": False, **settings})
    return nlp


def taught(docs, epochs=8, nlp=None):
    if nlp is None:
        nlp = blank()
        nlp.initialize(lambda: [Example(doc, doc) for doc in docs])
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in docs]
    for _ in range(epochs):
        for start in range(0, len(examples), 8):
            nlp.update(examples[start : start + 8])
    return nlp


EXPECTED = [
    ("Bank of Lima Fund", "ORG"),
    ("Bank of Lima", "ORG"),
    ("Lima", "LOC"),
    ("Quito", "LOC"),
    ("Real Oslo", "TEAM"),
    ("Oslo", "LOC"),
    ("Porto", "TEAM"),
    ("Porto", "LOC"),
]


@pytest.fixture(scope="module")
def nlp(nested_docs):
    return taught(nested_docs)


def test_three_layers_one_label_within_itself_and_two_on_one_word(nlp):
    doc = nlp(TEXT)
    assert found(doc) == EXPECTED
    assert not doc.ents


def test_batches_and_the_finder_give_the_same_with_a_confidence_for_each(nlp):
    nlp = pickle.loads(pickle.dumps(nlp))
    change_settings(nlp, recogniser_of(nlp), confidence=True)
    texts = [TEXT, "", "It rained.", TEXT[9:], "Real  Oslo"]
    singly = [
        [(it.start_char, it.end_char, it.label_, it._.confidence) for it in doc.spans["sc"]]
        for doc in map(nlp, texts)
    ]
    assert [0.5 < confidence <= 1 for *_, confidence in singly[0]] == [True] * len(EXPECTED)
    for batched, single in zip(EntityFinder(nlp).pipe(texts), singly, strict=True):
        assert [each[:3] for each in batched] == [each[:3] for each in single]
        assert [each[3] for each in batched] == pytest.approx([each[3] for each in single])
    assert list(map(found, nlp.pipe(texts))) == [found(nlp(text)) for text in texts]


def test_min_confidence_only_filters(nlp):
    nlp = pickle.loads(pickle.dumps(nlp))
    change_settings(nlp, recogniser_of(nlp), confidence=True)
    every = EntityFinder(nlp)(TEXT)
    for bar in (entity.confidence for entity in every):
        change_settings(nlp, recogniser_of(nlp), min_confidence=bar)
        assert EntityFinder(nlp)(TEXT) == [each for each in every if each.confidence >= bar]


def test_without_its_key_a_saved_model_puts_the_outermost_in_ents(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert found(spacy.load(tmp_path)(TEXT)) == EXPECTED
    doc = spacy.load(tmp_path, config={"components.perceptron_ner.spans_key": None})(TEXT)
    assert [ent.text for ent in doc.ents] == ["Bank of Lima Fund", "Quito", "Real Oslo", "Porto"]
    assert not doc.spans


def test_pruning_and_dropping_a_label_keep_the_nesting(nlp):
    nlp = pickle.loads(pickle.dumps(nlp))
    ner = recogniser_of(nlp)
    model = ner.current_model
    ner.current_model = prune(model, 0.012)
    assert ner.current_model.weights.index.size < model.weights.index.size
    assert found(nlp(TEXT)) == EXPECTED
    ner.current_model = model.with_only(["ORG", "LOC"])
    assert found(nlp(TEXT))[:3] == EXPECTED[:3]


@pytest.mark.parametrize("nesting", [{"depth": 99, "shortest": {}}, {"depth": 2, "shortest": 3}])
def test_a_damaged_nesting_is_refused(nlp, nesting):
    fields = recogniser_of(nlp).current_model.to_fields()
    with pytest.raises((ValueError, TypeError)):
        Model.from_fields(fields | {"nesting": nesting})


def test_a_flat_model_stays_flat_until_it_meets_a_nested_span(nested_docs):
    flat = [doc.copy() for doc in nested_docs]
    for doc in flat:
        doc.spans["sc"] = doc.ents
    nlp = taught(flat)
    model = recogniser_of(nlp).current_model
    assert model.nesting.depth == 1
    assert not any("within" in name for name in model.features.names)
    assert found(taught(nested_docs, nlp=pickle.loads(pickle.dumps(nlp)))(TEXT)) == EXPECTED


def test_going_on_with_other_labels_keeps_the_inner_ones(nlp, nested_docs):
    partial = [doc.copy() for doc in nested_docs]
    for doc in partial:
        doc.spans["sc"] = [span for span in doc.spans["sc"] if span.label_ != "LOC"]
        doc.user_data["annotated_labels"] = ["ORG", "TEAM"]
    assert found(taught(partial, nlp=pickle.loads(pickle.dumps(nlp)))(TEXT)) == EXPECTED


def test_one_long_document_is_learned_in_few_batches(nested_docs, monkeypatch):
    whole, sizes, learn_batch = Doc.from_docs(nested_docs * 10), [], Trainer._learn_batch

    def counted(self, golds, is_new):
        sizes.append(len(golds))
        return learn_batch(self, golds, is_new)

    monkeypatch.setattr(Trainer, "_learn_batch", counted)
    assert found(taught([whole], 4)(TEXT)) == EXPECTED
    assert len(sizes) < 20


def test_unknown_tokens_teach_nothing(nested_docs):
    doc = nested_docs[0].copy()
    doc.set_ents([], missing=[doc[:2]], default="unmodified")
    assert gold_of(Example(doc, doc), "sc").rows[:4, ENTITY_IOB].tolist() == [0, 0, 2, 3]
    doc.set_ents([], default="missing")
    assert gold_of(Example(doc, doc), "sc").rows[:4, ENTITY_IOB].tolist() == [2, 2, 2, 3]


def test_gold_with_other_tokens_is_aligned(nested_docs):
    merged = [doc.copy() for doc in nested_docs]
    for doc in merged:
        offsets = [(span.start_char, span.end_char, span.label_) for span in doc.spans["sc"]]
        with doc.retokenize() as retokenizer:
            retokenizer.merge(doc[:2])
        doc.spans["sc"] = [doc.char_span(*each) for each in offsets]
    assert found(taught(merged)(TEXT)) == EXPECTED


def test_the_score_counts_inner_spans(nlp, nested_docs):
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in nested_docs]
    scores = nlp.evaluate(examples)
    assert scores["spans_sc_f"] == scores["ents_f"] == 1


def test_crossing_spans_are_counted_once(nested_docs, caplog):
    docs = [doc.copy() for doc in nested_docs]
    for doc in docs[:3]:
        last = doc.ents[0].end - 1
        doc.spans["sc"].append(Span(doc, last, last + 2, "LOC"))
    assert found(taught(docs)(TEXT)) == EXPECTED
    (message,) = caplog.messages
    assert "cross a longer span" in message
    assert message.endswith(": 3")


@pytest.mark.parametrize("settings", [{"learner": "crf"}, {"features": {"pos": True}}])
def test_other_learners_and_given_columns(settings, nested_docs):
    def tagged(doc):
        for token in doc:
            token.tag_ = "NNP" if token.is_title else "X"
        return doc

    nlp, examples = blank(**settings), [Example(*[tagged(doc.copy())] * 2) for doc in nested_docs]
    nlp.initialize(lambda: examples)
    for _ in range(8):
        nlp.update(examples)
    assert found(nlp(tagged(nlp.make_doc(TEXT)))) == EXPECTED


def test_a_counting_learner_says_that_it_takes_the_outermost(nested_docs, caplog):
    nlp = blank(learner="hmm")
    nlp.initialize()
    taught(nested_docs, 1, nlp)
    assert "the hmm learner takes only the outermost spans" in caplog.text
    assert recogniser_of(nlp).current_model.nesting.depth == 1
