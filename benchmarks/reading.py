"""Reading CoNLL-2003 against `spacy convert`: python -m benchmarks.reading CORPORA_FOLDER"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.training.converters import conll_ner_to_docs

from spacy_perceptron_ner.corpus import read_gold

from .measure import cpu_seconds, run_python

RUNS = 3

Timer = Callable[[], float]


def best_time(timer: Timer) -> float:
    return min(timer() for _ in range(RUNS))


def compare(task: str, ours: Timer, theirs: Timer) -> None:
    our_time, their_time = best_time(ours), best_time(theirs)
    print(f"{task}: ours {our_time:.2f} s, spaCy {their_time:.2f} s, {their_time / our_time:.1f}x")


def run(*arguments: object) -> float:
    return run_python("-m", *arguments).cpu_seconds


def convert(path: Path) -> int:
    return sum(map(len, conll_ner_to_docs(path.read_text("utf-8"), n_sents=0, no_print=True)))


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

        compare("File to Docs", *(partial(cpu_seconds, job, path) for job in (read, convert)))
        compare(
            "Command, to .spacy",
            partial(run, "spacy_perceptron_ner", "convert", path, Path(scratch, "ours.spacy")),
            partial(run, "spacy", "convert", path, scratch, "--converter=ner", "--n-sents=0"),
        )
        seconds = best_time(partial(cpu_seconds, read, longer))
        print(f"Ten copies in one file, to Docs: {seconds:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
