"""CPU time through each interface that users call, on small and large inputs."""

import os
import shutil
from collections import deque
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import typer

from spacy_perceptron_ner import extend_tokenizer
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline

from . import crfsuite_peer, service, spacy_peer
from .corpora import first_tokens, read_split, wikipedia_articles
from .measure import cpu_seconds, print_table, run_python

SENTENCE = "Oda Venn left Lisbon on Friday."
SIZES = (1_000_000, 10_000_000)


def first_results(scratch: Path) -> None:
    """Whole processes that load a pipeline and tag one sentence."""
    ours = "nlp = spacy.blank('en'); nlp.add_pipe('perceptron_ner')"

    def seconds(loading: str) -> float:
        return run_python("-c", f"import spacy; {loading}; nlp({SENTENCE!r})").cpu_seconds

    peer = min(seconds("nlp = spacy.load('en_core_web_sm')") for _ in range(3))
    os.environ["NUMBA_CACHE_DIR"] = str(scratch / "kernels")
    cold, warm = seconds(ours), min(seconds(ours) for _ in range(3))
    del os.environ["NUMBA_CACHE_DIR"]
    rows = {"en_core_web_sm": peer, "Ours, compiling": cold, "Ours, kernels cached": warm}
    print_table(
        ["First result", "Seconds", "Ratio"],
        [[name, f"{cost:.2f}", cost / peer] for name, cost in rows.items()],
    )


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


def by_labels(corpora: Path, scratch: Path) -> None:
    """Tagging tokenized Wikipedia text, which repeats after 4 million tokens."""
    rows = []
    for labels in service.LABEL_COUNTS:
        model, row = scratch / str(labels), [str(labels)]
        row.append(cpu_seconds(service.train, corpora / "conll2003" / "eng.train", labels, model))
        for size in SIZES:
            nlp, seconds = extend_tokenizer(spacy.load(model)), 0.0
            texts = cycle(wikipedia_articles(corpora, "wiki_*"))
            for docs in spacy.util.minibatch(first_tokens(map(nlp.make_doc, texts), size), 1000):
                seconds += cpu_seconds(deque, nlp.pipe(docs), 0)
            row.append(size / seconds)
        rows.append(row)
    print_table(["Labels", "Training, s", *(f"Tokens/s over {size:,}" for size in SIZES)], rows)


def main(corpora: Path, cache: Path) -> None:
    """CACHE keeps spaCy's trained pipeline, as for benchmarks.peers."""
    with TemporaryDirectory() as folder:
        corpora, scratch = corpora.resolve(), Path(folder)
        first_results(scratch)
        race_with_crfsuite(corpora, scratch)
        commands(corpora, cache, scratch)
        by_labels(corpora, scratch)


if __name__ == "__main__":
    typer.run(main)
