import numpy as np
import pytest
import spacy

from spacy_perceptron_ner.features.lexicon import Lexicon
from spacy_perceptron_ner.model import bundled


def test_a_built_lexicon_lets_a_model_label_words_it_never_saw(run, world, tmp_path):
    lexicon, train, model = tmp_path / "my.lexicon", tmp_path / "train.conll", tmp_path / "model"
    built = run("lexicon", "--text", world.text, "--lang", "xx", "--output", lexicon)
    assert (built.returncode, built.stdout) == (0, ""), built.stderr
    rows = [(word, sort) for sort in ("people", "places") for word in world.sorts[sort][:200]]
    train.write_text("".join(f"see O\n{word} B-{sort}\n\n" for word, sort in rows))
    trained = run("train", train, "--lang", "xx", "--lexicon", lexicon, "--output", model)
    assert trained.returncode == 0, trained.stderr
    lexicon.unlink()
    nlp = spacy.load(model)
    for sort in ("people", "places"):
        labels = [nlp(f"see {word}")[1].ent_type_ for word in world.sorts[sort][200:]]
        assert labels.count(sort) >= 95


def test_a_failed_build_keeps_the_old_file(run, tmp_path):
    output = tmp_path / "my.lexicon"
    output.write_text("old")
    result = run("lexicon", "--brown", tmp_path / "missing", "--output", output)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "no such file" in result.stderr
    assert output.read_text() == "old"


def test_the_english_lexicon_is_small_and_knows_names(classes):
    lexicon = bundled.lexicon("en")
    assert len(lexicon.data) < 8_000_000
    words = ["Belgium", "belgium", "Portugal", "Jennifer", "walked"]
    country, lower_cased, *others = classes(lexicon, "kind_32", words)
    assert country == lower_cased
    assert [other == country for other in others] == [True, False, False]


def test_the_lexicon_never_replaces_its_text(run, world, tmp_path):
    text = tmp_path / "text.txt"
    text.write_bytes(world.text.read_bytes())
    failed = run("lexicon", "--text", tmp_path, "--lang", "xx", "--output", text)
    assert failed.returncode == 1 and "is being read" in failed.stderr
    assert text.read_bytes() == world.text.read_bytes()


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Århus", [1, 1]),
        ("ÅRHUSIANER", [1, 0]),
        ("A\u030arhusianer", [1, 0]),
        ("storbank", [2, 0]),
        ("Århusbank", [1, 0]),
        ("byer", [0, 0]),
        ("bank" + "x" * 40, [0, 0]),
    ],
)
def test_an_unlisted_word_borrows_some_classes_of_its_longest_part(classes, word, expected):
    table = np.uint16([[1, 1], [2, 2], [3, 3]])
    lexicon = Lexicon.build(["århus", "bank", "by"], ["kind", "count"], table, [], borrowed=1)
    assert [classes(lexicon, name, [word])[0] for name in lexicon.names] == expected


def test_a_lexicon_on_top_of_another_looks_words_up_in_both(classes):
    base = Lexicon.build(["bush", "Bush"], ["case2"], np.uint16([[1], [2]]), ["case2[0] case[0]"])
    top = Lexicon.build(["bush", "tarn"], ["case2"], np.uint16([[3], [4]]), ["case2[0] case[0]"])
    both = Lexicon(top.on_top_of(base).data)
    assert both.templates == ["case2[0] case[0]", "own_case2[0] case[0]"]
    assert [classes(both, name, ["Bush", "tarn"]) for name in both.names] == [[2, 0], [3, 4]]
    assert both.holds(base.data) and not top.holds(base.data)


def test_all_other_languages_share_a_small_lexicon_that_knows_names(classes):
    lexicon = bundled.lexicon("nl")
    assert lexicon is bundled.lexicon("pl") and len(lexicon.data) <= 6_000_000
    sorts = [
        "Utrecht Kraków Toulouse Göteborg Palermo Sevilla Aarhus Brno",
        "Pieter Grzegorz François Björn Giuseppe Joaquín Søren Václav",
        "hebben które toujours också quando porque ikke nicht",
    ]
    places, people, others = (set(classes(lexicon, "kind_32", each.split())) for each in sorts)
    assert not (places & people or (places | people) & others or 0 in places | people | others)
