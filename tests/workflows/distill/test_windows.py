import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_perceptron_ner.corpus.tags import Notation
from spacy_perceptron_ner.workflows.distill.windows import (
    Window,
    batches_of,
    entities_from,
    gold_tags,
    windows_of,
)


def by_letter(words):
    return [[ord(letter) for letter in word if letter.isalpha()] for word in words]


def doc_of(sentences):
    words = [word for sentence in sentences for word in sentence]
    starts = [i == 0 for sentence in sentences for i in range(len(sentence))]
    return Doc(Vocab(), words=words, sent_starts=starts)


def spelled(window):
    return "".join(map(chr, window.pieces))


WORDS = st.text("abc", min_size=1, max_size=5) | st.sampled_from(["\n", "\u200b", "z" * 99])


@given(
    st.lists(st.lists(WORDS, min_size=1, max_size=40), max_size=6),
    st.integers(4, 64),
    st.booleans(),
)
def test_every_word_is_tagged_once_by_its_first_piece(sentences, size, packed):
    doc = doc_of(sentences)
    windows = list(windows_of(doc, by_letter, size, packed=packed))
    assert all(len(window.pieces) <= size for window in windows)
    assert [
        (token, spelled(window)[first])
        for window in windows
        for token, first in zip(window.tokens, window.firsts, strict=True)
    ] == [(token.i, token.text[0]) for token in doc if token.text.isalpha()]


def test_windows_hold_whole_sentences():
    doc = doc_of([["ab", "c"], ["de"], ["fg", "hi", "j"]])
    assert list(map(spelled, windows_of(doc, by_letter, 8, packed=True))) == ["abcde", "fghij"]
    assert list(map(spelled, windows_of(doc, by_letter, 8, packed=False))) == ["abc", "de", "fghij"]


def test_a_long_sentence_is_cut_with_context_on_both_sides():
    windows = list(windows_of(doc_of([list("abcdefghijklmnopq")]), by_letter, 8, packed=False))
    assert list(map(spelled, windows)) == ["abcdefgh", "ghijklmn", "mnopq"]
    assert [window.tokens[0] for window in windows] == [0, 7, 13]


def test_batches_have_windows_of_like_length():
    windows = [Window([0] * length, [], []) for length in (2, 9, 3, 30, 10, 2)]
    assert list(batches_of(windows, 20)) == [[3], [4, 1], [2, 0, 5]]


@pytest.mark.parametrize(
    "tags",
    [
        "B-PER I-PER B-PER O B-LOC",
        "I-PER I-PER B-PER O I-LOC",
        "B-PER E-PER S-PER O S-LOC",
        "B-PER L-PER U-PER O U-LOC",
        "PER-B PER-I PER-B O LOC-B",
        "B_PER I_PER B_PER [PAD] B_LOC",
    ],
)
def test_tags_of_any_scheme_become_entities(marked, tags):
    tags = tags.split()
    found = entities_from(marked("Oda Venn Ilo in Tarn"), dict(enumerate(tags)), Notation.of(tags))
    assert found == [(0, 2, "PER"), (2, 3, "PER"), (4, 5, "LOC")]


@pytest.mark.parametrize(("space", "count"), [("\n", 1), ("\r\n", 1), ("\n\n", 2), ("\t", 2)])
def test_an_entity_crosses_a_wrapped_line_and_no_other_break(space, count):
    doc = doc_of([["Oda", space, "Venn"]])
    assert len(entities_from(doc, {0: "PER", 2: "PER"}, Notation.of(["PER"]))) == count


def test_what_the_gold_does_not_say_is_not_taught(marked):
    gold = marked("[PER Oda Venn] left ?Tarn")
    assert gold_tags(gold, {"PER", "LOC"}) == ["B-PER", "I-PER", "O", None]
    gold.user_data["annotated_labels"] = ["PER"]
    assert gold_tags(gold, {"PER"})[2] == "O"
    assert gold_tags(gold, {"PER", "LOC"}) == ["B-PER", "I-PER", None, None]
