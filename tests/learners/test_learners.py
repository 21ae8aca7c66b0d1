"""Every learner, through the component."""

import subprocess
import sys
from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_perceptron_ner.chain.encoding import ENCODINGS
from spacy_perceptron_ner.chain.tagset import tagset_of
from spacy_perceptron_ner.corpus import read_gold
from spacy_perceptron_ner.errors import InputError
from spacy_perceptron_ner.learners.hmm import GAP, HMM
from spacy_perceptron_ner.settings import LearnerName
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.hmm import (
    _symbols,
    log_likelihoods,
    reestimate,
    train_unlabelled,
)
from spacy_perceptron_ner.workflows.pipelines import recogniser_of

ASSETS = Path(__file__).parents[2] / "assets"
LEARNERS, COUNTING = get_args(LearnerName), ["naive_bayes", "hmm"]


@pytest.fixture(scope="module")
def blank():
    return spacy.blank("xx")


@pytest.fixture(scope="module")
def corpus(blank):
    return [list(read_gold(ASSETS / f"{part}.conll", blank)) for part in ("train", "dev")]


@pytest.fixture(scope="module")
def trained(blank):
    def trained(docs, learner, epochs=5, **settings):
        nlp = spacy.blank("xx", vocab=blank.vocab)
        nlp.add_pipe("perceptron_ner", config={"learner": learner, "lexicon": False, **settings})
        examples = [Example(doc, doc) for doc in docs]
        nlp.initialize(lambda: examples)
        for _ in range(epochs):
            nlp.update(examples)
        return nlp

    return trained


def annotated(nlp, text, tags):
    return Example.from_dict(Doc(nlp.vocab, text.split()), {"entities": tags.split()}).reference


def entities(docs):
    return [[(ent.start, ent.end, ent.label_) for ent in doc.ents] for doc in docs]


@pytest.mark.parametrize("encoding", ["io", "iob", "bilou"])
@pytest.mark.parametrize("learner", LEARNERS[1:])
def test_it_learns_and_its_file_says_how_to_decode(trained, corpus, learner, encoding):
    train, dev = corpus
    nlp = trained(train, learner, encoding=encoding)
    assert TestSet(nlp, train).tally().scores().f1 > 80
    loaded = spacy.blank("xx")
    loaded.add_pipe("perceptron_ner").from_bytes(recogniser_of(nlp).to_bytes())
    assert entities(TestSet(loaded, dev).predictions()) == entities(TestSet(nlp, dev).predictions())


@pytest.mark.parametrize("learner", LEARNERS)
def test_unknown_tokens_are_not_learned_as_outside(trained, blank, learner):
    docs = [annotated(blank, f"Venn met {whom}", "U-PER O O") for whom in ("us", "me", "her")]
    docs += [annotated(blank, f"Venn met us {day}", "- O O O") for day in range(30)]
    assert entities([trained(docs, learner, epochs=30)("Venn met us")]) == [[(0, 1, "PER")]]


@pytest.mark.parametrize("learner", LEARNERS[1:])
def test_presets_confidence_and_empty_docs(trained, corpus, learner):
    nlp = trained(corpus[0][:10], learner, confidence=True)
    doc = Doc(nlp.vocab, [token.text for token in corpus[0][0]])
    doc.set_ents([doc.char_span(doc[1].idx, doc[1].idx + len(doc[1]), "X")], default="missing")
    empty, tagged, blank = nlp.pipe(["", doc, " "])
    assert not empty.ents and not blank.ents and (1, 2, "X") in entities([tagged])[0]
    confidences = [ent._.confidence for ent in tagged.ents if ent.label_ != "X"]
    assert confidences and 0 <= min(confidences) <= max(confidences) <= 1


@pytest.mark.parametrize("learner", LEARNERS[1:])
def test_a_later_update_may_bring_labels(trained, blank, learner):
    nlp = trained([annotated(blank, "Venn met us", "U-PER O O")], learner)
    nlp("Venn")
    docs = [annotated(blank, f"we saw {name * 3} there", f"O O U-{name} O") for name in "ABCDE"]
    for _ in range(50):
        nlp.update([Example(doc, doc) for doc in docs])
    assert entities([nlp("we saw EEE there")]) == [[(2, 3, "E")]]


@pytest.mark.parametrize("learner", ["crf", "maxent_backward"])
def test_a_loaded_model_trains_on_with_its_own_learner(trained, corpus, learner):
    first, second = trained(corpus[0][:5], learner), trained(corpus[0][:5], "perceptron", 0)
    recogniser_of(second).from_bytes(recogniser_of(first).to_bytes())
    losses = [second.update([Example(doc, doc) for doc in corpus[1]]) for _ in range(5)]
    assert losses[-1]["perceptron_ner"] < losses[0]["perceptron_ner"] / 2
    assert recogniser_of(second).current_model.learner == learner


@pytest.mark.parametrize("learner", COUNTING)
def test_counting_needs_one_epoch_and_cannot_resume(trained, corpus, learner):
    once, thrice = (recogniser_of(trained(corpus[1], learner, epochs)) for epochs in (1, 3))
    assert once.to_bytes() == thrice.to_bytes()
    with pytest.raises(InputError, match="cannot be trained further"):
        once.from_bytes(once.to_bytes()).update([Example(doc, doc) for doc in corpus[1]])


@pytest.mark.parametrize("encoding", ["io", "iob", "bilou"])
def test_hmm_likelihoods_and_paths_agree_with_enumeration(trained, corpus, encoding):
    nlp = trained(corpus[0], "hmm", 1, encoding=encoding, second_pass=False)
    model = recogniser_of(nlp).current_model
    tagset = tagset_of(ENCODINGS[encoding], len(model.labels))
    hmm = HMM.from_bytes(model.statistics, tagset, "model")
    assert hmm.emissions.sum(axis=0) == pytest.approx(1, 1e-3)
    assert hmm.transitions.sum(axis=1) == pytest.approx(1)
    paths = np.array([(0, *tags, 0) for tags in product(range(len(tagset.states)), repeat=3)])
    for doc in nlp.pipe(["Halvorsen Marine wins", "in Zzyzxton .", "§ 東京 qq"]):
        (symbols,) = _symbols(model, hmm, [doc])
        assert symbols[-1] == GAP
        steps = hmm.transitions[paths[:, :-1], paths[:, 1:]] * hmm.emissions[symbols, paths[:, 1:]]
        chances = steps.prod(axis=1, dtype=np.float64)
        assert log_likelihoods(nlp, [doc]) == pytest.approx([np.log(chances.sum())], abs=1e-3)
        best = (tagset.states[paths[chances.argmax(), 1:-1]] + 3) // 4
        assert [token.ent_type_ for token in doc] == [["", *model.labels][i] for i in best]


@pytest.mark.parametrize("encoding", ["io", "bilou"])
def test_baum_welch_never_lowers_the_likelihood(trained, corpus, encoding, tmp_path):
    train, dev = corpus
    nlp = trained(train[:10], "hmm", 1, encoding=encoding)
    history = reestimate(nlp, [*dev, nlp.make_doc("")], rounds=10)
    assert len(history) == 11 and (np.diff(history) > 0).all()
    nlp.to_disk(tmp_path)
    assert sum(log_likelihoods(spacy.load(tmp_path), dev)) == pytest.approx(history[-1])


@pytest.mark.parametrize("encoding", ["iob", "bilou"])
def test_a_dictionary_and_unlabelled_text_train_an_hmm(trained, corpus, encoding, tmp_path):
    nlp = trained(corpus[1], "hmm", 0, encoding=encoding)
    names, places = ["Venn", "Kim", "Vale", "Tarn", "Bo"], ["Lima", "Oslo", "Riga"]
    docs = [nlp.make_doc(f"so Oda {name} flew to {place} .") for name in names for place in places]
    dictionary = dict.fromkeys(["Oda", *names[:3]], "PER") | dict.fromkeys(places, "LOC")
    dictionary |= {"Tarn": ["PER", "LOC"], "Quito": "LOC"}
    history = train_unlabelled(
        nlp, iter([*docs, nlp.make_doc(" ")]), dictionary=dictionary, rounds=5
    )
    assert len(history) == 6 and history[0] < history[-1] and (np.diff(history) > -1e-3).all()
    nlp.to_disk(tmp_path)
    for doc in spacy.load(tmp_path).pipe(f"so Oda {name} flew to Quito" for name in ("Tarn", "Bo")):
        assert [token.ent_type_ for token in doc] == ["", "PER", "PER", "", "", "LOC"]


def test_a_random_start_is_seeded_and_learns_the_order_of_words(trained, corpus):
    nlp, docs = trained(corpus[1], "hmm", 0, encoding="io"), corpus[1]
    other, first, again = (
        train_unlabelled(nlp, docs, labels=["A", "B", "C"], rounds=20, seed=seed)
        for seed in (1, 0, 0)
    )
    assert first == again != other and (np.diff(first) > 0).all()
    backwards = [Doc(nlp.vocab, [token.text for token in doc][::-1]) for doc in docs]
    forwards = [Doc(nlp.vocab, [token.text for token in doc]) for doc in docs]
    assert sum(log_likelihoods(nlp, forwards)) > sum(log_likelihoods(nlp, backwards))


@pytest.mark.parametrize(
    ("learner", "text", "start", "message"),
    [
        ("crf", "Oda", {"labels": ["A"]}, 'learner = "hmm"'),
        ("hmm", "Oda", {}, "Give either"),
        ("hmm", "Oda", {"labels": "PER"}, "a list of `labels`"),
        ("hmm", "Oda", {"dictionary": {"Oda": "O"}}, "no label to learn"),
        ("hmm", "Oda", {"dictionary": {"Oda Venn": "PER"}}, "must be one word"),
        ("hmm", " ", {"labels": ["A"]}, "no text"),
    ],
)
def test_bad_starts_for_baum_welch(trained, corpus, learner, text, start, message):
    nlp = trained(corpus[1], learner, 0)
    with pytest.raises(InputError, match=message):
        train_unlabelled(nlp, [nlp.make_doc(text)], **start)


def test_refusals(trained, corpus):
    docs = corpus[1]
    with pytest.raises(InputError, match="not a stream"):
        reestimate(trained(docs, "hmm", 1), iter(docs))
    with pytest.raises(InputError, match='learner = "hmm"'):
        log_likelihoods(trained(docs, "naive_bayes", 1), docs)
    with pytest.raises(InputError, match="'svm' is not one of perceptron, crf"):
        trained(docs, "svm")


def test_the_core_does_not_import_the_counting_models():
    script = (
        "import sys, spacy; spacy.blank('xx').add_pipe('perceptron_ner');"
        "sys.exit('spacy_perceptron_ner.counting' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_command_takes_a_learner(run, tmp_path):
    files = ASSETS / "train.conll", "--dev", ASSETS / "dev.conll"
    assert run("train", *files, "--learner", "hmm", "--output", tmp_path).returncode == 0
    assert recogniser_of(spacy.load(tmp_path)).current_model.learner == "hmm"
