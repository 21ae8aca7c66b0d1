"""Vectors that the user has become word classes, by whichever way they come."""

import random
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vectors import Vectors

from spacy_perceptron_ner import InputError, train
from spacy_perceptron_ner.features.spelling import ATTRIBUTES
from spacy_perceptron_ner.features.words import WordTable
from spacy_perceptron_ner.model import bundled
from spacy_perceptron_ner.model.docs import tokens_of
from spacy_perceptron_ner.workflows.distill import distill, student_of
from spacy_perceptron_ner.workflows.distill.teacher import Teacher
from spacy_perceptron_ner.workflows.pipelines import recogniser_of

CONFIG = Path(__file__).parents[3] / "configs" / "default.cfg"
SHOWN, MOST = 150, 36  # Of each label, and of the 40 others.


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr("spacy_perceptron_ner.lexicon.cache.cache_folder", lambda _: folder)
    return folder


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """Invented names of two sorts, which only their vectors tell apart."""
    rng, noise, nlp = random.Random(0), np.random.default_rng(0), spacy.blank("da")
    names = {
        label: ["".join(rng.choices("bdfgkqvxz", k=8)).title() for _ in range(SHOWN + 20)]
        for label in ("PER", "LOC")
    }
    words = [word for each in names.values() for word in each]
    data = np.repeat(np.eye(2, 8), SHOWN + 20, axis=0) + noise.choice(np.eye(8) / 4, len(words))
    nlp.vocab.vectors = Vectors(data=np.float32(data), keys=list(map(nlp.vocab.strings.add, words)))
    folder = tmp_path_factory.mktemp("vectors")
    nlp.to_disk(folder / "pipeline")
    rows = [(word, label) for label in names for word in names[label][:SHOWN]]
    (folder / "train.conll").write_text("".join(f"se O\n{w} B-{label}\n\n" for w, label in rows))
    return SimpleNamespace(
        names=names, rows=rows, pipeline=folder / "pipeline", train=folder / "train.conll"
    )


def unseen_names_found(nlp, world, spell=str):
    unseen = [(word, label) for label, words in world.names.items() for word in words[SHOWN:]]
    return sum(nlp(f"se {spell(word)}")[1].ent_type_ == label for word, label in unseen)


def lexicon_of(nlp):
    return recogniser_of(nlp).current_model.features.lexicon


def test_the_command_takes_classes_and_language_but_saves_no_vectors(command, world, tmp_path):
    status, _, notes = command("train", world.train, "--vectors", world.pipeline, "-o", tmp_path)
    assert status == 0 and f"classes from the vectors of {world.pipeline}" in notes
    nlp = spacy.load(tmp_path)
    assert nlp.lang == "da" and nlp.vocab.vectors.size == 0
    assert unseen_names_found(nlp, world) >= MOST
    assert unseen_names_found(nlp, world, "{}s".format) >= MOST
    assert (tmp_path / "perceptron_ner" / bundled.CREDITS.name).exists()


def test_without_vectors_one_line_says_how_to_do_better(command, world, tmp_path):
    _, _, notes = command("train", world.train, "--lang", "da", "-o", tmp_path)
    [line] = [line for line in notes.splitlines() if line.startswith("Lexicon")]
    assert "multilingual" in line and "--vectors" in line
    nlp = spacy.load(tmp_path)
    assert lexicon_of(nlp).data == bundled.lexicon("da").data
    assert unseen_names_found(nlp, world) < MOST


def test_a_config_may_name_them(world, tmp_path):
    config = spacy.util.load_config(CONFIG, {"paths.vectors": str(world.pipeline)})
    config.to_disk(tmp_path / "my.cfg", interpolate=False)
    nlp = train(world.train, config=tmp_path / "my.cfg", lang="da")
    assert unseen_names_found(nlp, world) >= MOST and nlp.vocab.vectors.size == 0


def trained_inside(nlp, world):
    nlp.add_pipe("perceptron_ner")
    docs = [Doc(nlp.vocab, ["se", word], ents=["O", f"B-{label}"]) for word, label in world.rows]
    examples = [Example(Doc(nlp.vocab, [token.text for token in doc]), doc) for doc in docs]
    nlp.initialize(lambda: examples)
    for _ in range(5):
        nlp.update(examples)
    return nlp


def test_a_pipeline_lends_its_own(world):
    assert unseen_names_found(trained_inside(spacy.load(world.pipeline), world), world) >= MOST


def test_a_pipeline_whose_vectors_are_of_no_use_still_trains(world):
    nlp = spacy.blank("da")
    nlp.vocab.set_vector("tom", np.zeros(4, np.float32))
    with pytest.warns(UserWarning, match="goes on with the bundled lexicon"):
        assert lexicon_of(trained_inside(nlp, world)).data == bundled.lexicon("da").data


def test_a_teacher_lends_its_own(world, tmp_path):
    teacher = spacy.load(world.pipeline)
    patterns = [{"label": label, "pattern": word} for word, label in world.rows]
    teacher.add_pipe("entity_ruler").add_patterns(patterns)
    student = student_of(teacher)
    distill(student, Teacher(teacher, tmp_path), [f"se {word}" for word, _ in world.rows], epochs=5)
    assert unseen_names_found(student, world) >= MOST


def test_floret_vectors_describe_the_training_words_and_their_forms(world):
    nlp, data = spacy.blank("fi"), np.random.default_rng(0).random((500, 8), np.float32)
    nlp.vocab.vectors = Vectors(data=data, mode="floret", minn=3, maxn=4, hash_count=2)
    trained = train(world.train, vectors=nlp, epochs=1)
    name = world.names["PER"][0]
    words = WordTable(lexicon_of(trained))
    types = words.types_of(tokens_of([trained.make_doc(f"{name} {name}ssa")]))
    column = lexicon_of(trained).names.index("own_vectors_64") + len(ATTRIBUTES)
    assert words.attributes[column, types[0]] == words.attributes[column, types[1]] != 0


def test_the_lexicon_is_built_once_unless_its_file_is_damaged(world, cache):
    first = lexicon_of(train(world.train, vectors=world.pipeline, epochs=1))
    [file] = cache.iterdir()
    written = file.stat().st_mtime_ns
    assert lexicon_of(train(world.train, vectors=world.pipeline, epochs=1)).data == first.data
    assert file.stat().st_mtime_ns == written
    file.write_bytes(file.read_bytes()[:-9])
    assert lexicon_of(train(world.train, vectors=world.pipeline, epochs=1)).data == first.data
    other = spacy.load(world.pipeline)
    other.vocab.vectors.data[0] *= -1
    assert lexicon_of(train(world.train, vectors=other, epochs=1)).data != first.data


def test_the_setting_wins_over_vectors(world, cache):
    notes = []
    nlp = train(world.train, vectors=world.pipeline, lexicon=False, epochs=1, note=notes.append)
    assert lexicon_of(nlp) is None and not list(cache.iterdir())
    assert "Lexicon: none, so the vectors are not used" in notes


@pytest.mark.parametrize(("name", "are_added"), [("en_vectors", False), ("medicine", True)])
def test_english_keeps_its_lexicon_and_adds_vectors_that_are_new_to_it(world, name, are_added):
    source, english = spacy.load(world.pipeline), bundled.lexicon("en")
    source.vocab.vectors.name = name
    lexicon = lexicon_of(train(world.train, vectors=source, lang="en", epochs=1))
    assert lexicon.holds(english.data) and (lexicon.names != english.names) == are_added


def test_vectors_that_cannot_be_used_are_refused(world):
    with pytest.raises(InputError, match="has no word vectors"):
        train(world.train, vectors=spacy.blank("da"))
    with pytest.raises(InputError, match="cannot be given with `from_model`"):
        train(world.train, vectors=world.pipeline, from_model="english")


def test_a_script_that_the_bundled_lexicon_does_not_know_gets_none():
    doc = spacy.tokens.Doc(spacy.blank("zh").vocab, list("北京好"), ents=["B-LOC", "I-LOC", "O"])
    notes = []
    ner = train(doc, lang="zh", epochs=1, note=notes.append).get_pipe("perceptron_ner")
    assert ner.current_model.features.lexicon is None
    assert "Lexicon: none" in notes[0]
