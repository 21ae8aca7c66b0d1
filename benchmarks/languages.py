"""Beyond English: F1 with and without vectors, and the F1 and speed of a German student."""

from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Annotated
from zipfile import ZipFile

import spacy
import typer
from spacy.language import Language

from spacy_perceptron_ner import read_gold, train
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.evaluate.labels import LabelMap

from . import samples
from .accuracy import f1
from .corpora import CORPORA, read_split
from .measure import cpu_seconds, print_table, run_python
from .raw_text import PEER_SHARE, finding, piping

ROWS = ("conll2002_es", "uner_da_ddt", "uner_pt_bosque", "zh_resume")
TEACHER = "de_core_news_md"
NAMES = LabelMap(only=("PER", "ORG", "LOC"))
_TIMED_WORDS = 500_000

app = typer.Typer()


@app.command()
def accuracy(
    corpora: Path, rows: Annotated[list[str] | None, typer.Argument()] = None, seeds: int = 3
) -> None:
    """Test F1 as the mean over seeds. The last column needs the language's `md` pipeline."""
    table = []
    for name in rows or ROWS:
        lang = CORPORA[name].lang
        blank, package = spacy.blank(lang), f"{lang}_core_news_md"
        docs, dev, test = (
            read_split(corpora, name, each, blank) for each in ("train", "dev", "test")
        )
        sources = [None, spacy.load(package)] if spacy.util.is_package(package) else [None]
        row = [name]
        for vectors in sources:
            runs = (train(docs, dev=dev, lang=lang, vectors=vectors, seed=n) for n in range(seeds))
            row.append(f"{mean(f1(nlp, test) for nlp in runs):.2f}")
        table.append([*row, ""][:3])
    print_table(["Test F1", "Defaults", "With `md` vectors"], table)


@app.command()
def german(corpora: Path, student: Path) -> None:
    """Distil the teacher into the folder `student`, unless that is done, and compare the two."""
    if not student.exists():
        text = corpora / "unlabelled_wikipedia_de"
        run_python("-m", "spacy_perceptron_ner", "distill", TEACHER, text, "--output", student)
    with (
        TemporaryDirectory() as scratch,
        ZipFile(corpora / "germeval2014/GermEval2014.zip") as file,
    ):
        path = Path(file.extract("GermEval2014/germ.test.iob2", scratch))
        test = list(read_gold(path, spacy.blank("de")))
    table, ours = [], partial(spacy.load, student)
    for name, load, job, words in [
        ("The teacher's `ner`", _teacher, piping, _TIMED_WORDS // PEER_SHARE),
        ("Student, `nlp.pipe`", ours, piping, _TIMED_WORDS),
        ("Student, `EntityFinder`", ours, finding, _TIMED_WORDS),
    ]:
        texts = samples.first_words(samples.german(corpora), words)
        speed = sum(len(text.split()) for text in texts) / cpu_seconds(job(load)(texts))
        table.append([name, TestSet(load(), test, labels=NAMES).tally().scores().f1, speed])
    rows = [[*row, row[-1] / table[0][-1]] for row in table]
    print_table(["GermEval test", "F1", "Words a second", "Times the teacher's"], rows)


def _teacher() -> Language:
    return spacy.load(TEACHER, enable="ner")


if __name__ == "__main__":
    app()
