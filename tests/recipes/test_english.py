from collections import defaultdict

import numpy as np
import pytest
import spacy

from recipes.english import build, conventions, texts
from recipes.english.cleaning import clean, with_whole_figures
from recipes.english.completion import complete, seconded
from recipes.english.grammar import Grammar, read_rules
from recipes.english.lexicon import with_names
from recipes.english.marked import Marked
from recipes.english.swaps import swapped
from recipes.english.teacher import Teacher
from spacy_perceptron_ner import load
from spacy_perceptron_ner.corpus import entities_of
from spacy_perceptron_ner.features.lexicon import Lexicon
from spacy_perceptron_ner.features.spelling import ATTRIBUTES, describe, spellings_of
from spacy_perceptron_ner.model import bundled
from spacy_perceptron_ner.workflows.distill.refine import Refiner

parse = Marked.parse
PUBLIC_LISTS = """any_given any_family actor film any_place landmark landform large_company brand
listed_company town state university research_body any_club any_product branded_product
any_software""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def grammar():
    names = {name: ["Velm"] for name in PUBLIC_LISTS} | read_rules("names")
    return Grammar(read_rules("figures", "genres"), names)


@pytest.mark.parametrize(
    ("taught", "cleaned"),
    [
        ("[CARDINAL 713-555-0142]", "[? 713-555-0142]"),
        ("up [MONEY 30 per cent]", "up [? 30 per cent]"),
        ("pay [MONEY $2bn to exit an] agreement", "pay [? $2bn to exit an] agreement"),
        ("[ORG Ode Bank (OB])", "[? Ode Bank (OB])"),
        ("[ORG Bank of] Ode", "[? Bank of] Ode"),
    ],
)
def test_the_teachers_plain_mistakes_become_unknown(taught, cleaned):
    assert clean(parse(taught)) == parse(cleaned)


@pytest.mark.parametrize(
    "taught", ["at [DATE the age of 33]", "up [CARDINAL 20] basis points", "add [MONEY 3 million]"]
)
def test_the_rules_leave_the_teachers_conventions_alone(taught):
    assert clean(parse(taught)) == parse(taught)


def test_the_second_teacher_restores_the_start_of_a_figure():
    taught = parse("Dr [PERSON Oda] had about [CARDINAL 80] in [DATE early May]")
    other = parse("[PERSON Dr Oda] had [CARDINAL about 80] in early [DATE May]")
    whole = parse("Dr [PERSON Oda] had [CARDINAL about 80] in [DATE early May]")
    assert with_whole_figures(taught, other) == whole


def test_a_label_that_is_cached_needs_no_teacher(tmp_path):
    def absent():
        pytest.fail("The teacher was loaded")

    absent.__name__ = load.__name__
    passages = list(texts.passages(["Mary\xa0Smith left.\n\nMary Smith left."]))
    for teacher in (load, absent):
        documents = list(Teacher(teacher, tmp_path).documents("news", passages))
        assert documents == [parse("[PERSON Mary Smith] left.\n[PERSON Mary Smith] left.")]


def test_tokens_are_spaced_as_running_text():
    words = ["He", "said", '"', "ex", "-", "mayor", "'s", '"', "(", "$", "5", ")", "."]
    spaces = texts.spaces_of(words)
    spaced = "".join(word + " " * space for word, space in zip(words, spaces, strict=True))
    assert spaced.strip() == 'He said "ex-mayor\'s" ($5).'


def test_the_grammar_knows_where_its_entities_are():
    grammar = Grammar({"firm": ["[ORG the {name} Co]"]}, {"name": ["A#1"]})
    written = grammar.write("{firm} {bar} {07-07} {x|x} {lower:firm}")
    assert written == parse("[ORG The A#1 Co] | 07 x [ORG the a#1 co]")


def test_made_up_text_is_well_formed(grammar):
    documents = [grammar.write("{document}") for _ in range(1_000)]
    assert not any(set("{}") & set(text) for text, _ in documents)
    spans = [(text[start:end], label) for text, ents in documents for start, end, label in ents]
    assert {label for _, label in spans} == set(bundled.LABELS) - {"LAW", "LOC"}
    assert all(name == " ".join(name.split()) for name, _ in spans)


def test_a_swap_keeps_the_other_entities_of_the_sentence(grammar):
    document = parse("It rained. We saw [FAC Ode Bridge] on [DATE Monday].")
    assert list(swapped([document], grammar, 1)) == [parse("We saw [FAC Velm] on [DATE Monday].")]


@pytest.mark.parametrize(("is_partial", "city"), [(False, "Paris"), (True, "[? Paris]")])
def test_gold_rules_on_names_and_the_draft_on_the_rest(is_partial, city):
    gold = parse("A [LOC German] saw [ORG Texas] in Paris on Friday.")
    [done] = complete([gold], load(), Refiner([], conventions.trim), is_partial=is_partial)
    assert done == parse(f"A [NORP German] saw [ORG Texas] in {city} on [DATE Friday].")


def test_the_second_teacher_needs_the_drafts_word_for_its_names():
    taught = parse("[PERSON Mary Smith] saw [ORG Paris] at [TIME lunch].")
    checked = seconded(taught, load())
    assert checked == parse("[PERSON Mary Smith] saw [? Paris] at [TIME lunch].")


def test_the_teachers_boundaries_are_kept_and_trimmed_for_scoring(marked):
    taught, gold = marked("[ORG the Ode Isles 's] [DATE May]"), marked("the [LOC Ode Isles] 's May")
    refined = Refiner([], conventions.trim).refine(taught, gold, conventions.NAMES)
    assert entities_of(refined) == [(0, 4, "GPE"), (4, 5, "DATE")]
    assert conventions.names_in(refined) == entities_of(gold)


def classes_of(lexicon, words):
    table = np.zeros((len(ATTRIBUTES) + len(lexicon.names), len(words)), np.uint32)
    lexicon.describe(describe(spellings_of(words), table), table)
    return table[len(ATTRIBUTES) :].T.tolist()


@pytest.fixture
def lexicon():
    plain = Lexicon.build(["velm", "Velm", "the"], ["kind"], np.array([[1], [2], [3]]), ["kind[0]"])
    return with_names(plain, defaultdict(list, company=["Velm", "Tarn"], actor=["Oda Venn"]))


def test_names_reach_every_spelling_and_keep_the_other_classes(lexicon):
    small, capital, new, other = classes_of(lexicon, ["velm", "Velm", "TARN", "the"])
    assert [small[0], capital[0], new[0], other] == [1, 2, 0, [3, 0, 0, 0]]
    assert small[1:] == capital[1:] == new[1:] != [0, 0, 0]


def test_adding_names_again_replaces_them(lexicon):
    again = with_names(lexicon, defaultdict(list, city=["Ode"]))
    assert (again.names, again.templates) == (lexicon.names, lexicon.templates)
    assert classes_of(again, ["Velm", "Tarn"]) == [[2, 0, 0, 0], [0, 0, 0, 0]]


def test_a_model_learns_from_marked_text(lexicon):
    nlp = spacy.blank("en")
    docs = list(build.varied([parse("We met [PERSON Oda] at [ORG Velm].")] * 20, nlp))
    nlp.add_pipe("perceptron_ner").current_model = build.finish(build.learn({"": docs}, lexicon, 3))
    assert Marked.of(nlp(docs[0].text)) == Marked.of(docs[0])


def test_the_bundled_model_reads_past_all_markup_and_layout():
    assert not bundled.model().features.literal
    assert not bundled.model().features.kept
