"""Hold MISC back from CoNLL-2003, add it from 200 documents, and see what the other labels lose."""

from pathlib import Path

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.training.gold import ANNOTATED_LABELS
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline, recogniser_of
from spacy_perceptron_ner.workflows.score import Scores

from .corpora import read_split
from .measure import print_table

OLD, NEW, LATER_DOCUMENTS = ["LOC", "ORG", "PER"], ["MISC"], 200
# On dev, 20 epochs gain 1 F1 on the new label and lose another 0.2 on the old ones.
LATER_EPOCHS = 5


def keeping(docs: list[Doc], labels: list[str], *, declared: bool = False) -> list[Doc]:
    copies = [doc.copy() for doc in docs]
    for doc in copies:
        doc.ents = [ent for ent in doc.ents if ent.label_ in labels]
        if declared:
            doc.user_data[ANNOTATED_LABELS] = labels
    return copies


def old_and_new_f1(nlp: Language, docs: list[Doc]) -> list[float]:
    tally = TestSet(nlp, docs).tally()
    counts = tally.correct, tally.found, tally.gold
    return [
        Scores.of(*(sum(count[label] for label in labels) for count in counts)).f1
        for labels in (OLD, NEW)
    ]


def scores(corpora: Path, part: str, seed: int) -> dict[str, list[float]]:
    nlp = new_pipeline(seed=seed)
    train, test = (read_split(corpora, "conll2003", name, nlp) for name in ("train", part))
    earlier, later = train[:-LATER_DOCUMENTS], train[-LATER_DOCUMENTS:]
    fit(nlp, keeping(earlier, OLD))
    before = recogniser_of(nlp).current_model
    rows = {"Before": old_and_new_f1(nlp, test)}
    declared = keeping(later, NEW, declared=True)
    for name, docs in {
        "All four labels marked": later,
        "Only MISC marked, and declared so": declared,
        "The same, mixed with the earlier data": declared + keeping(earlier, OLD, declared=True),
        "Only MISC marked": keeping(later, NEW),
    }.items():
        recogniser_of(nlp).current_model = before
        fit(nlp, docs, epochs=LATER_EPOCHS, resume=True)
        rows[name] = old_and_new_f1(nlp, test)
    return rows


def main(corpora: Path, part: str = "test", seeds: int = 3) -> None:
    runs = [scores(corpora, part, seed) for seed in range(seeds)]
    rows = [[name, *np.mean([run[name] for run in runs], axis=0)] for name in runs[0]]
    print_table(["", "F1, old labels", "F1, MISC"], rows)


if __name__ == "__main__":
    typer.run(main)
