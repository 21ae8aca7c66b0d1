"""Nothing is lost, and nothing fails in silence."""

import os
import signal
import threading
import warnings

import pytest
import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_perceptron_ner import InputError

TEXT = "Oda Venn left Tarn."
SPANS = [(0, 8, "PER"), (14, 18, "LOC")]


def labelled(nlp, labels):
    doc = Doc(nlp.vocab, ["word"] * len(labels), ents=[f"B-{label}" for label in labels])
    return Example(doc, doc)


@pytest.mark.parametrize("labels", [[f"L{number}" for number in range(300)], ["A", "!B"]])
@pytest.mark.parametrize("state", ["English", "loaded", "updated"])
def test_a_refused_update_changes_nothing(trained, labels, state):
    nlp = trained()
    if state == "English":
        nlp = spacy.blank("en")
        nlp.add_pipe("perceptron_ner", name="ner")
    if state == "updated":
        nlp.update([labelled(nlp, ["PER"])])
    before = nlp.get_pipe("ner").to_bytes()
    with pytest.raises(ValueError, match=r"limit of 256|E869"):
        nlp.update([labelled(nlp, labels)])
    assert nlp.get_pipe("ner").to_bytes() == before


def in_span_group(nlp, words=None):
    reference = Doc(nlp.vocab, words) if words else nlp.make_doc(TEXT)
    reference.spans["sc"] = [reference.char_span(*span) for span in SPANS]
    return [Example(nlp.make_doc(TEXT), reference)]


@pytest.mark.parametrize("words", [None, ["Oda Venn", "left", "Tarn", "."]])
def test_a_span_group_is_learned_from_and_scored(blank, teach, words):
    nlp = blank(spans_key="sc")
    teach(nlp, in_span_group(nlp, words))
    doc = nlp(TEXT)
    assert [span.text for span in doc.spans["sc"]] == ["Oda Venn", "Tarn"]
    scores = nlp.evaluate(in_span_group(nlp))
    assert scores["ents_f"] == scores["spans_sc_f"] == 1


def test_examples_that_teach_nothing_are_warned_of_once(blank, teach):
    nlp = blank()
    with pytest.warns(UserWarning, match="can learn nothing.*spans_key to 'sc'") as caught:
        teach(nlp, in_span_group(nlp))
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("options", "count"),
    [({}, 1), ({"first": True}, 0), ({"config": {"overwrite": True}}, 0)],
)
def test_an_earlier_ner_is_warned_of_once(options, count):
    nlp = spacy.blank("en")
    nlp.add_pipe("ner")
    nlp.initialize()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        nlp.add_pipe("perceptron_ner", **options)
        nlp(TEXT), nlp(TEXT)
    assert sum("exclude=['ner']" in str(warning.message) for warning in caught) == count


def test_confidences_travel_in_json(trained, texts):
    nlp = trained(confidence=True)
    doc = nlp(texts[0])
    expected, data = [ent._.confidence for ent in doc.ents], doc.to_json(["confidence"])
    assert [each["value"] for each in data["underscore_span"]["confidence"]] == expected != []
    assert [ent._.confidence for ent in Doc(nlp.vocab).from_json(data).ents] == expected
    assert nlp("and so on").to_json(["confidence"])["ents"] == []
    assert Span(doc, 0, len(doc), "PER")._.confidence is None


def test_the_calls_for_neural_components_change_nothing(trained):
    ner = trained().get_pipe("ner")
    before = ner.to_bytes()
    ner.finish_update(ner.create_optimizer())
    ner.set_output(20)
    assert ner.to_bytes() == before


def test_words_that_a_memory_zone_took_are_named_as_the_cause(trained):
    nlp = trained()
    doc = nlp.make_doc("one")
    with nlp.memory_zone():
        lost = nlp.vocab.strings.add("Zqxjk", allow_transient=True)
    to_array = doc.to_array

    class Outlived(Doc):
        def to_array(self, attributes):
            rows = to_array(attributes)
            rows[:, 0] = lost
            return rows

    with pytest.raises(InputError, match="memory zones are not thread-safe"):
        nlp(Outlived(nlp.vocab, ["one"]))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_forked_while_another_thread_tags_can_tag(trained, texts):
    if not hasattr(os, "fork"):
        pytest.skip("this system cannot fork")
    nlp, done = trained(), threading.Event()
    expected = nlp(texts[0]).to_json()

    def keep_tagging():
        while not done.is_set():
            list(nlp.pipe(texts))

    thread = threading.Thread(target=keep_tagging)
    thread.start()
    statuses = []
    for _ in range(10):
        if not (child := os.fork()):
            signal.alarm(20)
            os._exit(nlp(texts[0]).to_json() != expected)
        statuses.append(os.waitpid(child, 0)[1])
    done.set()
    thread.join()
    assert statuses == [0] * 10
