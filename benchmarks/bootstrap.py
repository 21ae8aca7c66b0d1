"""Learning from seeds: python -m benchmarks.bootstrap CORPORA_FOLDER"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import spacy
import srsly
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
from .measure import cpu_seconds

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
TIMED_EXAMPLES = 90_000


def raw_texts(corpora: Path) -> list[str]:
    articles = wikipedia_articles(corpora, WIKIPEDIA_FILES)
    return [*read_texts(corpora / "unlabelled_wikinews"), *articles]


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


def names(corpora: Path, texts: list[str], seeds: list[Seed]) -> None:
    nlp, lexicon = new_pipeline(), bundled.lexicon("en")
    rules = [rule for seed in seeds for rule in seed.rules]
    # The labels of the training file are not read by anything below.
    docs = [*read_gold(corpora / "conll2003" / "eng.train", nlp), *map(nlp.make_doc, texts)]
    tests = [list(read_gold(corpora / path, nlp)) for path in TESTS.values()]
    print(f"{f'{sum(map(len, docs)):,} tokens':44}", *(f"{name:>10}" for name in TESTS))
    show("Accuracy: majority label", map(majority_share, tests))
    for title, chosen, classes in [
        ("our seeds", rules, lexicon),
        ("our seeds, no lexicon", rules, None),
        ("the paper's seeds", PAPER_SEEDS, lexicon),
    ]:
        labeller = prepare(docs, chosen, classes)
        for name, method in METHODS.items():
            score = partial(accuracy, labeller, method(labeller.task))
            show(f"Accuracy: {title}, {name}", map(score, tests))
        score = partial(accuracy, labeller, METHODS["em"](labeller.task.without_others()))
        show("Accuracy: the same, em, no built-in seeds", map(score, tests))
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
    lexicon, tokenizer = bundled.lexicon("en"), spacy.blank("en").tokenizer
    whole = prepare(map(tokenizer, texts), rules, None).task.matrix.height
    size = round(len(texts) * TIMED_EXAMPLES / whole)
    for part in texts[: size // 2], texts[:size], texts:
        docs: list[Doc] = []
        made: list[Labeller] = []
        tokenizing = cpu_seconds(partial(docs.extend, spacy.blank("en").pipe(part)))
        preparing = cpu_seconds(partial(made.extend, map(prepare, [docs], [rules], [lexicon])))
        task = made[0].task
        times = {name: preparing + cpu_seconds(partial(run, task)) for name, run in METHODS.items()}
        costs = (f"{name} {time:.1f} s ({time / tokenizing:.1f}x)" for name, time in times.items())
        print(f"{task.matrix.height:,} examples: tokenizing {tokenizing:.1f} s;", *costs)


def main(corpora: Path) -> None:
    texts, seeds = raw_texts(corpora), read_seeds(SEEDS)
    names(corpora, texts, seeds)
    terms(corpora)
    speed(texts, [rule for seed in seeds for rule in seed.rules])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
