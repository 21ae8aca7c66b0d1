from pathlib import Path

import pytest
import spacy
from spacy.training import Example

from spacy_perceptron_ner import InputError, load, read_gold, train

ASSETS = Path(__file__).parents[3] / "assets"
TEXT = "Oda Venn took aspirin in Lisbon on Friday."


def found(nlp):
    return [(ent.text, ent.label_) for ent in nlp(TEXT).ents]


def drugs(nlp):
    return [Example.from_dict(nlp.make_doc(TEXT), {"entities": [(14, 21, "DRUG")]})]


def test_paths_docs_and_examples_give_one_model():
    path, blank = ASSETS / "dev.conll", spacy.blank("xx")
    docs = list(read_gold(path, blank))
    half = [Example(doc, doc) for doc in docs[3:]]
    models = {
        train(*data, lang="xx", epochs=1).get_pipe("perceptron_ner").to_bytes()
        for data in ([path], [str(path)], [docs], [docs[:3], iter(half)])
    }
    assert len(models) == 1


def test_going_on_keeps_other_components_and_unused_labels(tmp_path):
    english, notes = load(), []
    before = found(english)
    english.to_disk(tmp_path / "old")
    for start in (english, tmp_path / "old"):
        data = drugs(english)
        train(data, dev=data, from_model=start, output=tmp_path / "new", note=notes.append)
        nlp = spacy.load(tmp_path / "new")
        assert nlp.pipe_names == english.pipe_names
        assert found(nlp) == [before[0], ("aspirin", "DRUG"), *before[1:]]
        assert nlp.meta["training"]["dev_f1"] == 100
        assert "Kept 18 labels" in notes.pop()
    assert found(english) == before


def test_old_labels_go_if_asked():
    nlp = train(drugs(load()), pretrained=True, keep_labels=False)
    assert nlp.pipe_labels["perceptron_ner"] == ["DRUG"]
    assert found(load().from_bytes(nlp.to_bytes())) == [("aspirin", "DRUG")]


def test_dropping_labels_is_asked_for_each_time():
    old = load(keep_labels=False)
    assert len(train(drugs(old), from_model=old, epochs=1).pipe_labels["perceptron_ner"]) == 19


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"from_model": "blank:en"}, "no perceptron_ner"),
        ({"from_model": "blank:en", "encoding": "io"}, "`encoding` cannot be given"),
        ({"dev": [("text", {})]}, "not a tuple"),
        ({"epochs": 0}, "`epochs`"),
    ],
)
def test_mistakes_name_the_argument(options, message):
    with pytest.raises(InputError, match=message):
        train(ASSETS / "dev.conll", **options)
