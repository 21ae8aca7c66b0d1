"""A saved model comes back the same, and a damaged one is refused."""

import copy
import pickle
import random

import numpy as np
import pytest
import spacy

from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.features.lexicon import Lexicon
from spacy_perceptron_ner.storage import pack, pack_array, unpack, unpack_array

TEXT = "Oda Venn left Tarn for Port Elm."


def test_every_kind_of_copy_tags_alike(blank, starter, teach, texts, tmp_path):
    def results(nlp):
        entities = [entity for doc in nlp.pipe(texts) for entity in doc.ents]
        return [(entity.text, entity.label_, entity._.confidence) for entity in entities]

    nlp = blank(confidence=True)
    teach(nlp, starter(nlp, "train"), epochs=2).to_disk(tmp_path)
    for twin in (
        spacy.load(tmp_path),
        blank(confidence=True, encoding="io").from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
        copy.deepcopy(nlp),
    ):
        assert results(twin) == results(nlp)
        assert twin.get_pipe("ner").to_bytes() == nlp.get_pipe("ner").to_bytes()


def test_an_untrained_component_is_saved_with_its_labels(blank, tmp_path):
    nlp = blank()
    nlp.get_pipe("ner").add_label("PER")
    nlp.disable_pipe("ner")
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.disabled == ["ner"]
    assert loaded.get_pipe("ner").labels == ("PER",)


def test_the_model_can_be_excluded(trained, blank):
    ner = blank().get_pipe("ner")
    ner.from_bytes(trained().get_pipe("ner").to_bytes(exclude=["vocab", "model"]))
    assert len(ner.labels) == 4
    assert len(ner.to_bytes()) < 200


@pytest.fixture(scope="module")
def data(blank, teach, tmp_path_factory):
    """A small model that has every part: weights, a lexicon and a gazetteer."""
    folder = tmp_path_factory.mktemp("lists")
    lexicon = Lexicon.build(["Oda", "tarn"], ["topic"], np.uint16([[1], [2]]), ["topic[-1..1]"])
    (folder / "lexicon").write_bytes(lexicon.data)
    (folder / "towns.txt").write_text("Tarn\nPort Elm\n")
    nlp = blank(lexicon=str(folder / "lexicon"), gazetteers=[str(folder / "towns.txt")])
    teach(nlp, ["[Oda Venn|PER] left [Tarn|LOC] for [Port Elm|LOC]."])
    return nlp.get_pipe("ner").to_bytes()


@pytest.fixture
def nlp(blank, data):
    nlp = blank(confidence=True)
    nlp.get_pipe("ner").from_bytes(data)
    return nlp


def test_a_truncated_file_is_called_truncated(nlp, data):
    for length in [*range(100), *random.Random(0).sample(range(len(data)), 100)]:
        with pytest.raises(InputError, match="truncated"):
            nlp.get_pipe("ner").from_bytes(data[:length])
    assert len(nlp(TEXT).ents) == 3


def test_any_flipped_bit_is_noticed(nlp, data):
    choices, header = random.Random(0), data.index(b"\n") + 1
    for position in [*range(header), *choices.sample(range(header, len(data)), 300)]:
        altered = bytearray(data)
        altered[position] ^= 1 << choices.randrange(8)
        with pytest.raises(InputError, match="altered" if position >= header else "model"):
            nlp.get_pipe("ner").from_bytes(bytes(altered))


def test_foreign_and_newer_files_are_named(nlp, data, tmp_path):
    newer = data.replace(b"model ", b"model 9", 1)
    nlp.to_disk(tmp_path)
    for content, cause in [
        (pickle.dumps({"weights": []}), "not a spacy-perceptron-ner model"),
        (pack("lexicon", {}), "not a spacy-perceptron-ner model"),
        (newer, "needs a newer spacy-perceptron-ner"),
    ]:
        (tmp_path / "ner" / "model").write_bytes(content)
        with pytest.raises(InputError, match=cause) as error:
            spacy.load(tmp_path)
        assert str(tmp_path / "ner" / "model") in str(error.value)


ODD_VALUES = [
    *(None, True, 0, -1, 2**40, 1e-30, 1e8, float("nan"), float("inf")),
    *("", "io", "!PER", "float64", "lower[9]", "lower[3..1]", "mention[4]", "gazetteer[0]@next"),
    *(b"", b"x", [], [0], ["PER"], [[]], {}, {"a": 1}),
]


def damaged_array(array, choices):
    if choices.random() < 0.3:
        return choices.choice([array[:-1], array[..., :-1], array[::-1], array[None], array[:0]])
    extremes = np.array([0, -1, 2**15 - 1, 2**31 - 1, array.flat[0] > 0]).astype(array.dtype)
    array.flat[choices.randrange(array.size)] = choices.choice([*extremes, array.flat[0]])
    return array


def damaged(value, choices):
    """The value with one part, at any depth, removed, repeated or replaced."""
    if isinstance(value, bytes) and value.startswith(b"spacy-perceptron-ner lexicon"):
        return pack("lexicon", damaged(unpack("lexicon", value, dict, ""), choices))
    if isinstance(value, dict) and "shape" in value and choices.random() < 0.6:
        array = unpack_array(value, value["type"], *value["shape"])
        return pack_array(damaged_array(array, choices))
    if not isinstance(value, dict | list) or not value or choices.random() < 0.05:
        return choices.choice(ODD_VALUES)
    key = choices.choice(list(value if isinstance(value, dict) else range(len(value))))
    value = value.copy()
    if choices.random() < 0.1:
        del value[key]
    elif isinstance(value, list) and choices.random() < 0.2:
        value.append(value[key])
    else:
        value[key] = damaged(value[key], choices)
    return value


def test_damage_under_a_valid_checksum_is_refused_or_harmless(nlp, data):
    ner, fields, refused = nlp.get_pipe("ner"), unpack("model", data, dict, ""), 0
    for seed in range(600):
        choices = random.Random(seed)
        altered = {**fields, "model": damaged(fields["model"], choices)}
        before = ner.current_model
        try:
            ner.from_bytes(pack("model", altered if seed % 10 else damaged(fields, choices)))
        except InputError as error:
            assert "altered or invalid" in str(error)
            assert ner.current_model is before
            refused += 1
        else:
            if ner.to_bytes() == ner.to_bytes(exclude=["model"]):
                ner.from_bytes(data)  # The damage left the valid file of an untrained component.
            assert all(0 <= entity._.confidence <= 1 for entity in nlp(TEXT).ents)
    assert 300 < refused < 600


def test_templates_that_multiply_without_end_are_refused(nlp, data):
    fields = unpack("model", data, dict, "")
    fields["model"]["templates"] = ["trigram[-4..4] trigram[-4..4]"]
    with pytest.raises(InputError, match="altered or invalid"):
        nlp.get_pipe("ner").from_bytes(pack("model", fields))
