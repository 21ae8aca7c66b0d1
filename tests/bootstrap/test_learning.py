import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from spacy_perceptron_ner.bootstrap.decision_list import DecisionList, cautious_list, strengths
from spacy_perceptron_ner.bootstrap.labeller import METHODS, Labeller
from spacy_perceptron_ner.bootstrap.matrix import Matrix, offsets_of
from spacy_perceptron_ner.bootstrap.text import Text
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.workflows.bootstrap import label_text, read_seeds


def labelled(result):
    return {(ent.text, ent.label_) for doc in result.corpus for ent in doc.ents}


def sparse(dense):
    return Matrix(offsets_of(dense.sum(1)), dense.nonzero()[1].astype(np.int32), dense.shape[1])


@given(arrays(bool, (6, 5)), arrays(bool, 5), st.lists(st.integers(0, 5)))
def test_the_matrix_agrees_with_a_dense_one(dense, kept, chosen):
    matrix, chosen = sparse(dense), np.array(chosen, int)
    assert np.array_equal(matrix.times(np.eye(5)), dense)
    assert np.array_equal(matrix.totals(np.eye(6)), dense.T)
    assert np.array_equal(matrix.transposed().times(np.eye(6)), dense.T)
    assert np.array_equal(matrix.rows(chosen).times(np.eye(5)), dense[chosen])
    assert np.array_equal(matrix.only(kept).totals(np.eye(6)), dense.T[kept])


@given(arrays(bool, (6, 5)), st.lists(st.integers(0, 4), unique=True))
def test_the_first_matching_rule_decides(dense, features):
    rules = DecisionList(np.array(features, int), np.array(features, int))
    expected = [next((each for each in features if row[each]), -1) for row in dense]
    assert rules.classify(sparse(dense)).tolist() == expected


def test_a_round_keeps_the_most_frequent_precise_features():
    counts = np.array([[2.0, 0], [80, 20], [40, 1], [9, 0], [0, 1]])
    assert strengths(counts)[0] == pytest.approx(2.1 / 2.2)
    rules = cautious_list(counts, 2)
    assert (rules.features.tolist(), rules.labels.tolist()) == ([3, 2, 4], [0, 0, 1])


@pytest.mark.parametrize("method", METHODS)
def test_labels_spread_from_the_seeds(nlp, texts, truth, seed_file, method):
    result = label_text(nlp, nlp.pipe(texts), read_seeds(seed_file), method)
    assert labelled(result) == set(truth.items())
    assert [doc.text for doc in result.corpus] == texts
    assert not result.warnings


@pytest.mark.parametrize("method", METHODS)
def test_new_names_are_classified_by_context(nlp, texts, seed_file, method):
    rules = [seed.rules[0] for seed in read_seeds(seed_file)]
    labeller = Labeller([Text(nlp(text)) for text in texts], rules, (), None)
    new = Text(nlp("shares of Umbra fell sharply . it rained across Bern all night ."))
    outcome = METHODS[method](labeller.task)
    assert labeller.classify(outcome, [(new, [(2, 3), (9, 10)])]) == ["ORG", "LOC"]


def test_a_name_without_evidence_is_unknown_and_the_input_is_untouched(nlp, texts, seed_file):
    docs = list(nlp.pipe([*texts, "why Xyzzy then"]))
    result = label_text(nlp, docs, read_seeds(seed_file))
    assert [token.ent_iob_ for token in result.corpus[-1]] == ["O", "", "O"]
    assert not any(doc.ents for doc in docs)


def test_edited_rules_are_fed_back(nlp, texts, truth, seed_file, tmp_path):
    first, path = label_text(nlp, nlp.pipe(texts), read_seeds(seed_file)), tmp_path / "rules.txt"
    first.save_rules(path)
    assert ("ORG", "after", "shares of") in {rule[:3] for rule in first.learned}
    edited = path.read_text("utf-8").replace("LOC is quito", "ORG is quito")
    path.write_text(edited.replace("LOC is turin", "O is turin"), "utf-8")
    second = label_text(nlp, nlp.pipe(texts), read_seeds(path))
    expected = truth | {"Quito": "ORG"}
    del expected["Turin"]
    assert labelled(second) == set(expected.items())
    assert not second.warnings


@pytest.mark.parametrize(
    ("seed", "expected"),
    [("", {}), ("NORP is French", {"French": "NORP", "German": "NORP", "Peruvian": "NORP"})],
)
def test_nationalities_are_left_out_unless_wanted(nlp, texts, truth, seed_file, seed, expected):
    seed_file.write_text(seed_file.read_text() + seed)
    more = [f"we ate some {word} food today ." for word in ("French", "German", "Peruvian")]
    result = label_text(nlp, nlp.pipe(texts + more * 3), read_seeds(seed_file))
    assert labelled(result) == set((truth | expected).items())
    assert all(token.ent_iob_ for token in result.corpus[-1])
    assert {rule.label for rule in result.learned} == {*truth.values(), *expected.values()}


@pytest.mark.parametrize("method", METHODS)
def test_a_place_is_a_team_only_in_a_table_with_organisations(nlp, texts, seed_file, method):
    tables = ["Acme 3\nHelix 2\nQuito 1\nFlint 0", "then by size :\nLima 9\nQuito 2\nOslo 1"]
    more = [tables[0], texts[0], tables[1]]
    result = label_text(nlp, nlp.pipe(texts + more), read_seeds(seed_file), method)
    teams, cities = ([ent.label_ for ent in doc.ents] for doc in result.corpus[-3::2])
    assert (teams, set(cities)) == (["ORG"] * 4, {"LOC"})


def test_one_label_is_told_from_all_other_names(nlp, texts, seed_file):
    seed_file.write_text("LOC is Lima\nLOC is Oslo\nLOC is Riga\n")
    result = label_text(nlp, nlp.pipe(texts), read_seeds(seed_file))
    assert result.counts == {"LOC": 54}
    with pytest.raises(InputError, match="two labels"):
        label_text(nlp, nlp.pipe(texts), read_seeds(seed_file), "coboost")


def test_lower_case_terms_from_token_patterns(nlp, texts, tmp_path):
    path = tmp_path / "patterns.jsonl"
    path.write_text('{"label": "CITY", "pattern": [{"lower": {"IN": ["lima", "oslo", "riga"]}}]}')
    result = label_text(nlp, nlp.pipe(map(str.lower, texts)), read_seeds(path))
    assert result.finds_terms
    assert result.counts == {"CITY": 54}
    assert ("quito", "CITY") in labelled(result)
