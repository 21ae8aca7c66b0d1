import os
import subprocess
import sys
from functools import cache
from itertools import permutations

import numpy as np
import pytest
import spacy
from hypothesis import settings

from spacy_perceptron_ner.cli import main

# Every kernel checks its bounds, in the processes that tests start too.
os.environ["NUMBA_BOUNDSCHECK"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run():
    """Run `perceptron-ner` in a process of its own, as a user does."""

    def run(*arguments, stdin=None, **options):
        command = [sys.executable, "-m", "spacy_perceptron_ner", *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", check=False, **options
        )

    return run


@pytest.fixture
def command(monkeypatch, capsys):
    """Run the command's entry point in this process: its status, output and notes."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["perceptron-ner", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return command


@pytest.fixture(scope="session")
def marked():
    """A Doc from text such as "[PER Oda Venn] left", in which ? marks an unknown token."""
    vocab = spacy.blank("en").vocab

    def marked(text):
        words, tags, label = [], [], None
        for word in text.split(" "):
            if word.startswith("["):
                prefix, label = "B", word[1:]
                continue
            tags.append(f"{prefix}-{label}" if label else None if word[0] == "?" else "O")
            words.append(word.lstrip("?").rstrip("]"))
            prefix, label = "I", None if word.endswith("]") else label
        return spacy.tokens.Doc(vocab, words=words, ents=tags)

    return marked


@pytest.fixture(scope="session")
def nested_docs():
    """Three layers, a label within itself, and two labels on one word, in `doc.spans["sc"]`."""
    nlp, docs = spacy.blank("xx"), []
    for a, b, c, d in permutations(["Lima", "Quito", "Oslo", "Porto"]):
        doc = nlp(f"She left the Bank of {a} Fund for {b} and Real {c}, as {d} won.")
        spans = [(3, 7, "ORG"), (3, 6, "ORG"), (5, 6, "LOC"), (8, 9, "LOC"), (10, 12, "TEAM")]
        spans += [(11, 12, "LOC"), (14, 15, "TEAM"), (14, 15, "LOC")]
        doc.spans["sc"] = [spacy.tokens.Span(doc, *span) for span in spans]
        doc.ents = spacy.util.filter_spans(doc.spans["sc"])
        docs.append(doc)
    return docs


def segmentations(start, length, label_count):
    """Every set of entities that do not overlap, as tuples of start, end and label."""
    if start == length:
        yield ()
        return
    yield from segmentations(start + 1, length, label_count)
    for end in range(start + 1, length + 1):
        for rest in segmentations(end, length, label_count):
            for label in range(label_count):
                yield ((start, end, label), *rest)


def states_of(spans, length):
    states = [0] * length
    for start, end, label in spans:
        roles = [3] if end - start == 1 else [0, *[1] * (end - start - 2), 2]
        states[start:end] = [1 + 4 * label + role for role in roles]
    return states


def has_touching_pair(spans):
    ends = {(end, label) for _, end, label in spans}
    return any((start, label) in ends for start, _, label in spans)


@pytest.fixture(scope="session")
def every_path():
    """All legal readings of some tokens, written from the definition: their spans and states."""

    @cache
    def every_path(encoding, length, label_count):
        readings = [
            spans
            for spans in segmentations(0, length, label_count)
            if encoding != "io" or not has_touching_pair(spans)
        ]
        return readings, np.int32([states_of(spans, length) for spans in readings])

    return every_path
