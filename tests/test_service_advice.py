"""docs/service.md, followed as it is written."""

import multiprocessing
import os
import platform
import re
import shlex
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "service.md").read_text("utf-8")
TEXTS = [f"Oda Venn sent order zq{number}x to Lima on Friday." for number in range(800)]

SERVICE_ON_ANOTHER_PROCESSOR = """
import sys
import llvmlite.binding as llvm
llvm.get_host_cpu_name = lambda: "another"
llvm.get_host_cpu_features = lambda: llvm.FeatureMap(another=True)
from numba.core import event
from spacy_perceptron_ner import load, read_gold

with event.install_recorder("numba:compile") as compiled:
    nlp = load()
    texts = [doc.text for doc in read_gold(sys.argv[1], nlp)] + ["", "Zoë\\tLima\\n\\n😀"]
    found = sum(len(doc.ents) for doc in [*nlp.pipe(texts), *map(nlp, texts)])
print(found > 0, len(compiled.buffer))
"""


@pytest.fixture(scope="module")
def service():
    names = {}
    exec(re.search(r"(?s)```python\n([^`]*memory_zone.*?)```", PAGE)[1], names)
    return names


def test_threads_get_right_answers_in_bounded_memory(service, request):
    entities, vocab = service["entities"], service["nlp"].vocab
    expected = list(map(entities, TEXTS))
    size, interval = (len([*vocab]), len(vocab.strings)), sys.getswitchinterval()
    request.addfinalizer(lambda: sys.setswitchinterval(interval))
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(entities, TEXTS)) == expected
        list(pool.map(entities, [text.replace("zq", "xj") for text in TEXTS]))
    assert all(expected)
    assert (len([*vocab]), len(vocab.strings)) == size


def test_workers_that_are_forked_while_a_thread_tags_can_tag(service):
    nlp, done = service["nlp"], threading.Event()

    def keep_tagging():
        while not done.is_set():
            nlp(TEXTS[0] * 50)

    def work():
        sys.exit(not nlp(TEXTS[1]).ents)

    thread, fork = threading.Thread(target=keep_tagging), multiprocessing.get_context("fork")
    nlp(TEXTS[0])
    thread.start()
    workers = [fork.Process(target=work, daemon=True) for _ in range(10)]
    for worker in workers:
        worker.start()
    done.set()
    thread.join()
    for worker in workers:
        worker.join(20)
    assert [worker.exitcode for worker in workers] == [0] * 10


def test_an_image_compiles_nothing_on_another_processor(tmp_path):
    variables = dict(word.split("=") for word in shlex.split(re.search("ENV (.*)", PAGE)[1]))
    variables["NUMBA_CACHE_DIR"] = str(tmp_path)
    if platform.machine() not in ("x86_64", "AMD64"):
        variables["NUMBA_CPU_NAME"] = "generic"
    image = os.environ | variables
    _, *arguments = shlex.split(re.search("RUN (.*)", PAGE)[1])
    subprocess.run([sys.executable, *arguments], env=image, check=True)
    service = [sys.executable, "-c", SERVICE_ON_ANOTHER_PROCESSOR, ROOT / "assets" / "dev.conll"]
    assert subprocess.check_output(service, env=image, text=True).split() == ["True", "0"]
