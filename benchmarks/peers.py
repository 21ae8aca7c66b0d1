"""Us, spaCy's `ner` and python-crfsuite on CoNLL-2003 and on fresh Wikipedia text, in one run."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite
import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.workflows.evaluate import TestSet

from . import crfsuite_peer, spacy_peer
from .chart import draw
from .corpora import first_tokens, read_split, wikipedia_articles
from .measure import WARM_UP, Cost, cpu_seconds, median_seconds, print_table, run_python

OURS = {
    "perceptron_ner": [],
    "perceptron_ner, no lexicon": ["--no-lexicon"],
    "perceptron_ner, accurate": ["--config", "accurate"],
}
SINGLE_SENTENCES = 5_000

# A document's words, and for each whether it starts a sentence.
Text = tuple[list[str], list[bool]]


def docs_of(nlp: Language, texts: list[Text]) -> list[Doc]:
    return [Doc(nlp.vocab, words, sent_starts=list(starts)) for words, starts in texts]


def pipeline_speeds(path: Path, articles: list[Text], sentences: list[Text]) -> list[float]:
    """Tokens a second through `nlp.pipe`, and with one sentence a call. Caches start empty."""

    def seconds(texts: list[Text], tag: Callable[..., Iterator[Doc]]) -> float:
        nlp = spacy.load(path)
        nlp(WARM_UP)
        return cpu_seconds(deque, tag(nlp, docs_of(nlp, texts)), 0)

    return [
        sum(len(words) for words, _ in texts) / median_seconds(partial(seconds, texts, tag))
        for texts, tag in ((articles, Language.pipe), (sentences, map))
    ]


def crfsuite_speeds(tagger: pycrfsuite.Tagger, sentences: list[Text]) -> tuple[float, float]:
    """Tokens a second from words, and from features that are already computed."""
    featuring = tagging = 0.0
    for start in range(0, len(sentences), 1_000):
        rows: list[list[list[str]]] = []
        words = [words for words, _ in sentences[start : start + 1_000]]
        featuring += cpu_seconds(rows.extend, map(crfsuite_peer.features, words))
        tagging += cpu_seconds(deque, map(tagger.tag, rows), 0)
    tokens = sum(len(words) for words, _ in sentences)
    return tokens / (featuring + tagging), tokens / tagging


def megabytes(path: Path) -> float:
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file()) / 1e6


def main(corpora: Path, cache: Path, tokens: int = 1_000_000, chart: Path | None = None) -> None:
    """CACHE keeps spaCy's trained pipeline, which takes minutes to make."""
    blank = spacy.blank("en")
    blank.add_pipe("sentencizer")
    fresh = list(first_tokens(blank.pipe(wikipedia_articles(corpora)), tokens))
    articles = [([t.text for t in doc], [bool(t.is_sent_start) for t in doc]) for doc in fresh]
    sentences = [
        ([t.text for t in sentence], [True] + [False] * (len(sentence) - 1))
        for doc in fresh
        for sentence in doc.sents
    ]
    singles = list(islice(sentences, SINGLE_SENTENCES))
    train, dev, test = (
        read_split(corpora, "conll2003", p, blank) for p in ("train", "dev", "test")
    )
    train_file, dev_file = (corpora / "conll2003" / name for name in ("eng.train", "eng.testa"))

    def measure(path: Path, cost: Cost) -> list[float]:
        f1 = TestSet(spacy.load(path), test).tally().scores().f1
        return [f1, *pipeline_speeds(path, articles, singles), *cost, megabytes(path)]

    rows = {}
    with TemporaryDirectory() as scratch:
        model, crf = Path(scratch, "model"), Path(scratch, "crf")
        command = [
            "-m",
            "spacy_perceptron_ner",
            "train",
            train_file,
            "--dev",
            dev_file,
            "-o",
            model,
        ]
        run_python(*command, "--epochs", 1, "--config", "accurate")  # Compiles the kernels.
        for name, options in OURS.items():
            rows[name] = measure(model, run_python(*command, *options))
        rows["spaCy ner"] = measure(*spacy_peer.trained(train, dev, cache / "conll2003-efficiency"))
        for name, algorithm in (("perceptron", "ap"), ("L-BFGS", "lbfgs")):
            cost = run_python("-m", crfsuite_peer.__name__, train_file, algorithm, crf)
            tagger = crfsuite_peer.load(crf)
            speed, precomputed = crfsuite_speeds(tagger, sentences)
            f1 = crfsuite_peer.f1(tagger, test)
            rows[f"python-crfsuite, {name}"] = [f1, speed, speed, *cost, megabytes(crf)]

    print(f"{sum(map(len, fresh)):,} tokens of Wikipedia; {len(singles):,} single sentences")
    print_table(
        ["", "Test F1", "Tokens/s", "One sentence a call", "Training, s", "Peak MB", "Disk MB"],
        [[name, *row] for name, row in rows.items()],
    )
    if chart:
        draw({name: (row[1], row[0]) for name, row in rows.items()}, chart)
    ner, crfsuite = rows["spaCy ner"], rows["python-crfsuite, L-BFGS"]
    print_table(
        [
            "Times as fast as",
            "spaCy",
            "spaCy, one sentence",
            "spaCy, training",
            "CRFsuite",
            "CRFsuite, features ready",
        ],
        [
            [
                name,
                row[1] / ner[1],
                row[2] / ner[2],
                ner[3] / row[3],
                row[1] / crfsuite[1],
                row[1] / precomputed,
            ]
            for name, row in islice(rows.items(), len(OURS))
        ],
    )


if __name__ == "__main__":
    typer.run(main)
