"""Expected calibration error of `ent._.confidence`, over ten equal bins."""

from pathlib import Path

import numpy as np
import typer

from spacy_perceptron_ner.corpus import entities_of
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline

from .corpora import CORPORA, read_split
from .measure import print_table


def main(corpora: Path, names: list[str]) -> None:
    rows = []
    for name in names:
        nlp = new_pipeline(CORPORA[name].lang, confidence=True)
        fit(nlp, read_split(corpora, name, "train", nlp))
        errors = []
        for part in ("dev", "test"):
            test_set, excess, count = (
                TestSet(nlp, read_split(corpora, name, part, nlp)),
                np.zeros(10),
                0,
            )
            for gold, doc in zip(test_set.golds, test_set.predictions(), strict=True):
                right = set(entities_of(gold))
                for ent, entity in zip(doc.ents, entities_of(doc), strict=True):
                    excess[min(int(ent._.confidence * 10), 9)] += ent._.confidence - (
                        entity in right
                    )
                    count += 1
            errors.append(f"{abs(excess).sum() / count:.3f}")
        rows.append([name, *errors])
    print_table(["", "Dev", "Test"], rows)


if __name__ == "__main__":
    typer.run(main)
