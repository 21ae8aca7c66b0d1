"""What we rely on that Numba, llvmlite and spaCy do not promise.

Run this before raising their bounds.
tests/test_kernel.py covers the cache's hooks, and tests/chain/test_simd.py the code generation.
"""

import re
from pathlib import Path

import numpy as np
import pytest
import spacy
from numba.core.errors import NumbaError

import spacy_perceptron_ner
from spacy_perceptron_ner.kernel import inline_kernel, kernel
from spacy_perceptron_ner.private_names import ENGLISH_NUMBER_WORDS, WatchedTokenizer, extension_key

SOURCE = Path(spacy_perceptron_ner.__file__).parent


def test_only_two_modules_reach_into_numba_or_llvmlite():
    users = [
        path.relative_to(SOURCE).as_posix()
        for path in sorted(SOURCE.rglob("*.py"))
        if re.search(r"(from|import) (numba\.(core|misc)|llvmlite)", path.read_text("utf-8"))
    ]
    assert users == ["chain/simd.py", "kernel.py"]


def test_a_kernel_cannot_allocate():
    with pytest.raises((NumbaError, RuntimeError), match="NRT"):
        kernel(lambda size: np.zeros(size))(3)


def test_a_kernel_releases_the_gil_and_counts_no_references():
    index = 0  # A closure is not cached, so its code can be inspected.
    first = inline_kernel(lambda values: values[index])
    assert first(np.arange(3, 5)) == 3
    (code,) = first.inspect_llvm().values()
    assert "PyEval_SaveThread" in code and "alwaysinline" in code and "NRT_" not in code


def test_spacy_keeps_extensions_and_reports_changed_rules_as_we_expect(request):
    nlp, changes = spacy.blank("en"), []
    spacy.tokens.Span.set_extension("probe", default=None)
    request.addfinalizer(lambda: spacy.tokens.Span.remove_extension("probe"))
    doc = nlp("one two")
    doc[1:]._.probe = 5
    assert doc.user_data[extension_key("probe", 4, 7)] == 5
    assert all(nlp.vocab[word].like_num for word in ENGLISH_NUMBER_WORDS)

    tokenizer = WatchedTokenizer(nlp.vocab)
    tokenizer.rules_changed = lambda: changes.append(True)
    tokenizer.add_special_case("a", [{"ORTH": "a"}])
    assert changes.pop()
    changes.clear()
    tokenizer.url_match = None
    assert changes


def test_the_tests_run_kernels_with_bounds_checks():
    index = 2
    with pytest.raises(IndexError):
        kernel(lambda values: values[index])(np.arange(2))
