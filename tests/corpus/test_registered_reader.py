import os

import pytest
from spacy.training.augment import create_lower_casing_augmenter
from spacy.util import registry

from spacy_perceptron_ner.errors import InputError


def resolve(**settings):
    block = {"@readers": "spacy_perceptron_ner.Corpus.v1", **settings}
    return registry.resolve({"corpus": block})["corpus"]


def test_epochs_share_references_but_not_predictions(english, write):
    corpus = resolve(path=str(write("U.S.-led B-MISC x\ntalks O x\n")), tag_column=2)
    (first,), (second,) = corpus(english), corpus(english)
    assert first.reference is second.reference
    assert first.predicted is not second.predicted
    assert [token.text for token in first.predicted] == ["U.S.-led", "talks"]
    assert first.get_aligned_ner() == ["U-MISC", "O"]
    assert not first.predicted.has_annotation("ENT_IOB")


def test_readers_share_a_file_until_it_changes(english, write):
    path = write("Oda B-PER\n")
    (first,), (second,) = resolve(path=str(path))(english), resolve(path=str(path))(english)
    assert first.reference is second.reference
    os.utime(write("Ilo B-PER\n"), (0, 0))
    assert [example.text.strip() for example in resolve(path=str(path))(english)] == ["Ilo"]


def test_text_is_tokenized_by_the_pipeline(english, write):
    path = write('{"text": "Oda ran.", "tokens": [{"start": 0, "end": 8}], "spans": []}')
    (example,) = resolve(path=str(path))(english)
    assert (len(example.reference), len(example.predicted)) == (1, 3)


def test_augmenter(english, write):
    create = registry.readers.get("spacy_perceptron_ner.Corpus.v1")
    corpus = create(write("Oda B-PER\n"), augmenter=create_lower_casing_augmenter(1.0))
    assert [example.reference[0].text for example in corpus(english)] == ["oda"]


def test_a_missing_path_is_named():
    with pytest.raises(InputError, match=r"paths\.train"):
        resolve(path=None)


def test_nested_spans_and_numbered_tags(english, write, group):
    path = write('{"text": "Tarn Club", "label": [[0, 9, 1], [0, 4, 2]]}')
    (example,) = resolve(path=str(path), spans_key="sc", tag_names=["O", "ORG", "LOC"])(english)
    assert group([example.reference]) == ["Tarn Club/ORG", "Tarn/LOC"]
