"""Nested entities: us and spaCy's `spancat`, on GermEval 2014 and GENIA."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

import spacy
import typer
from spacy.cli.init_config import init_config
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner import EntityFinder, train
from spacy_perceptron_ner.corpus import ReadOptions, read_gold
from spacy_perceptron_ner.corpus.docs import bare_doc
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.evaluate.analysis import evaluate

from . import spacy_peer
from .measure import WARM_UP, Cost, cpu_seconds, median_seconds, print_table, timed

KEY = "sc"
_GENIA_DEV_SENTENCES = 250
_THRESHOLDS = (0.5, 0.4, 0.3, 0.2)


class Schedule(NamedTuple):
    """How `spancat` trains."""

    longest: int  # Its suggester offers all spans up to this length, which is 99% of the gold.
    epochs: int
    steps_between_scores: int


SCHEDULES = {"germeval2014": Schedule(5, 7, 450), "genia": Schedule(7, 30, 150)}


def _read(path: Path, lang: str) -> list[Doc]:
    docs = list(read_gold(path, spacy.blank(lang), ReadOptions(spans_key=KEY)))
    for doc in docs:
        doc.has_unknown_spaces = True  # So `spacy train` keeps the corpus's tokens.
    return docs


def read_parts(corpora: Path, name: str) -> list[list[Doc]]:
    """Train, dev and test. Our copy of GENIA has no train file, so its dev file is split."""
    if name == "genia":
        dev, test = (_read(corpora / name / f"{part}.jsonlines", "en") for part in ("dev", "test"))
        return [dev[:-_GENIA_DEV_SENTENCES], dev[-_GENIA_DEV_SENTENCES:], test]
    with TemporaryDirectory() as scratch, ZipFile(corpora / name / "GermEval2014.zip") as archive:
        members = [f"GermEval2014/germ.{part}.iob2" for part in ("train", "dev", "test")]
        return [_read(Path(archive.extract(member, scratch)), "de") for member in members]


def spancat(name: str, docs: list[Doc], dev: list[Doc], cache: Path) -> tuple[Path, Cost]:
    """At its best step and threshold on `dev`, as ours is at its best epoch and bias."""
    schedule = SCHEDULES[name]
    config = init_config(lang=docs[0].lang_, pipeline=["spancat"], silent=True)
    config["components"]["spancat"]["suggester"]["sizes"] = list(range(1, schedule.longest + 1))
    config["training"].update(
        max_epochs=schedule.epochs, eval_frequency=schedule.steps_between_scores
    )
    best, cost = spacy_peer.trained_by(config, docs, dev, cache / f"{name}-spancat")
    tuned = best.with_name("model-tuned")
    if not tuned.exists():
        nlp = spacy.load(best)
        settings, test_set = nlp.get_pipe("spancat").cfg, TestSet(nlp, dev, spans_key=KEY)

        def f1_at(threshold: float) -> float:
            settings["threshold"] = threshold
            return test_set.tally(with_tokens=False).scores().f1

        settings["threshold"] = max(_THRESHOLDS, key=f1_at)
        nlp.to_disk(tuned)
    return tuned, cost


def _seconds_from_tokens(nlp: Language, test: list[Doc]) -> float:
    return cpu_seconds(deque, nlp.pipe([bare_doc(nlp, doc) for doc in test]), 0)


def _seconds_from_text(nlp: Language, test: list[Doc]) -> float:
    tagger = nlp if "spancat" in nlp.pipe_names else EntityFinder(nlp)
    tagger(WARM_UP)
    return cpu_seconds(deque, tagger.pipe([doc.text for doc in test]), 0)


def measure(path: Path, test: list[Doc]) -> list[float]:
    """Scores, and tokens a second with caches that start empty."""

    def trial(seconds: Callable[[Language, list[Doc]], float]) -> float:
        nlp = spacy.load(path)
        nlp(WARM_UP)
        return seconds(nlp, test)

    result = evaluate(spacy.load(path), [(doc, None) for doc in test], spans_key=KEY)
    assert result.inner
    speeds = [
        sum(map(len, test)) / median_seconds(partial(trial, seconds))
        for seconds in (_seconds_from_tokens, _seconds_from_text)
    ]
    return [*result.tally.scores(), result.inner["recall"], *speeds]


def main(corpora: Path, cache: Path, only: str | None = None) -> None:
    """CACHE keeps the `spancat` pipelines, which take minutes to train."""
    for name in [only] if only else SCHEDULES:
        docs, dev, test = read_parts(corpora, name)
        peer, cost = spancat(name, docs, dev, cache)
        alone = {"lexicon": False, "head_start_tokens": 0}
        nlp, seconds = timed(
            partial(train, dev=dev, lang=docs[0].lang_, spans_key=KEY, **alone), docs
        )
        with TemporaryDirectory() as folder:
            nlp.to_disk(folder)
            ours, theirs = measure(Path(folder), test), measure(peer, test)
        print_table(
            [name, "P", "R", "F1", "Inner R", "Tokens/s", "From text", "Training, s"],
            [["perceptron_ner", *ours, seconds], ["spancat", *theirs, cost.cpu_seconds]],
        )
        f1, speed, from_text = ours[2] - theirs[2], ours[4] / theirs[4], ours[5] / theirs[5]
        print(f"F1 {f1:+.1f}, at {speed:.0f} times the speed ({from_text:.0f} from text)\n")


if __name__ == "__main__":
    typer.run(main)
