"""A recogniser from a few seed rules and raw text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from ..bootstrap.labeller import METHODS, Labeller
from ..bootstrap.methods import MethodName
from ..bootstrap.rules import Pattern, Rule, Seed, read_seeds, rules_text
from ..bootstrap.text import Text
from ..corpus.docs import make_doc, sentence_starts_of, set_entities
from ..corpus.tags import O_TAG
from ..errors import InputError, check_choice
from ..features.lexicon import Lexicon
from ..files import staged
from ..training.blank import blank_model
from .fit import EPOCHS, fit
from .pipelines import change_settings, recogniser_of

__all__ = ["Bootstrapped", "bootstrap", "label_text", "read_seeds"]

# A large corpus needs fewer epochs: as many as show about this many tokens.
_TRAINING_TOKENS, _FEWEST_EPOCHS = 3_000_000, 2


class Bootstrapped(NamedTuple):
    corpus: list[Doc]  # Tokens of the candidates that got no label have `ent_iob` 0.
    seeds: list[Rule]
    learned: list[Rule]
    counts: Counter[str]  # Entities for each label.
    finds_terms: bool
    warnings: list[str]

    def save_rules(self, path: Path) -> None:
        with staged(path) as draft:
            draft.write_text(rules_text(self.seeds, self.learned), "utf-8")

    def save_corpus(self, path: Path) -> None:
        with staged(path) as draft:
            DocBin(docs=self.corpus).to_disk(draft)


def bootstrap(
    nlp: Language, docs: Iterable[Doc], seeds: Sequence[Seed | Pattern], method: MethodName = "em"
) -> Bootstrapped:
    """Label copies of the documents from the seeds, and train the pipeline's recogniser on them."""
    lexicon = blank_model(recogniser_of(nlp).settings, nlp.lang or "xx").features.lexicon
    result = label_text(nlp, docs, seeds, method, lexicon)
    epochs = _TRAINING_TOKENS // sum(map(len, result.corpus))
    change_settings(nlp, recogniser_of(nlp), head_start_tokens=0)  # It learns from the seeds alone.
    fit(nlp, result.corpus, epochs=min(max(epochs, _FEWEST_EPOCHS), EPOCHS))
    return result


def label_text(
    nlp: Language,
    docs: Iterable[Doc],
    seeds: Sequence[Seed | Pattern],
    method: MethodName = "em",
    lexicon: Lexicon | None = None,
) -> Bootstrapped:
    """Everything but the training. Any entities that the documents have are ignored."""
    check_choice("`method`", method, tuple(METHODS))
    docs = [doc for doc in tqdm(docs, "Reading", unit=" docs", disable=None, leave=False) if doc]
    if not docs:
        raise InputError("There is no text to learn from")
    lines = [seed.seed(docs) if isinstance(seed, Pattern) else seed for seed in seeds]
    rules = [rule for line in lines for rule in line.rules]
    texts = list(map(Text, docs))
    labeller = Labeller(texts, rules, nlp.Defaults.stop_words, lexicon)
    if labeller.task.background and method != "em":
        raise InputError(f"`method` {method} needs seeds that match names of two labels; use em")
    labels = METHODS[method](labeller.task).labels

    corpus, counts = [], Counter[str]()
    for doc, text, (entities, unknown) in zip(
        docs, texts, labeller.annotations(labels), strict=True
    ):
        spaces = None if doc.has_unknown_spaces else text.spaces.tolist()
        starts = sentence_starts_of(doc) if doc.has_annotation("SENT_START") else ()
        corpus.append(make_doc(nlp.vocab, text.words, spaces=spaces, sentence_starts=starts))
        set_entities(corpus[-1], entities, unknown)
        counts.update(entity.label for entity in entities)
    seeded = {rule.feature for rule in rules}
    learned = [rule for rule in labeller.rules(labels) if rule.feature not in seeded]
    wanted = {seed.label for seed in seeds if isinstance(seed, Pattern)} | {r.label for r in rules}
    warnings = list(_warnings(lines, labeller, wanted - {O_TAG, *counts}))
    return Bootstrapped(corpus, rules, learned, counts, labeller.finds_terms, warnings)


def _warnings(seeds: Sequence[Seed], labeller: Labeller, missing: set[str]) -> Iterator[str]:
    for label in sorted(missing):
        yield f"The label {label} has no examples, so the recogniser will not know it"
    for place, rules in seeds:
        if not any(map(labeller.matches, rules)):
            yield f"{place}: {repr(str(rules[0])) if rules else 'the pattern'} never matches"
