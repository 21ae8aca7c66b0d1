"""The annotation loop: python -m benchmarks.annotation CORPORA [start|suggest|audit|time]..."""

import random
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mean

from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner import read_gold, train
from spacy_perceptron_ner.corpus import Entity, entities_of
from spacy_perceptron_ner.corpus.docs import set_entities
from spacy_perceptron_ner.workflows.annotation.audit import audit
from spacy_perceptron_ner.workflows.annotation.suggest import suggest
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.fit import fit
from spacy_perceptron_ner.workflows.pipelines import new_pipeline

from .corpora import read_split
from .measure import print_table, run_python

SEEDS = 3
# The English model has learned from none of these. The second of each pair is for scoring.
PILES = {
    "prodigy_drugs": ("drugs_training.jsonl", "drugs_eval.jsonl"),
    "bc5cdr": ("train.tsv", "test.tsv"),
    "conll2003": ("eng.train", "eng.testb"),
}
BUDGET, ROUND = 300, 50
RANDOM_SIZES = (300, 450, 600, 900, 1_200)
CORRUPTED = 0.02


def f1_of(nlp: Language, test: list[Doc]) -> float:
    return TestSet(nlp, test).tally(with_tokens=False).scores().f1


def start(folder: Path) -> None:
    nlp = new_pipeline()
    docs, test = (read_split(folder, "conll2003", part, nlp) for part in ("train", "test"))
    ways = {
        "From nothing": {"head_start_tokens": 0},
        "Default": {},
        "accurate": {"config": "accurate"},
    }
    rows = [
        [f"Every {step}th document"]
        + [
            mean(f1_of(train(docs[::step], seed=seed, **way), test) for seed in range(SEEDS))
            for way in ways.values()
        ]
        for step in (50, 10)
    ]
    print_table(["CoNLL-2003 test F1", *ways], rows)


def records_in(path: Path, nlp: Language) -> Iterator[Doc]:
    """A sentence of a column file is a record."""
    for doc in read_gold(path, nlp):
        if doc.has_unknown_spaces and len(sentences := list(doc.sents)) > 1:
            for each in sentences:
                record = Doc(nlp.vocab, [token.text for token in each])
                moved = [
                    Entity(e.start - each.start, e.end - each.start, e.label_) for e in each.ents
                ]
                set_entities(record, moved)
                yield record
        else:
            yield doc


def in_rounds(nlp: Language, pile: list[Doc], texts: list[str]) -> list[Doc]:
    """The first round is the top of the pile, since there is no model yet."""
    chosen = list(range(ROUND))
    while len(chosen) < BUDGET:
        fit(nlp, [pile[number] for number in chosen])
        records = ({"text": text, "id": number} for number, text in enumerate(texts))
        chosen += [each["id"] for each in suggest(nlp, records, ROUND, [texts[n] for n in chosen])]
    return [pile[number] for number in chosen]


def suggestions(folder: Path) -> None:
    rows = []
    for name, files in PILES.items():
        nlp, runs = new_pipeline(), []
        docs, test = (list(records_in(folder / name / file, nlp)) for file in files)
        test_set = TestSet(nlp, test)
        for seed in range(SEEDS):
            pile = random.Random(seed).sample(docs, len(docs))
            chosen, scores = in_rounds(nlp, pile, [doc.text for doc in pile]), []
            for labelled in (chosen, *(pile[:size] for size in RANDOM_SIZES)):
                fit(nlp, labelled)
                scores.append(test_set.tally(with_tokens=False).scores().f1)
            runs.append([sum(map(len, chosen)) / sum(map(len, pile[:BUDGET])), *scores])
        length, suggested, *at_random = map(mean, zip(*runs, strict=True))
        rows.append([name, length, suggested, suggested - at_random[0], *at_random])
    sizes = [f"{size:,} at random" for size in RANDOM_SIZES]
    print_table(["Test F1", "Length against random", f"{BUDGET} suggested", "Gain", *sizes], rows)


def corrupt(docs: list[Doc], seed: int) -> list[tuple[Doc, range]]:
    """Delete, relabel or shift an edge of some entities; return the tokens that each had."""
    draw, labels = random.Random(seed), sorted({ent.label_ for doc in docs for ent in doc.ents})
    everywhere = [(doc, entity) for doc in docs for entity in entities_of(doc)]
    spoilt = draw.sample(everywhere, round(CORRUPTED * len(everywhere)))
    for doc, (start, end, label) in spoilt:
        others = [each for each in entities_of(doc) if each.start != start]
        sentence, taken = doc[start].sent, {i for each in others for i in range(*each[:2])}
        shifted = [
            [Entity(a, b, label)]
            for a, b in ((start - 1, end), (start + 1, end), (start, end - 1), (start, end + 1))
            if sentence.start <= a < b <= sentence.end and taken.isdisjoint(range(a, b))
        ]
        relabelled = [[Entity(start, end, other)] for other in labels if other != label]
        ways = [[[]], relabelled, shifted]
        set_entities(doc, others + draw.choice(draw.choice([way for way in ways if way])))
    return [(doc, range(start, end)) for doc, (start, end, _) in spoilt]


def audits(folder: Path) -> None:
    nlp = new_pipeline()
    docs = read_split(folder, "conll2003", "train", nlp)
    spoilt = corrupt(docs, seed=0)
    flags, rows = audit(nlp, docs), []
    for count in (len(spoilt), 2 * len(spoilt), len(flags)):
        flagged = {(flag.doc, token) for flag in islice(flags, count) for token in flag.tokens}
        found = sum(any((doc, token) in flagged for token in tokens) for doc, tokens in spoilt)
        rows.append([f"{count:,}", 100 * found / len(spoilt)])
    print_table(["Flags", f"Per cent found of {len(spoilt)} mistakes"], rows)


def times(folder: Path) -> None:
    rows = []
    for command in ("audit", "crossvalidate"):
        began = time.perf_counter()
        run = run_python("-m", "spacy_perceptron_ner", command, folder / "conll2003" / "eng.train")
        rows.append([command, time.perf_counter() - began, run.cpu_seconds])
    print_table(["CoNLL-2003 train", "Seconds", "CPU seconds"], rows)


PARTS = {"start": start, "suggest": suggestions, "audit": audits, "time": times}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1]))
