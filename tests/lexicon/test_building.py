import re
from itertools import combinations

import numpy as np
import pytest
import spacy
import srsly
from spacy.vectors import Vectors

from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.lexicon.text import _factorise
from spacy_perceptron_ner.workflows.lexicon import Ingredients, build_lexicon

BROWN = """\
000000\tLondon\t900
000001\tlondon\t10
000010\tbush\t50
000011\tBush\t80
000100\t1996\t70
0001010\tZoë\t30
0001011\tAnna\t30
"""


def build(size=10_000, lang="en", **ingredients):
    return build_lexicon(Ingredients(**ingredients), size, lang)


@pytest.fixture
def from_brown(tmp_path):
    def from_brown(content, **options):
        (tmp_path / "paths").write_bytes(content.encode())
        return build(brown=[tmp_path / "paths"], **options)

    return from_brown


def saved(nlp, folder):
    nlp.to_disk(folder)
    return str(folder)


def assert_sorts_apart(lexicon, column, world, classes):
    found = [set(classes(lexicon, column, words)) for words in world.sorts.values()]
    assert all(0 not in each for each in found)
    assert all(one.isdisjoint(other) for one, other in combinations(found, 2))


def test_text_puts_words_with_like_contexts_together(world, classes):
    assert_sorts_apart(build(text=[world.text]), "text_64", world, classes)


def test_vectors_put_near_words_together(world, classes, tmp_path):
    nlp, rng = spacy.blank("en"), np.random.default_rng(0)
    for words in world.sorts.values():
        centre = rng.normal(size=20)
        for word in words:
            nlp.vocab.set_vector(word, np.float32(centre + rng.normal(size=20) / 5))
    nlp.vocab.set_vector("hollow", np.zeros(20, np.float32))
    lexicon = build(vectors=[saved(nlp, tmp_path)])
    assert_sorts_apart(lexicon, "vectors1_64", world, classes)
    assert classes(lexicon, "vectors1_64", ["hollow", "unlisted"]) == [0, 0]


def test_floret_vectors_describe_the_words_of_other_sources(world, classes, tmp_path):
    nlp, data = spacy.blank("fi"), np.random.default_rng(0).random((500, 8), np.float32)
    nlp.vocab.vectors = Vectors(data=data, mode="floret", minn=3, maxn=4, hash_count=2)
    with pytest.raises(InputError, match="add `text`"):
        build(vectors=[saved(nlp, tmp_path)])
    lexicon = build(vectors=[str(tmp_path)], text=[world.text], lang="fi")
    assert all(classes(lexicon, "vectors1_64", world.places))


def test_a_teachers_kinds_reach_words_it_did_not_label(world, classes, tmp_path):
    teacher = spacy.blank("en")
    teacher.add_pipe("entity_ruler").add_patterns(
        [
            {"label": s, "pattern": word}
            for s in ("people", "places")
            for word in world.sorts[s][:150]
        ]
    )
    ingredients = {"text": [world.text], "teacher": saved(teacher, tmp_path)}
    lexicon = build(**ingredients)
    assert_sorts_apart(lexicon, "kind_32", world, classes)
    assert build(**ingredients).data == lexicon.data


def test_the_usual_spelling_speaks_for_other_letter_cases(from_brown, classes):
    words = ["London", "london", "LONDON", "bush", "BUSH", "Bush", "1996", "2031", "Paris"]
    found = dict(zip(words, classes(from_brown(BROWN), "brown1_18", words), strict=True))
    assert found["London"] == found["london"] == found["LONDON"] != 0
    assert found["bush"] == found["BUSH"] != found["Bush"]
    assert found["1996"] == found["2031"] != 0
    assert found["Paris"] == 0


def test_capitals_are_counted_over_all_spellings(from_brown, classes):
    words = ["1996", "bush", "Bush", "london"]
    never, bush, also_bush, nearly_always = classes(from_brown(BROWN), "capitals", words)
    assert never < bush == also_bush < nearly_always


def test_brown_prefixes_join_what_whole_paths_part(from_brown, classes):
    lexicon, words = from_brown(BROWN), ["Zoë", "Anna"]
    assert [len(set(classes(lexicon, f"brown1_{depth}", words))) for depth in (6, 10)] == [1, 2]


def test_size_keeps_the_most_frequent_words(from_brown, classes):
    found = classes(from_brown(BROWN, size=2), "frequency", ["London", "bush", "1996", "Anna"])
    assert list(map(bool, found)) == [True, True, False, False]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + BROWN,
        BROWN.replace("\n", "\r\n"),
        BROWN.replace("\t", "  "),
        BROWN.replace("\t", " \t "),
        f"\n{BROWN}\n \n",
    ],
    ids=["byte-order mark", "CRLF", "spaces", "padding", "blank lines"],
)
def test_brown_files_as_people_save_them(from_brown, content):
    assert from_brown(content).data == from_brown(BROWN).data


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "empty"), ("01\ta\t1\nLondon\t01\t5\n", "line 2: expected"), ("01\ta\tmany", "line 1")],
)
def test_bad_brown_files(from_brown, content, message):
    with pytest.raises(InputError, match=message):
        from_brown(content)


def test_lookups_paths_start_at_the_lowest_bit(classes, tmp_path):
    numbers = {"een": 0b01_000001, "twee": 0b10_000001, "drie": 0b01_000010, "vier": 0}
    tables = {"lexeme_cluster": numbers, "lexeme_prob": dict.fromkeys(numbers, -3.0)}
    for name, table in tables.items():
        srsly.write_gzip_json(tmp_path / f"{name}.json.gz", table)
    spacy.registry.lookups.register("zz", func={name: tmp_path / f"{name}.json" for name in tables})
    one, two, three, four = classes(build(lookups=True, lang="zz"), "lookups_6", list(numbers))
    assert one == two != three
    assert four == 0


def test_unusable_ingredients_are_named(world, tmp_path):
    blank, short = saved(spacy.blank("en"), tmp_path / "blank"), tmp_path / "short.txt"
    short.write_text("Too few words here")
    for ingredients, message in [
        ({}, "Nothing to build from"),
        ({"teacher": blank}, "needs some `text`"),
        ({"teacher": blank, "text": [world.text]}, "found no entities"),
        ({"vectors": [blank]}, "has no word vectors"),
        ({"text": [short]}, "too short"),
        ({"lookups": True, "lang": "qq"}, "no tables for 'qq'"),
    ]:
        with pytest.raises(InputError, match=re.escape(message)):
            build(**ingredients)


def test_factorising_keeps_the_angles_of_a_low_rank_matrix():
    rng = np.random.default_rng(0)
    matrix = np.float32(rng.random((40, 300)) * (rng.random((40, 300)) < 0.1))
    rows, columns = np.int32(matrix.nonzero())
    vectors = _factorise(rows, columns, matrix[rows, columns], *matrix.shape)
    np.testing.assert_allclose(vectors @ vectors.T, matrix @ matrix.T, atol=1e-3)
