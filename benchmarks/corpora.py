"""Where each public corpus lies in the folder that the benchmarks are given."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.corpus import ReadOptions, read_gold


class Corpus(NamedTuple):
    lang: str
    train: str
    dev: str | None
    test: str
    charset: str = "utf-8"


CORPORA = {
    "conll2003": Corpus("en", "eng.train", "eng.testa", "eng.testb"),
    "conll2002_es": Corpus("es", "esp.train", "esp.testa", "esp.testb"),
    "bc5cdr": Corpus("en", "train.tsv", "devel.tsv", "test.tsv"),
    "wnut17": Corpus("en", "wnut17train.conll", "emerging.dev.conll", "emerging.test.annotated"),
    "mit_restaurant": Corpus("en", "train.bio", None, "test.bio"),
    "uner_da_ddt": Corpus("da", *(f"da_ddt-ud-{part}.iob2" for part in ("train", "dev", "test"))),
    "uner_pt_bosque": Corpus(
        "pt", *(f"pt_bosque-ud-{part}.iob2" for part in ("train", "dev", "test"))
    ),
    "zh_resume": Corpus("zh", *(f"{part}.char.bmes" for part in ("train", "dev", "test"))),
}

# No model has learned from these files.
_FRESH_WIKIPEDIA = "wiki_2*"
_ARTICLE = re.compile(r"<doc [^\n]*\n(.*?)</doc>", re.DOTALL)


def read_split(folder: Path, name: str, part: str, nlp: Language) -> list[Doc]:
    file, options = getattr(CORPORA[name], part), ReadOptions(CORPORA[name].charset)
    return list(read_gold(folder / name / file, nlp, options)) if file else []


def wikipedia_articles(
    folder: Path, files: str = _FRESH_WIKIPEDIA, dump: str = "unlabelled_wikipedia"
) -> Iterator[str]:
    for path in sorted((folder / dump).glob(files)):
        yield from map(str.strip, _ARTICLE.findall(path.read_text("utf-8")))


def first_tokens(docs: Iterator[Doc], count: int) -> Iterator[Doc]:
    """Whole Docs, until they hold `count` tokens."""
    for doc in docs:
        if count <= 0:
            return
        count -= len(doc)
        yield doc
