"""What a transformer as the teacher gives on CoNLL-2003, and what it costs."""

import random
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import mean
from typing import Annotated

import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner import train
from spacy_perceptron_ner.corpus import ReadOptions, read_texts
from spacy_perceptron_ner.workflows.distill.encoder import Encoder
from spacy_perceptron_ner.workflows.distill.encoder_pipeline import pipeline_of
from spacy_perceptron_ner.workflows.pipelines import new_pipeline

from .accuracy import f1, share_of
from .corpora import first_tokens, read_split
from .measure import cpu_seconds, median_seconds, print_table, timed

app = typer.Typer()


def news(corpora: Path) -> Iterator[str]:
    for article in sorted(corpora.glob("unlabelled_bbc/*/*.txt")):
        yield article.read_text("utf-8", errors="replace")  # One is not UTF-8.
    yield from read_texts(corpora / "unlabelled_wikinews")
    # This file has no header, and a backslash for each line break.
    summaries = read_texts(corpora / "unlabelled_ag_news", ReadOptions(word_column=3))
    yield from (summary.replace("\\", " ") for summary in summaries)


def tagging_seconds(nlp: Language, docs: list[Doc]) -> float:
    texts = [doc.text for doc in docs]
    return median_seconds(lambda: cpu_seconds(lambda: list(nlp.pipe(texts))))


@app.command()
def students(
    corpora: Path,
    work: Annotated[Path, typer.Argument(help="Keeps what is done, for a run that goes on.")],
    rows: Annotated[list[str], typer.Argument(help="conll2003, or conll2003/10 for a tenth.")],
    encoder: str = "FacebookAI/roberta-base",
    seeds: int = 3,
    teacher_epochs: int | None = None,
    news_tokens: Annotated[int, typer.Option(help="Use no more of the news.")] = sys.maxsize,
) -> None:
    """Means over students of one teacher. The minutes are those of the slowest, with the teacher.

    After an interruption they cover only what was left.
    """
    nlp = new_pipeline()
    full, dev, test = (read_split(corpora, "conll2003", it, nlp) for it in ("train", "dev", "test"))
    texts = list(news(corpora))
    random.Random(0).shuffle(texts)
    further = list(first_tokens(map(nlp.make_doc, texts), news_tokens))

    def measure(row: str, seed: int) -> dict[str, float]:
        gold, start = share_of(row, full, 0), time.perf_counter()
        student = train(
            gold,
            dev=dev,
            teacher=f"hf:{encoder}",
            unlabelled=chain(full, further),  # `train` leaves out the gold's own texts.
            teacher_epochs=teacher_epochs,
            cache=work,
            seed=seed,
            note=partial(typer.echo, err=True),
        )
        minutes = (time.perf_counter() - start) / 60
        alone = train(gold, dev=dev, seed=seed)
        return {
            **{f"Dev, {name}": score for name, score in student.meta["teaching"].items()},
            "Test, student": f1(student, test),
            "Test, alone": f1(alone, test),
            "Student's speed": tagging_seconds(alone, test) / tagging_seconds(student, test),
            "Minutes": minutes,
        }

    file = work / "results.json"
    done, table = srsly.read_json(file) if file.exists() else {}, []
    for row in rows:
        runs = []
        for seed in range(seeds):
            if (key := f"{row} {encoder} {teacher_epochs} {news_tokens} {seed}") not in done:
                done[key] = measure(row, seed)
                srsly.write_json(file, done)
            runs.append(done[key])
        figures = {
            name: (max if name == "Minutes" else mean)(run[name] for run in runs)
            for name in runs[0]
        }
        table.append([row, *(f"{figure:.2f}" for figure in figures.values())])
    print_table(["", *figures], table)


@app.command()
def precision(corpora: Path, model: str = "dslim/bert-base-NER", tokens: int = 7_000) -> None:
    """A token classifier's F1 on a sample of the dev file, in float32 and as `distill` runs it."""
    nlp = new_pipeline()
    dev = read_split(corpora, "conll2003", "dev", nlp)
    random.Random(0).shuffle(dev)
    rest = iter(dev)
    sample, trial = list(first_tokens(rest, tokens)), list(first_tokens(rest, 5_000))
    table = []
    for name, is_exact in (("float32", True), ("As chosen", False)):
        teacher = pipeline_of(Encoder(model, is_exact=is_exact), nlp)
        f1(teacher, trial[:1] if is_exact else trial)  # The precision is chosen on the first text.
        score, seconds = timed(f1, teacher, sample)
        table.append([name, f"{score:.2f}", round(sum(map(len, sample)) / seconds)])
    print_table(["", "F1", "Tokens a CPU second"], table)


if __name__ == "__main__":
    app()
