import json
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_perceptron_ner.corpus import Entity
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.evaluate import Outcome
from spacy_perceptron_ner.workflows.evaluate.mistakes import confusion_of, find_mistakes


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts.append(" ".join(data.split()))


def outcome(gold, found):
    return Outcome(None, {Entity(*e) for e in gold}, {Entity(*e): None for e in found})


@pytest.mark.parametrize(
    ("found", "kinds"),
    [
        ([(4, 12, "PER")], []),
        ([], ["missed"]),
        ([(0, 4, "PER"), (12, 14, "PER")], ["spurious", "missed", "spurious"]),
        ([(4, 12, "LOC")], ["wrong label"]),
        ([(0, 12, "PER")], ["wrong boundary"]),
        ([(4, 7, "PER"), (8, 12, "LOC")], ["wrong boundary"]),
    ],
)
def test_kinds_of_mistake(found, kinds):
    assert [each.kind for each in find_mistakes([outcome([(4, 12, "PER")], found)])] == kinds


ENTITIES = st.sets(
    st.builds(
        lambda start, length, label: (start, start + length, label),
        *(st.integers(0, 6), st.integers(1, 3), st.sampled_from("AB")),
    )
)


@given(ENTITIES, ENTITIES)
def test_every_entity_is_accounted_for_once(gold, found):
    outcomes = [outcome(gold, found)]
    mistakes, confusion = list(find_mistakes(outcomes)), confusion_of(outcomes)
    assert sorted(e for each in mistakes for e in each.gold) == sorted(gold - found)
    assert sorted(e for each in mistakes for e in each.found) == sorted(found - gold)
    for side, entities in enumerate((gold, found)):
        labels = [pair[side] for pair in confusion.elements() if pair[side]]
        assert sorted(labels) == sorted(label for _, _, label in entities)


def test_the_most_confident_mistakes_come_first(invoke, model, assets, tmp_path):
    arguments, report = ("evaluate", model, assets / "dev.conll"), tmp_path / "new" / "report.html"
    assert invoke(*arguments, "--report", report).stdout == invoke(*arguments).stdout
    texts = Page(report).texts
    section = texts[texts.index("Most confident mistakes") : texts.index("Mistakes in context")]
    confidences = [float(text.split()[-1]) for text in section if "· confidence" in text]
    assert len(set(confidences)) > 5
    assert confidences == sorted(confidences, reverse=True)


def test_text_and_labels_stay_text(invoke, ruler, write, tmp_path):
    text, label = "Oda <script>a()</script> & {{ 7 * 7 }}", '"><img src=x onerror=a()>'
    test = write("<i>.jsonl", json.dumps({"text": text, "label": [[0, 3, label]]}))
    invoke("evaluate", ruler({"Oda": "<u>"}), test, "--report", tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert {text[4:], label, "<u>", str(test)} <= set(page.texts)
    assert not page.tags & {"script", "img", "i", "u", "link"}
    assert not page.attributes & {"src", "href", "onerror"}


@pytest.mark.parametrize("text", ["Oda B-PER\nran O\n", "It O\nran O\n"])
def test_a_page_without_mistakes(text, invoke, ruler, write, tmp_path):
    test = write("test.conll", text)
    invoke("evaluate", ruler({"Oda": "PER"}), test, "--report", tmp_path / "report.html")
    assert "There are none." in Page(tmp_path / "report.html").texts


def test_the_report_cannot_replace_a_corpus(invoke, model, write):
    test = write("test.conll", "Oda B-PER\n")
    with pytest.raises(InputError, match="name a file that ends in"):
        invoke("evaluate", model, test, "--report", test)
    assert test.read_text() == "Oda B-PER\n"
