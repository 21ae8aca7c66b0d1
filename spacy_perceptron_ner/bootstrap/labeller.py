"""From texts and seed rules to labelled candidates and learned rules."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ..corpus import Entity
from ..corpus.tags import O_TAG
from ..errors import InputError
from ..features.lexicon import Lexicon
from .candidates import Bounds, NameFinder, Phrases, TermFinder
from .coboost import co_boost
from .decision_list import DecisionList, co_train, strengths
from .examples import Examples, describe_candidates
from .matrix import Indices, Matrix
from .methods import MethodName
from .naive_bayes import expect_and_maximise
from .others import other_seeds
from .rules import Rule
from .task import NO_LABEL, Outcome, Task
from .text import Casing, Text

# Of the rules that are written out.
_MIN_STRENGTH = 0.95

METHODS: dict[MethodName, Callable[[Task], Outcome]] = {
    "em": expect_and_maximise,
    "cotrain": co_train,
    "coboost": co_boost,
}


def _are_terms(rules: Sequence[Rule], texts: Sequence[Text], stop_words: Collection[str]) -> bool:
    """Whether the text mostly writes the seeds without a capital."""
    phrases = Phrases(rule.feature[1] for rule in rules if rule.kind in ("is", "contains"))
    is_lower = Counter(
        word == word.lower()
        for text in texts
        for i, word in enumerate(text.words)
        if text.folded[i] not in stop_words and phrases.end(text, i)
    )
    return is_lower[True] > is_lower[False]


class Labeller:
    """A corpus's candidates and what the seeds say of them, ready for any method."""

    def __init__(
        self,
        texts: Sequence[Text],
        rules: Sequence[Rule],
        stop_words: Collection[str],
        lexicon: Lexicon | None,
    ) -> None:
        self._rules, self._stop_words, self._lexicon = rules, stop_words, lexicon
        self.finds_terms = _are_terms([r for r in rules if r.label != O_TAG], texts, stop_words)
        phrases = Phrases(rule.feature[1] for rule in rules if rule.kind == "is")
        find = (
            TermFinder(phrases, stop_words)
            if self.finds_terms
            else NameFinder(phrases, stop_words, Casing(texts))
        )
        self._bounds = [list(find(text)) for text in texts]
        documents = zip(texts, self._bounds, strict=True)
        self._examples = describe_candidates(documents, stop_words, lexicon)
        self._numbers = {feature: i for i, feature in enumerate(self._examples.features)}
        self._set_task()

    def matches(self, rule: Rule) -> bool:
        return rule.feature in self._numbers

    def _seed_labels(self, rules: Sequence[Rule], matrix: Matrix) -> NDArray[np.object_]:
        """The label that the seeds give each example, or an empty string."""
        # A rule for a whole name comes before any other, wherever it stands in the file.
        labels: dict[int, str] = {}
        for rule in sorted(filter(self.matches, rules), key=lambda rule: rule.kind != "is"):
            labels.setdefault(self._numbers[rule.feature], rule.label)
        seeds = DecisionList(np.array(list(labels), int), np.arange(len(labels)))
        return np.array([*labels.values(), ""], object)[seeds.classify(matrix)]

    def _set_task(self) -> None:
        matrix, features = self._examples
        seeded = self._seed_labels(self._rules, matrix)
        wanted = sorted(set(seeded) - {"", O_TAG})
        if not wanted:
            raise InputError("No seed matches a name in the text")
        # One label has nothing to be told from, and most words are not terms.
        background = self.finds_terms or len(wanted) == 1
        if not background:
            seeded = np.where(seeded == "", self._seed_labels(other_seeds(wanted), matrix), seeded)
        others = [O_TAG] if background else sorted(set(seeded) - {"", O_TAG, *wanted})
        self.labels: list[str] = wanted + [O_TAG] * len(others)
        self._kept = np.flatnonzero(seeded != O_TAG)
        numbers = {label: number for number, label in enumerate(wanted + others)}
        known = np.array([numbers.get(label, NO_LABEL) for label in seeded[self._kept]])
        examples = Examples(matrix.rows(self._kept), features)
        self.task = Task(examples, known, wanted, len(others), background)

    def annotations(self, labels: Indices) -> Iterator[tuple[list[Entity], list[int]]]:
        """For each text, its entities and the tokens of the candidates that got no label."""
        names = np.full(self._examples.matrix.height, O_TAG, object)
        names[self._kept] = np.array([*self.labels, None], object)[labels]
        remaining = iter(names)
        for bounds in self._bounds:
            spans = [Entity(start, end, next(remaining)) for start, end in bounds]
            unknown = [i for start, end, label in spans if not label for i in range(start, end)]
            yield [span for span in spans if span.label not in (None, O_TAG)], unknown

    def rules(self, labels: Indices) -> Iterator[Rule]:
        """The decision list that sums up the labels: its strong rules, strongest first."""
        task, features = self.task, self._examples.features
        counts = task.matrix.totals(task.one_hot(labels))
        # Examples without a label count against a rule, or feeding it back would label them.
        frequency = np.bincount(task.matrix.columns, minlength=len(counts))
        strength = strengths(counts) * counts.sum(1) / frequency.clip(1)
        name_with = np.zeros(len(counts), int)
        name_with[task.matrix.columns] = task.examples.names()[task.matrix.owners()]
        strong = np.flatnonzero(strength > _MIN_STRENGTH)
        for feature in strong[np.argsort(-strength[strong], kind="stable")]:
            label, (kind, value) = self.labels[counts[feature].argmax()], features[feature]
            # Any other feature of a single name says no more than the rule for that name.
            if label != O_TAG and (kind == "is" or task.is_shared[feature]):
                name = "" if kind == "is" else f" {features[name_with[feature]][1]}"
                yield Rule(
                    label, kind, value, f"{strength[feature]:.3f} {frequency[feature]}{name}"
                )

    def classify(
        self, outcome: Outcome, documents: Sequence[tuple[Text, Sequence[Bounds]]]
    ) -> list[str | None]:
        """For each of the given names in other texts, the seeds' label or else the likeliest."""
        examples = describe_candidates(documents, self._stop_words, self._lexicon)
        matrix = examples.numbered_like(self._examples)
        guesses = np.array([*self.labels, None], object)[outcome.classify(matrix)]
        pairs = zip(self._seed_labels(self._rules, matrix), guesses, strict=True)
        return [seeded or guess for seeded, guess in pairs]
