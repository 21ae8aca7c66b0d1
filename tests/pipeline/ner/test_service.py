"""Results that depend on nothing but the Doc, in threads, processes and memory zones."""

import json
import multiprocessing
import random
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc

from spacy_perceptron_ner.features import scorer


def results(docs):
    return [[[ent.text, ent.label_, ent._.confidence] for ent in doc.ents] for doc in docs]


@pytest.fixture(scope="module")
def expected(trained, texts):
    """Each text's result from a component that has seen no other."""
    nlp = trained(confidence=True)
    ner, data = nlp.get_pipe("ner"), nlp.get_pipe("ner").to_bytes()
    return results(ner.from_bytes(data)(nlp.make_doc(text)) for text in texts)


@pytest.mark.parametrize("cache_bytes", [scorer.CACHE_BYTES, 20_000])
def test_batches_order_and_the_cache_change_nothing(
    trained, texts, expected, monkeypatch, cache_bytes
):
    monkeypatch.setattr(scorer, "CACHE_BYTES", cache_bytes)
    nlp = trained(confidence=True)
    for batch_size in (1, 3, 1000):
        order = random.Random(batch_size).choices(range(len(texts)), k=60)
        docs = nlp.pipe((texts[position] for position in order), batch_size=batch_size)
        assert results(docs) == [expected[position] for position in order]


def test_threads_share_one_component(trained, texts, expected, monkeypatch, request):
    monkeypatch.setattr(scorer, "CACHE_BYTES", 20_000)
    interval = sys.getswitchinterval()
    request.addfinalizer(lambda: sys.setswitchinterval(interval))
    sys.setswitchinterval(1e-5)
    nlp = trained(confidence=True)
    with ThreadPoolExecutor(4) as pool:
        assert results(pool.map(nlp, texts * 10)) == expected * 10


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes(trained, texts, expected, monkeypatch, method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system cannot {method}")
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    nlp = trained(confidence=True)
    nlp(texts[0])
    assert results(nlp.pipe(texts, n_process=2, batch_size=3)) == expected
    assert results(nlp.pipe(texts)) == expected


def test_memory_zones_change_nothing(trained, texts, expected):
    nlp = spacy.blank("xx")
    nlp.add_pipe("ner", source=trained(confidence=True))
    for _ in range(2):
        with nlp.memory_zone():
            assert results(nlp.pipe(texts)) == expected
    assert results(nlp.pipe(texts)) == expected


def test_the_vocabulary_grows_only_by_the_tokenizer(trained):
    nlp, alone = trained(confidence=True), trained()
    for number in range(500):
        nlp(f"order zq{number}x shipped")
        alone.make_doc(f"order zq{number}x shipped")
    assert set(nlp.vocab.strings) == set(alone.vocab.strings)


def test_memory_is_flat_over_ever_new_words(trained, monkeypatch, request):
    monkeypatch.setattr(scorer, "CACHE_BYTES", 100_000)
    nlp, held = trained(), []
    nlp("Warm up.")
    tracemalloc.start()
    request.addfinalizer(tracemalloc.stop)
    for zone in range(24):
        with nlp.memory_zone():
            nlp(Doc(nlp.vocab, [f"z{zone}q{number}" for number in range(500)]))
        held.append(tracemalloc.get_traced_memory()[0])
    assert max(held[12:]) - max(held[:12]) < 100_000


def test_a_long_doc_without_sentence_starts_is_tagged_evenly(trained):
    nlp = trained(confidence=True)
    doc = nlp(Doc(nlp.vocab, ["Ingrid", "Solheim", "went", "to", "Dublin", "and"] * 10_000))
    assert [entity.label_ for entity in doc.ents] == ["PER", "LOC"] * 10_000


def test_a_blank_pipeline_does_not_import_numba(start_python):
    script = "import sys, spacy; spacy.blank('en'); print('numba' in sys.modules)"
    assert start_python("-c", script)() == "False\n"


TRAIN_AND_TAG = """
import hashlib, json, sys
import spacy
from spacy.training import Corpus

model, corpus, *texts = sys.argv[1:]
nlp = spacy.load(model, config={"components.ner.confidence": True})
results = [[[e.text, e.label_, e._.confidence] for e in doc.ents] for doc in nlp.pipe(texts)]
examples = list(Corpus(corpus)(nlp))
nlp.initialize(lambda: examples)
for _ in range(3):
    nlp.update(examples)
print(json.dumps([results, hashlib.sha256(nlp.get_pipe("ner").to_bytes()).hexdigest()]))
"""


def test_processes_agree_whatever_their_hash_seed_and_bounds_checks(
    start_python, model_path, corpus_paths, texts, expected
):
    job = ("-c", TRAIN_AND_TAG, model_path, corpus_paths["dev"], *texts)
    running = [start_python(*job, PYTHONHASHSEED=n + 1, NUMBA_BOUNDSCHECK=n) for n in (0, 1)]
    as_released, checked = (finish() for finish in running)
    assert as_released == checked
    assert json.loads(checked)[0] == expected
