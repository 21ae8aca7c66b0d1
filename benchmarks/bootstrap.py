"""Learning from seeds: the accuracy of each method, the tagger's F1, terms, and speed."""

import csv
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import spacy
import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.bootstrap.labeller import METHODS, Labeller
from spacy_perceptron_ner.bootstrap.rules import Rule, Seed
from spacy_perceptron_ner.bootstrap.task import Outcome
from spacy_perceptron_ner.bootstrap.text import Text
from spacy_perceptron_ner.corpus import read_gold, read_texts
from spacy_perceptron_ner.features.lexicon import Lexicon
from spacy_perceptron_ner.model import bundled
from spacy_perceptron_ner.workflows.bootstrap import bootstrap, read_seeds
from spacy_perceptron_ner.workflows.evaluate import TestSet
from spacy_perceptron_ner.workflows.pipelines import new_pipeline

from .corpora import wikipedia_articles
from .measure import cpu_seconds, timed

LABELS = ("PER", "ORG", "LOC")
SEEDS = Path(__file__).parent.parent / "assets" / "seeds.txt"
PAPER_SEEDS = [
    *(Rule("LOC", "is", name) for name in ("New York", "California", "U.S.")),
    Rule("PER", "contains", "Mr."),
    Rule("ORG", "contains", "Incorporated"),
    *(Rule("ORG", "is", name) for name in ("Microsoft", "I.B.M.")),
]
TESTS = {
    "CoNLL dev": "conll2003/eng.testa",
    "CoNLL test": "conll2003/eng.testb",
    "wikigold": "wikigold/wikigold.conll.txt",
}
WIKIPEDIA_FILES = "wiki_0[0-7]"
# Every so many texts make the sample that is timed.
TIMED_STEP = 3
PARTS = ("ours", "seven", "ours-no-lexicon", "seven-no-lexicon", "tagger", "terms", "speed")


def raw_texts(corpora: Path) -> list[str]:
    bbc = sorted((corpora / "unlabelled_bbc").glob("*/*.txt"))
    with (corpora / "unlabelled_ag_news" / "test.csv").open(encoding="utf-8", newline="") as file:
        leads = [f"{title}\n{lead}".replace("\\", " ") for _, title, lead in csv.reader(file)]
    return [
        *read_texts(corpora / "unlabelled_wikinews"),
        *wikipedia_articles(corpora, WIKIPEDIA_FILES),
        *(path.read_text("utf-8", "replace") for path in bbc),
        *leads,
    ]


def prepare(docs: Iterable[Doc], rules: Sequence[Rule], lexicon: Lexicon | None) -> Labeller:
    stop_words = spacy.util.get_lang_class("en").Defaults.stop_words
    return Labeller(list(map(Text, docs)), rules, stop_words, lexicon)


def show(title: str, scores: Iterable[float]) -> None:
    print(f"{title:44}", *(f"{100 * score:10.1f}" for score in scores), flush=True)


def accuracy(labeller: Labeller, outcome: Outcome, golds: Sequence[Doc]) -> float:
    """The share of gold names that get their label. An abstention is wrong."""
    documents = [(Text(doc), [(ent.start, ent.end) for ent in doc.ents]) for doc in golds]
    truths = [ent.label_ for doc in golds for ent in doc.ents]
    pairs = zip(labeller.classify(outcome, documents), truths, strict=True)
    hits = [guess == truth for guess, truth in pairs if truth in LABELS]
    return sum(hits) / len(hits)


def majority_share(golds: Sequence[Doc]) -> float:
    counts = Counter(ent.label_ for doc in golds for ent in doc.ents if ent.label_ in LABELS)
    return max(counts.values()) / counts.total()


def f1(nlp: Language, golds: Sequence[Doc], labels: Sequence[str] = LABELS) -> float:
    def spans(docs: Iterable[Doc]) -> set[tuple[int, int, int, str]]:
        ents = ((number, ent) for number, doc in enumerate(docs) for ent in doc.ents)
        return {(n, e.start_char, e.end_char, e.label_) for n, e in ents if e.label_ in labels}

    found, wanted = spans(TestSet(nlp, golds).predictions()), spans(golds)
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def ruler(patterns: Iterable[dict]) -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns(list(patterns))
    return nlp


def as_pattern(rule: Rule) -> dict:
    """In any case. A contained word takes in the capitalised words around it."""
    words = [{"LOWER": {"IN": [word, word.rstrip(".")]}} for word in rule.value.lower().split()]
    if rule.kind == "contains":
        more = {"IS_TITLE": True, "OP": "*"}
        words = [more, words[0] | {"IS_LOWER": False}, more]
    return {"label": rule.label, "pattern": words}


def names(corpora: Path, texts: list[str], seeds: list[Seed], parts: list[str]) -> None:
    nlp, lexicon = new_pipeline(), bundled.lexicon("en")
    rules = [rule for seed in seeds for rule in seed.rules]
    # The labels of the training file are not read by anything below.
    docs = [*read_gold(corpora / "conll2003" / "eng.train", nlp), *map(nlp.make_doc, texts)]
    tests = [list(read_gold(corpora / path, nlp)) for path in TESTS.values()]
    print(f"{f'{sum(map(len, docs)):,} tokens':44}", *(f"{name:>10}" for name in TESTS))
    show("Accuracy: majority label", map(majority_share, tests))
    for title, chosen, classes in [
        ("ours", rules, lexicon),
        ("seven", PAPER_SEEDS, lexicon),
        ("ours-no-lexicon", rules, None),
        ("seven-no-lexicon", PAPER_SEEDS, None),
    ]:
        if title in parts:
            labeller = prepare(docs, chosen, classes)
            for name, method in METHODS.items():
                score = partial(accuracy, labeller, method(labeller.task))
                show(f"Accuracy: {title}, {name}", map(score, tests))
    if "tagger" not in parts:
        return
    show("F1: seeds as an entity_ruler", map(partial(f1, ruler(map(as_pattern, rules))), tests))
    for title, tagger in ("bootstrapped", nlp), ("no lexicon", new_pipeline(lexicon=False)):
        bootstrap(tagger, docs, seeds)
        show(f"F1: {title}", map(partial(f1, tagger), tests))


def terms(corpora: Path) -> None:
    folder = corpora / "prodigy_drugs"
    path = folder / "drugs_patterns.jsonl"
    seeds, patterns = read_seeds(path), list(srsly.read_jsonl(path))
    golds = list(read_gold(folder / "drugs_eval.jsonl", spacy.blank("en")))
    for count in (10, len(seeds)):
        nlp = new_pipeline()
        docs = map(nlp.make_doc, read_texts(folder / "drugs_training.jsonl"))
        bootstrap(nlp, docs, seeds[:count])
        scores = (f1(each, golds, ["DRUG"]) for each in (ruler(patterns[:count]), nlp))
        show(f"Drugs, {count} patterns: F1 of ruler, of ours", scores)


def speed(texts: list[str], rules: list[Rule]) -> None:
    """From Docs to labels, against spaCy's tokenizer on the same text."""
    docs, tokenizing = timed(list, spacy.blank("en").pipe(texts[::TIMED_STEP]))
    labeller, preparing = timed(prepare, docs, rules, bundled.lexicon("en"))
    print(f"{labeller.task.matrix.height:,} examples: tokenizing {tokenizing:.1f} s")
    for name, method in METHODS.items():
        method(prepare(docs[:50], rules, None).task)  # Loads the kernels.
        seconds = preparing + cpu_seconds(method, labeller.task)
        print(f"{name}: {seconds:.1f} s, {seconds / tokenizing:.1f} times the tokenizer's")


def main(corpora: Path, parts: str = ",".join(PARTS)) -> None:
    texts, seeds, chosen = raw_texts(corpora), read_seeds(SEEDS), parts.split(",")
    if set(chosen) - {"terms", "speed"}:
        names(corpora, texts, seeds, chosen)
    if "terms" in chosen:
        terms(corpora)
    if "speed" in chosen:
        speed(texts, [rule for seed in seeds for rule in seed.rules])


if __name__ == "__main__":
    typer.run(main)
