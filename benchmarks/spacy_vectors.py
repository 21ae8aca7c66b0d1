"""The rows of benchmarks.accuracy for spaCy's `ner` with word vectors. One seed."""

from pathlib import Path

import spacy
import typer

from . import spacy_peer
from .accuracy import conll_conditions, f1, share_of
from .corpora import CORPORA, read_split
from .measure import print_table


def main(corpora: Path, cache: Path, rows: list[str]) -> None:
    """CACHE keeps the trained pipelines, which take up to an hour each."""
    for row in rows:
        name = row.partition("/")[0]
        blank = spacy.blank(CORPORA[name].lang)
        train, dev, test = (read_split(corpora, name, p, blank) for p in ("train", "dev", "test"))
        folder = cache / f"{row.replace('/', '-')}-accuracy"
        path, cost = spacy_peer.trained(share_of(row, train, 0), dev, folder, "accuracy")
        nlp = spacy.load(path)
        results = [("training, s", cost.cpu_seconds), ("test", f1(nlp, test))]
        if row == "conll2003":
            results += conll_conditions(nlp, dev, test)
        print_table([row, ""], results)


if __name__ == "__main__":
    typer.run(main)
