"""Nested entities: us and spaCy's `spancat`, on GermEval 2014 and GENIA."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

import spacy
from spacy.cli.init_config import init_config
from spacy.tokens import Doc

from spacy_perceptron_ner.corpus import ReadOptions, read_gold

from . import spacy_peer
from .measure import Cost

KEY = "sc"
_GENIA_DEV_SENTENCES = 250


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


def spancat(name: str, train: list[Doc], dev: list[Doc], cache: Path) -> tuple[Path, Cost]:
    schedule = SCHEDULES[name]
    config = init_config(lang=train[0].lang_, pipeline=["spancat"], silent=True)
    config["components"]["spancat"]["suggester"]["sizes"] = list(range(1, schedule.longest + 1))
    config["training"].update(
        max_epochs=schedule.epochs, eval_frequency=schedule.steps_between_scores
    )
    return spacy_peer.trained_by(config, train, dev, cache / f"{name}-spancat")
