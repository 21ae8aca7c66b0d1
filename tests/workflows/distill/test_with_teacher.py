"""What needs no PyTorch. The rest is in test_encoders.py."""

import pytest
from spacy.tokens import Span

from spacy_perceptron_ner import train
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.distill import hub, with_teacher
from spacy_perceptron_ner.workflows.distill.student import passages
from spacy_perceptron_ner.workflows.distill.teacher import Teacher, read_shards


@pytest.fixture
def taught_by(monkeypatch, rules, lines):
    """Train with a spaCy pipeline where the fine-tuned encoder would be."""
    monkeypatch.setattr(hub, "find_spec", lambda _: True)
    # The gold never shows two of the people.
    seen = [line for line in lines[:150] if "Tam" not in line and "Bea" not in line]
    gold, dev = list(rules.pipe(seen)), list(rules.pipe(lines[150:]))

    def taught_by(teacher, /, **options):
        monkeypatch.setattr(
            with_teacher, "_fine_tuned_teacher", lambda *given: Teacher(teacher, given[3])
        )
        usual = {
            "dev": dev,
            "teacher": "hf:any",
            "unlabelled": [rules.make_doc(line) for line in lines],
            "lexicon": False,
        }
        return train(gold, **usual | options)

    return taught_by


def test_the_student_learns_what_only_the_teacher_knows(taught_by, rules):
    rules.get_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": "quarn"}])
    texts = [rules.make_doc(f"We counted {count} boats on quarn.") for count in range(30)]
    nlp = taught_by(rules, unlabelled=texts + list(rules.pipe(["Tam Reyes drove to Bea Lund."])))
    scores = nlp.meta["teaching"]
    assert scores["teacher"] == 100
    assert scores["student"] == nlp.meta["training"]["dev_f1"] >= scores["alone"]
    assert nlp("We counted 77 boats on quarn.").ents[-1].text == "quarn"
    assert nlp.pipe_names == ["perceptron_ner"]


def test_a_worse_student_is_not_kept(taught_by, rules, lines):
    @rules.component("mistake_people")
    def mistake_people(doc):
        doc.ents = [Span(doc, e.start, e.end, e.label_.replace("PERSON", "GPE")) for e in doc.ents]
        return doc

    rules.add_pipe("mistake_people")
    notes = []
    nlp = taught_by(rules, note=notes.append)
    scores = nlp.meta["teaching"]
    assert scores["student"] < scores["alone"] == nlp.meta["training"]["dev_f1"]
    assert nlp("We sent 9 letters to Tam Reyes.").ents[-1].label_ == "PERSON"
    assert any("is kept in its place" in note for note in notes)


def test_annotated_texts_are_not_labelled_again(taught_by, rules, lines, tmp_path):
    taught_by(rules, output=tmp_path / "model")
    shards = (tmp_path / "model.labels").glob("*.spacy")
    labelled = {doc.text for doc in read_shards(shards, rules.vocab)}
    assert labelled == {line for line in lines[:150] if "Tam" in line or "Bea" in line}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"unlabelled": ()}, "go together"),
        ({"teacher": None}, "go together"),
        ({"teacher": "en_core_web_lg"}, "use `distill`"),
        ({"teacher": "hf:"}, "needs a model's name"),
        ({"teacher_epochs": 0}, "1 or more"),
        ({"unlabelled": "missing.txt"}, "missing.txt"),
        ({"unlabelled": "empty.txt"}, "empty"),
        ({"spans_key": "sc"}, "no nested entities"),
        ({"features": {"pos": True}}, "has no pos"),
        ({"output": "model", "cache": "model/labels"}, "a place of its own"),
        ({"unlabelled": ".", "output": "model"}, "a place of its own"),
        ({"cache": "empty.txt"}, "is a file"),
    ],
)
def test_what_would_fail_late_is_refused_first(taught_by, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").write_text("\n")
    with pytest.raises(InputError, match=message):
        taught_by(None, **options)


def test_a_few_documents_are_enough_to_hold_one_out(monkeypatch, rules, gold, lines, tmp_path):
    monkeypatch.setattr(hub, "find_spec", lambda _: True)
    monkeypatch.setattr(with_teacher, "_fine_tuned_teacher", lambda *_: Teacher(rules, tmp_path))
    notes, texts = [], map(rules.make_doc, lines[100:120])
    train(gold[:4], teacher="hf:any", unlabelled=texts, lexicon=False, note=notes.append)
    assert any(note.startswith("Dev: 1 documents held out") for note in notes)


def test_a_dev_set_without_entities_cannot_judge(taught_by, marked):
    with pytest.raises(InputError, match="give some in `dev`"):
        taught_by(None, dev=marked("nothing here"))


@pytest.mark.parametrize(
    "arguments", ["distill hf:any a.txt", "train a.txt --teacher hf:any --unlabelled a.txt"]
)
def test_without_the_extra_one_line_says_what_to_install(command, monkeypatch, tmp_path, arguments):
    monkeypatch.setattr(hub, "find_spec", lambda _: None)
    status, _, notes = command(*arguments.split(), "--output", tmp_path / "model")
    install = 'pip install "spacy-perceptron-ner[transformers]"'
    assert (status, notes) == (1, f"Error: hf:any needs PyTorch: {install}\n")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("unit", ["A line\n", "A sentence. ", "word ", "x"])
def test_a_text_of_any_length_is_cut_at_its_best_breaks(unit):
    text = unit * (1_100_000 // len(unit))
    cut = list(passages([text]))
    assert "".join(cut) == text
    assert all(len(passage) <= 105_000 and passage.endswith(unit) for passage in cut)
