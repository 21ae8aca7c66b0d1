import json
import weakref

import pytest
import spacy

from spacy_perceptron_ner import EntityFinder, train
from spacy_perceptron_ner.corpus import read_texts
from spacy_perceptron_ner.workflows.annotation.suggest import suggest

DULL = [f"it was {a} and {b} there" for a in ("cold", "wet", "dark") for b in ("late", "still")]


@pytest.fixture(scope="module")
def model(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    train(corpus, output=path, lexicon=False, epochs=5)
    return path


@pytest.fixture(scope="module")
def nlp(model):
    return spacy.load(model)


def chosen(nlp, texts, count):
    return [record["text"] for record in suggest(nlp, ({"text": each} for each in texts), count)]


def test_doubtful_texts_come_first_with_the_plain_models_entities(nlp):
    text = "Qorvath beat Zembla Vrk after Ulm Oxo left."
    before = EntityFinder(nlp)(text)
    (record,) = suggest(nlp, [{"text": each} for each in (*DULL, text)], 1)
    assert record["text"] == text and before == EntityFinder(nlp)(text)
    assert [(e["start"], e["end"], e["label"]) for e in record["ents"]] == [e[:3] for e in before]


def test_copies_and_blank_texts_are_passed_over(nlp):
    assert sorted(chosen(nlp, [*DULL, " ", *(f" {t.upper()}\n" for t in DULL)], 99)) == sorted(DULL)


def test_a_flood_of_one_template_does_not_crowd_out_the_rest(nlp):
    others = ["We asked Xiba about it.", "The ferry from Plonsk Vatra was late."]
    flood = [f"Qorvath beat Zembla Vrk after Ulm Oxo left, {n} times." for n in range(2500)]
    assert set(chosen(nlp, [others[0], *flood, others[1]], 3)) > set(others)
    assert len(chosen(nlp, flood[:20], 15)) == 15


def test_the_pile_is_not_kept_in_memory(nlp):
    class Record(dict):
        pass

    alive, sizes = weakref.WeakValueDictionary(), []

    def pile():
        for number in range(8000):
            alive[number] = record = Record(text=f"Qorvath won {number} times")
            sizes.append(len(alive))
            yield record

    suggest(nlp, pile(), 5)
    assert max(sizes) < 3000


def test_a_round_of_the_loop_leaves_out_what_is_labelled(lines_of, save, model, corpus, tmp_path):
    learned = next(read_texts(corpus)).replace(" .", ".")
    pile = save("pile.jsonl", [{"text": t, "id": n} for n, t in enumerate([learned, *DULL])])
    test = save("test.jsonl", [{"text": DULL[0]}])
    first = lines_of("suggest", model, pile, "--count", 2, "--labelled", test)
    for task in first:
        task |= {"answer": "accept", "spans": [{"start": 0, "end": 2, "label": "PER"}]}
    train(save("done.jsonl", first), from_model=model, output=tmp_path / "next", epochs=1)
    second = lines_of("suggest", tmp_path / "next", pile, "--count", 9, "--labelled", test)
    assert sorted(task["id"] for task in first + second) == [2, 3, 4, 5, 6]


def test_the_english_model_can_begin_the_loop(command, tmp_path):
    (pile := tmp_path / "pile.txt").write_text("Helen Marsh flew to Lisbon.\nit rained\n")
    _, output, notes = command("suggest", "english", pile, "--to", "label-studio")
    assert len(json.loads(output)) == 1 and "--lines" in notes


def test_a_bad_record_is_reported_and_an_earlier_batch_stays(command, model, save):
    pile, batch = save("pile.jsonl", [{"text": "a"}, {"text": 1}]), save("batch.jsonl", [{}])
    status, output, notes = command("suggest", model, pile)
    assert (status, json.loads(output)["text"]) == (1, "a") and "line 2" in notes
    assert "is kept" in command("suggest", model, pile, "-o", batch)[2]
    assert batch.read_text() == "{}\n"
