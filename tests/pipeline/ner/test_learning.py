"""`initialize`, `update` and `add_label`, as spaCy's `ner` behaves."""

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_perceptron_ner.corpus import CHUNKS
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.features.spelling import LOWER, attributes_of
from spacy_perceptron_ner.settings import MAX_LABELS, Settings
from spacy_perceptron_ner.training.blank import blank_model

LESSONS = ["Who is [Oda Venn|PER]?", "I like [Tarn|LOC] and [Port Elm|work-of-art].", "No one."]
TEXT, NAMES = "I like Tarn and Port Elm.", [("Tarn", "LOC"), ("Port Elm", "work-of-art")]


def example(nlp, text, **annotation):
    return Example.from_dict(nlp.make_doc(text), annotation)


def f1(nlp, starter):
    return nlp.evaluate(starter(nlp, "dev"))["ents_f"]


@pytest.mark.parametrize("encoding", ["io", "iob", "bilou"])
def test_a_few_sentences_are_learned_by_heart(blank, teach, found, encoding):
    nlp = teach(blank(encoding=encoding), ["", " ", *LESSONS], epochs=50)
    assert found(nlp(TEXT)) == NAMES
    assert nlp.update([example(nlp, "No one.", entities=[])]) == {"ner": 0}


@pytest.mark.parametrize(("encoding", "count"), [("io", 1), ("iob", 3), ("bilou", 3)])
def test_neighbours_with_one_label(blank, teach, caplog, encoding, count):
    nlp = teach(blank(encoding=encoding), ["See [Tarn|LOC] [Elm|LOC] [Moor|LOC] now"])
    assert len(nlp("See Tarn Elm Moor now").ents) == count
    assert ("2 entities are merged" in caplog.text) == (encoding == "io")


def test_gold_may_cross_a_sentence_start_and_touch_white_space(blank, teach, found):
    nlp = blank()
    words, tags = ["See", "\n", "Port", "Elm", "\n", "now"], ["O", "B-LOC", *["I-LOC"] * 3, "O"]
    starts = [True, False, False, True, False, False]
    gold = Doc(nlp.vocab, words, ents=tags, sent_starts=starts)
    teach(nlp, [Example(Doc(nlp.vocab, words, sent_starts=starts), gold)])
    assert found(nlp(Doc(nlp.vocab, words))) == [("Port Elm", "LOC")]


def test_a_bare_initialize_learns_as_well(blank, trained, starter, teach):
    nlp = blank()
    nlp.initialize()
    teach(nlp, starter(nlp, "train"), epochs=10, initialize=False)
    assert f1(nlp, starter) == f1(trained(), starter) > 0.65


def test_examples_from_another_vocabulary(blank, starter, teach):
    assert f1(teach(blank(), starter(blank(), "train"), epochs=5), starter) > 0.65


def test_updates_inside_memory_zones(blank, teach, found):
    nlp = blank()
    nlp.initialize()
    for _ in range(30):
        with nlp.memory_zone():
            gold = Doc(nlp.vocab, ["in", "(Tarn)", "now"], ents=["O", "B-TOWN", "O"])
            teach(nlp, [Example(gold, gold)], epochs=1, initialize=False)
    assert found(nlp(Doc(nlp.vocab, ["in", "(Tarn)", "now"]))) == [("(Tarn)", "TOWN")]


def blocked(nlp):
    gold = nlp.make_doc(TEXT)
    gold.set_ents([], blocked=[gold[2:3], gold[4:6]])
    return Example(nlp.make_doc(TEXT), gold)


def misaligned(nlp):
    words = ["I", "like", "Ta", "rn", "and", "Po", "rtEl", "m", "."]
    tags = ["O", "O", "B-LOC", "O", "O", "O", "B-LOC", "O", "O"]
    return Example(nlp.make_doc(TEXT), Doc(nlp.vocab, words, ents=tags))


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda nlp: example(nlp, TEXT), NAMES),
        (lambda nlp: example(nlp, TEXT, entities=["O", "O", None, "O", "-", "-", "O"]), NAMES),
        (blocked, NAMES),
        (misaligned, NAMES),
        (lambda nlp: example(nlp, TEXT, entities=[]), []),
    ],
    ids=["unannotated", "missing", "blocked", "misaligned", "outside"],
)
def test_unknown_tokens_are_not_outside(blank, teach, found, make, expected):
    nlp = teach(blank(), LESSONS)
    teach(nlp, [make(nlp)], epochs=200, initialize=False)
    assert found(nlp(TEXT)) == expected


def with_incorrect(nlp, start, end, label, **annotation):
    wrong = example(nlp, TEXT, **annotation)
    wrong.reference.spans["wrong"] = [Span(wrong.reference, start, end, label)]
    return wrong


@pytest.mark.parametrize("encoding", ["io", "iob", "bilou"])
@pytest.mark.parametrize(
    ("span", "is_kept"), [((4, 6, "work-of-art"), False), ((4, 6, "PER"), True)]
)
def test_an_incorrect_span_is_unlearned_and_no_other(blank, teach, found, encoding, span, is_kept):
    nlp = teach(blank(incorrect_spans_key="wrong", encoding=encoding), LESSONS)
    teach(nlp, [with_incorrect(nlp, *span)], epochs=200, initialize=False)
    assert NAMES[0] in found(nlp(TEXT))
    assert (NAMES[1] in found(nlp(TEXT))) == is_kept


def test_an_incorrect_span_may_not_be_gold(blank):
    nlp = blank(incorrect_spans_key="wrong")
    with pytest.raises(ValueError, match="E868"):
        nlp.update([with_incorrect(nlp, 2, 3, "LOC", entities=[(7, 11, "LOC")])])


def test_bad_examples_get_the_errors_of_ner(blank):
    nlp = blank()
    ner = nlp.get_pipe("ner")
    with pytest.raises(TypeError, match="E978"):
        ner.update([nlp.make_doc(TEXT)])
    with pytest.raises(TypeError, match="E930"):
        ner.initialize(lambda: [])
    with pytest.raises(ValueError, match="E869"):
        ner.update([example(nlp, TEXT, entities=[(7, 11, "!LOC")])])
    assert ner.update([]) == {"ner": 0}


def test_adding_a_label_changes_no_prediction(trained, texts, found):
    nlp = trained()
    ner, before = nlp.get_pipe("ner"), list(map(found, nlp.pipe(texts)))
    assert [ner.add_label("SHIP"), ner.add_label("SHIP"), ner.add_label("PER")] == [1, 0, 0]
    assert list(map(found, nlp.pipe(texts))) == before
    assert "SHIP" in trained().from_bytes(nlp.to_bytes()).get_pipe("ner").labels


def test_labels_up_to_the_limit_are_learned_and_one_more_is_refused(blank, teach, found):
    codes = ["".join(chr(97 + int(digit)) for digit in f"{n:03}") for n in range(MAX_LABELS)]
    nlp = teach(blank(), [f"[{code}|{code.upper()}]" for code in codes], epochs=8)
    assert found(nlp(codes[-1])) == [(codes[-1], codes[-1].upper())]
    with pytest.raises(InputError, match=f"are past the limit of {MAX_LABELS}"):
        teach(nlp, ["[Oda|MORE]"], initialize=False)
    assert found(nlp(codes[0])) == [("aaa", "AAA")]


def test_a_sourced_component_learns_a_new_label(trained, starter, teach, found):
    nlp = spacy.blank("xx")
    nlp.add_pipe("ner", source=trained())
    nlp.resume_training()
    lessons = ["We sailed on the [Petrel|SHIP] today.", *starter(nlp, "train")]
    teach(nlp, lessons, epochs=8, initialize=False)
    assert found(nlp("We sailed on the Petrel today.")) == [("Petrel", "SHIP")]
    assert f1(nlp, starter) > f1(trained(), starter) - 0.03


def test_initializing_again_keeps_labels_and_forgets_weights(trained, texts):
    nlp = trained()
    nlp.initialize()
    assert nlp.get_pipe("ner").labels == ("LOC", "MISC", "ORG", "PER")
    assert not nlp(texts[0]).ents


def test_a_failed_initialize_loses_nothing(trained, texts, tmp_path):
    nlp = trained(gazetteers=[str(tmp_path / "absent.txt")])
    with pytest.raises(InputError, match=r"absent\.txt"):
        nlp.initialize()
    assert nlp(texts[0]).ents


def test_the_label_data_of_ner_is_accepted(blank, teach):
    neural = spacy.blank("xx")
    neural.add_pipe("ner")
    labels = teach(neural, LESSONS, epochs=0).get_pipe("ner").label_data
    nlp = blank()
    nlp.get_pipe("ner").initialize(lambda: [example(nlp, "x")], nlp=nlp, labels=labels)
    assert nlp.get_pipe("ner").labels == neural.get_pipe("ner").labels


def test_tagging_between_updates_changes_no_weight(blank, starter, teach, texts):
    quiet, watched = blank(confidence=True), blank(confidence=True)
    for nlp in (quiet, watched):
        for lesson in starter(nlp, "dev") * 2:
            teach(nlp, [lesson], epochs=1, initialize=False)
            if nlp is watched:
                nlp(texts[0])
    assert quiet.get_pipe("ner").to_bytes() == watched.get_pipe("ner").to_bytes()


def with_column(nlp, group, values, **annotation):
    doc = Doc(nlp.vocab, ["x"] * len(values), tags=values if group == "pos" else None, **annotation)
    if group == "chunks":
        doc.user_data[CHUNKS] = values
    return doc


@pytest.mark.parametrize(("group", "remedy"), [("pos", "tagger"), ("chunks", "chunk column")])
def test_a_given_column_is_learned_from_and_then_required(blank, teach, group, remedy):
    nlp = blank(features={group: True}, second_pass=False)
    golds = [
        with_column(nlp, group, list(values), ents=["B-PER" if v == "N" else "O" for v in values])
        for values in ("NVV", "VNV", "VVN")
    ]
    teach(nlp, [Example(Doc(nlp.vocab, ["x"] * 3), gold) for gold in golds], epochs=50)
    loaded = blank().from_bytes(nlp.to_bytes())
    assert [entity.start for entity in loaded(with_column(loaded, group, list("VNV"))).ents] == [1]
    assert not loaded("").ents
    with pytest.raises(InputError, match=remedy):
        loaded("x x x")


def test_a_gazetteer_finds_unseen_names_and_is_saved_in_the_model(blank, teach, found, tmp_path):
    towns, others = ["tarn", "elm", "moor", "fen", "holt"], ["barn", "elk", "door", "hen", "bolt"]
    lines, patterns = tmp_path / "towns.txt", tmp_path / "towns.jsonl"
    lines.write_text("\ufeff" + "\r\n".join([*towns, "", "Quix"]), "utf-8")
    patterns.write_text('{"label": "towns", "pattern": [{"LOWER": "zuv"}]}\n')
    nlp = blank(gazetteers=[str(lines), str(patterns)])
    teach(nlp, [*(f"see [{town}|LOC] now" for town in towns), *(f"see {x} now" for x in others)])
    nlp.to_disk(tmp_path / "model")
    lines.unlink()
    loaded = spacy.load(tmp_path / "model")
    names = [found(loaded(f"see {word} now")) for word in ("quix", "zuv", "wyg")]
    assert names == [[("quix", "LOC")], [("zuv", "LOC")], []]


@pytest.mark.parametrize(
    "words", ["Ft . Tarn - Elm", "Ft. Tarn - Elm", "Ft. Tarn-Elm"], ids=["stock", "ours", "columns"]
)
def test_a_gazetteer_matches_however_a_name_is_tokenized(tmp_path, words):
    (tmp_path / "forts.txt").write_text("Ft. Tarn-Elm\n")
    model = blank_model(Settings(gazetteers=[str(tmp_path / "forts.txt")]), "en")
    lower = attributes_of(words.split())[LOWER]
    matched = np.zeros_like(lower)
    model.features.gazetteer.match(lower, matched)
    assert matched.all()


def test_a_minimum_count_makes_a_smaller_model(blank, trained, starter, teach):
    nlp = blank(min_count=5)
    teach(nlp, starter(nlp, "train"), epochs=10)
    assert len(nlp.get_pipe("ner").to_bytes()) < len(trained().get_pipe("ner").to_bytes()) / 2
    assert f1(nlp, starter) > 0.6


@pytest.mark.parametrize(
    "settings",
    [
        {"encoding": "bio"},
        {"features": {"colour": True}},
        {"min_confidence": 1.5},
        {"margin": -1.0},
        {"dropout": 1.0},
        {"min_count": 0},
        {"seed": -1},
    ],
)
def test_a_wrong_setting_is_named(blank, settings):
    with pytest.raises(InputError, match=f"^{next(iter(settings))}: "):
        blank(**settings)
