"""The cache of machine code may cost time, and never a failure or a wrong result."""

import errno
import importlib
import multiprocessing
import shutil
import sys
import threading
from pathlib import Path

import pytest
from numba.core import config
from numba.core.compiler_lock import global_compiler_lock

from spacy_perceptron_ner import kernel

MODULES = {
    "__init__": "",
    "numbers": "FACTOR = 2\n",
    "unrelated": "",
    "inner": (
        "from .kernel import inline_kernel\nfrom .numbers import (\n    FACTOR,\n)\n"
        "@inline_kernel\ndef scale(x): return FACTOR * x\n"
    ),
    "outer": (
        "from . import inner\nfrom .kernel import kernel\n"
        "@kernel\ndef work(x): return inner.scale(x) + 1\n"
    ),
}


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A small package with its own copy of kernel.py."""
    folder = tmp_path / "sample"
    folder.mkdir()
    shutil.copy(kernel.__file__, folder)
    for name, text in MODULES.items():
        (folder / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path / "cache"))
    return folder


def start():
    """Import the package as a new process would. The result, and whether the cache gave it."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "sample"]:
        del sys.modules[name]
    work = importlib.import_module("sample.outer").work
    return work(10), bool(work.stats.cache_hits)


@pytest.mark.parametrize(
    ("module", "expected"),
    [("numbers", (31, False)), ("kernel", (21, False)), ("unrelated", (21, True))],
)
def test_an_edit_renews_what_is_built_from_it_and_nothing_else(source, module, expected):
    assert start() == (21, False)
    with (source / f"{module}.py").open("a") as file:
        file.write("FACTOR = 3\n")
    assert start() == expected


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:],
    ],
    ids=["empty", "cut", "one bit"],
)
def test_a_damaged_file_is_compiled_again(source, damage):
    start()
    for file in Path(config.CACHE_DIR).rglob("*.nbc"):
        file.write_bytes(damage(file.read_bytes()))
    assert [start(), start()] == [(21, False), (21, True)]


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS])
def test_a_cache_that_takes_no_more_is_still_read(source, monkeypatch, fault):
    def refuse(*_):
        raise OSError(fault, "refused")

    start()
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert start() == (21, True)
    shutil.rmtree(config.CACHE_DIR)
    assert [start(), start()] == [(21, False), (21, False)]


def test_code_without_bounds_checks_is_not_taken_for_code_with_them(source, monkeypatch):
    start()
    monkeypatch.setattr(config, "BOUNDSCHECK", not config.BOUNDSCHECK)
    assert start() == (21, False)


def test_a_child_forked_during_compilation_can_compile(source):
    is_compiling = threading.Event()

    def compile_slowly():
        with global_compiler_lock:
            is_compiling.set()
            threading.Event().wait(0.3)

    threading.Thread(target=compile_slowly).start()
    is_compiling.wait()
    child = multiprocessing.get_context("fork").Process(target=start, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
