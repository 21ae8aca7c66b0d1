"""Layout, document links and gazetteers against plain Python."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_perceptron_ner.features import document
from spacy_perceptron_ner.features.gazetteer import Gazetteer
from spacy_perceptron_ner.features.layout import REACH, WINDOW
from spacy_perceptron_ner.features.spelling import CASE, CASES, GAP, LOWER, attributes_of

seeds = pytest.mark.parametrize("seed", range(5))
CAPITALISED = {"title", "upper", "mixed"}


def sentences_of(sentences):
    kept = ([word for word in sentence if not word.isspace()] for sentence in sentences)
    return [sentence for sentence in kept if sentence]


@seeds
def test_layout_drops_white_space_and_pads_sentences(random_text, seed):
    text, expected, bounds = random_text(seed), [None] * REACH, []
    for sentences in text.documents:
        bounds.append(len(expected))
        for number, sentence in enumerate(sentences_of(sentences)):
            expected += [None] * (WINDOW if number else 0) + sentence
        expected += [None] * REACH
    _, layout = text.laid_out()
    assert [[*text.words, None][token] for token in layout.origin] == expected
    assert layout.bounds.tolist() == [*bounds, len(expected)]


def case_of(word):
    return CASES[attributes_of([word])[CASE, 0] - 1]


def slow_mentions(sentences, start):
    """For each word in a document: its place, text, case, whether it is name-like, and more."""
    place = start
    for sentence in sentences_of(sentences):
        cases = [case_of(word) for word in sentence]
        has_capital = bool(CAPITALISED.intersection(cases))
        name_cases = CAPITALISED | {"uncased"} | (set() if has_capital else {"lower"})
        for word, case, before in zip(sentence, cases, [None, *cases], strict=False):
            facts = {case, "mid-sentence"} if case in CAPITALISED and before == "lower" else {case}
            casing = (has_capital, "lower" in cases)
            yield place, word.lower(), facts, case in name_cases, casing
            place += 1
        place += WINDOW


@seeds
def test_links_and_context_stay_within_each_document(random_text, seed):
    text = random_text(seed, rare_share=0.2)
    attributes, (types, _, bounds, _) = text.laid_out()
    context = np.zeros((len(document.CONTEXT), len(types)), np.uint32)
    links = np.zeros((document.LINK_ROWS, len(types)), np.int32)
    table = np.ones(2 * len(types), np.int32)
    lower, case = attributes[LOWER][types], attributes[CASE][types]
    document.read_documents(lower, case, bounds, table, context, links)

    casings, seen = set(), set()
    for sentences, start in zip(text.documents, bounds, strict=False):
        mentions = list(slow_mentions(sentences, start))
        for place, word, _, is_name_like, casing in mentions:
            same = [each for each in mentions if each[1] == word and is_name_like]
            names = [each[0] for each in same if each[3]]
            assert context[document.NAME_LIKE, place] == is_name_like
            assert links[document.FIRST, place] == min((p for p in names if p < place), default=0)
            assert links[document.NEXT, place] == min((p for p in names if p > place), default=0)
            assert links[document.OPENING, place] == start * is_name_like
            casings.add((casing, context[document.CASING, place]))
            facts = frozenset(fact for each in same for fact in each[2])
            seen.add((facts, context[document.SEEN_AS, place]))
    for pairs in (casings, seen):
        meanings, values = zip(*pairs, strict=True)
        assert len(pairs) == len(set(meanings)) == len(set(values))


def slow_matches(entries, words):
    lists, tags = {}, []
    for name, entry in entries:
        lists.setdefault(tuple(word.lower() for word in entry), set()).add(name)
    words = [word and word.lower() for word in words]
    while len(tags) < len(words):
        start = len(tags)
        ends = [end for end in range(start + 1, len(words) + 1) if tuple(words[start:end]) in lists]
        if ends:
            roles = "U" if ends[-1] == start + 1 else f"B{'I' * (ends[-1] - start - 2)}L"
            tags += [(role, lists[tuple(words[start : ends[-1]])]) for role in roles]
        else:
            tags.append(None)
    return tags


WORDS = st.sampled_from(["Port", "port", "Elm", "ELM", "Tarn"])


@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.lists(WORDS, max_size=4)), max_size=20),
    st.lists(WORDS | WORDS | st.none(), min_size=10, max_size=40),
)
def test_a_gazetteer_marks_the_longest_names_from_the_left(entries, words):
    gazetteer = Gazetteer.build(entries)
    lower = np.uint32([attributes_of([word])[LOWER, 0] if word else GAP for word in words])
    column = np.zeros_like(lower)
    gazetteer.match(lower, column)
    tags = [value and gazetteer.describe(value) for value in column.tolist()]
    found = [(tag[0], set(tag[2:].split("+"))) if tag else None for tag in tags]
    assert found == slow_matches(entries, words)
