import spacy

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
