"""Reading CoNLL-2003 against `spacy convert`: python -m benchmarks.reading CORPORA_FOLDER"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.training.converters import conll_ner_to_docs

from spacy_perceptron_ner.corpus import read_gold

RUNS = 3


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_time(job: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = cpu_time()
        job()
        times.append(cpu_time() - start)
    return min(times)


def compare(task: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    our_time, their_time = best_time(ours), best_time(theirs)
    print(f"{task}: ours {our_time:.2f} s, spaCy {their_time:.2f} s, {their_time / our_time:.1f}x")


def run(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, capture_output=True)


def read(path: Path) -> int:
    """Each run has a new vocabulary to fill, as spaCy's converter does."""
    return sum(map(len, read_gold(path, spacy.blank("en"))))


def main(corpora: Path) -> None:
    with TemporaryDirectory() as scratch:
        # spaCy's converter knows only this spelling of the mark.
        lines = (corpora / "conll2003" / "eng.train").read_text("utf-8").splitlines()
        text = "".join(
            "-DOCSTART- -X- O O\n" if line.startswith("-DOCSTART-") else f"{line}\n"
            for line in lines
        )
        path, longer = Path(scratch, "train.conll"), Path(scratch, "longer.conll")
        path.write_text(text, "utf-8")
        longer.write_text(f"{text}\n" * 10, "utf-8")

        compare(
            "File to Docs",
            partial(read, path),
            lambda: list(conll_ner_to_docs(path.read_text("utf-8"), n_sents=0, no_print=True)),
        )
        compare(
            "Command, to .spacy",
            partial(run, "spacy_perceptron_ner", "convert", path, Path(scratch, "ours.spacy")),
            partial(run, "spacy", "convert", path, scratch, "--converter=ner", "--n-sents=0"),
        )
        print(f"Ten copies in one file, to Docs: {best_time(partial(read, longer)):.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
