"""What the commands, training and spaCy's memory zones cost. See also benchmarks.raw_text."""

import os
import shutil
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import spacy
import typer
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline

from . import crfsuite_peer, spacy_peer
from .corpora import read_split
from .measure import WARM_UP, cpu_seconds, print_table, run_python
from .samples import model_with_labels, stock_pipeline

LABEL_COUNTS = (4, 18, 100)
NEW_WORDS = (4_000_000, 20_000_000)


def first_call_ever(scratch: Path) -> None:
    program = f"import spacy_perceptron_ner as ner; ner.EntityFinder(ner.load())({WARM_UP!r})"
    with patch.dict(os.environ, NUMBA_CACHE_DIR=str(scratch / "kernels")):
        print(f"First result, compiling the kernels: {run_python('-c', program)[0]:.1f} s\n")


def race_with_crfsuite(corpora: Path, scratch: Path) -> None:
    """From Docs in memory to a model that beats the dev F1 of CRFsuite's L-BFGS."""
    nlp = new_pipeline()
    train, dev = (read_split(corpora, "conll2003", part, nlp) for part in ("train", "dev"))
    goal = crfsuite_peer.f1(crfsuite_peer.train(train, "lbfgs", scratch / "crf"), dev)
    peer = cpu_seconds(crfsuite_peer.train, train, "ap", scratch / "crf")
    for epochs in count(1):
        seconds = cpu_seconds(lambda: fit(nlp, train, epochs=epochs))  # noqa: B023
        if (f1 := TestSet(nlp, dev).tally().scores().f1) > goal:
            break
    print(f"Dev F1 {f1:.1f} against {goal:.1f} after {epochs} epochs and {seconds:.2f} s")
    print(f"CRFsuite's averaged perceptron: {peer:.2f} s, {peer / seconds:.1f} times as long\n")


def commands(corpora: Path, cache: Path, scratch: Path) -> None:
    """Whole processes, on one sentence and on CoNLL-2003."""
    small = scratch / "small.conll"
    small.write_text("Oda B-PER\nVenn I-PER\nleft O\nLisbon B-LOC\n")
    conll = [corpora / "conll2003" / f"eng.{part}" for part in ("train", "testa", "testb")]
    shutil.copy("project.yml", scratch)
    shutil.copytree("configs", scratch / "configs")
    rows: dict[str, list[float]] = {}
    for train, dev, test in ([small] * 3, conll):
        ours, model, tagged = "spacy_perceptron_ner", "training/model-best", "tagged.conll"
        variables = f"--vars.train={train}", f"--vars.dev={dev}", f"--vars.test={test}"
        paths = "--paths.train", train, "--paths.dev", dev
        for name, arguments in {
            "spacy project run train": ["spacy", "project", "run", "train", scratch, *variables],
            "spacy train": ["spacy", "train", "configs/default.cfg", *paths, "-o", "spacy"],
            "train": [ours, "train", train, "--dev", dev, "-o", model],
            "evaluate": [ours, "evaluate", model, test],
            "evaluate --report": [ours, "evaluate", model, test, "--report", "errors.html"],
            "tag": [ours, "tag", test, "--model", model, "-o", tagged],
            "score": [ours, "score", tagged],
            "convert": [ours, "convert", train, "converted.spacy"],
        }.items():
            cost = run_python("-m", *arguments, folder=scratch)
            rows.setdefault(name, []).append(cost.cpu_seconds)
    print_table(["Seconds", "One sentence", "CoNLL-2003"], [[n, *row] for n, row in rows.items()])
    blank = spacy.blank("en")
    splits = (read_split(corpora, "conll2003", part, blank) for part in ("train", "dev"))
    _, cost = spacy_peer.trained(*splits, cache / "conll2003-efficiency")
    ratio = cost.cpu_seconds / rows["spacy project run train"][1]
    print(f"`spacy train` with `ner` takes {ratio:.0f} times as long as the project\n")


def by_labels(corpora: Path) -> None:
    rows = [[n, cpu_seconds(model_with_labels, corpora, n)] for n in LABEL_COUNTS]
    print_table(["Labels", "Training on 300 documents, s"], rows)


def shards(corpora: Path, scratch: Path, copies: int = 4) -> None:
    """By the clock, with start-up, so this needs two idle cores."""
    dump, corpus = corpora / "unlabelled_wikipedia", scratch / "corpus"
    for copy in range(copies):
        shutil.copytree(dump, corpus / str(copy), copy_function=shutil.copyfile)
    words = copies * sum(len(file.read_text("utf-8").split()) for file in dump.iterdir())
    rows = []
    for name, flags in {"One process": [], "Two Dask workers": ["--workers", 2]}.items():
        start, output = time.perf_counter(), ["--output-dir", scratch / name]
        cost = run_python("-m", "spacy_perceptron_ner", "tag", corpus, "--lines", *output, *flags)
        rows.append([name, time.perf_counter() - start, *cost])
    print_table([f"{words:,} words in shards", "Seconds", "CPU seconds", "Peak MB"], rows)


def tag_in_memory_zones(words: int) -> None:
    """Each word comes once."""
    nlp, new = stock_pipeline(), map("zq{:x}".format, range(words))
    nlp(WARM_UP)
    # spaCy would spend minutes on lexical attributes, which the component does not read.
    nlp.vocab.lex_attr_getters = {}
    for texts in minibatch(minibatch(new, 200), 50):
        with nlp.memory_zone():
            list(nlp.pipe(Doc(nlp.vocab, text) for text in texts))


def memory_zones() -> None:
    for words in NEW_WORDS:
        program = f"from {__spec__.name} import *; tag_in_memory_zones({words})"
        print(f"Peak over {words:,} new words in zones: {run_python('-c', program)[1]:.0f} MB")


def main(corpora: Path, cache: Path) -> None:
    """CACHE keeps spaCy's trained pipeline, as for benchmarks.peers."""
    with TemporaryDirectory() as folder:
        corpora, scratch = corpora.resolve(), Path(folder)
        first_call_ever(scratch)
        race_with_crfsuite(corpora, scratch)
        commands(corpora, cache, scratch)
        by_labels(corpora)
        shards(corpora, scratch)
        memory_zones()


if __name__ == "__main__":
    typer.run(main)
