"""Scoring as the CoNLL shared tasks' `conlleval` script does, and its report."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import eq
from typing import NamedTuple

from ..corpus.columns.predictions import read_predictions
from ..corpus.options import DEFAULTS, ReadOptions
from ..corpus.sources import Location, open_sources
from ..corpus.tags import O_TAG, Entity, Scheme, Spelling, Tag, best_scheme, decode, spellings
from .intervals import FEW_ENTITIES, Documents, Interval, f1_interval

_LABEL_WIDTH = 17


class Scores(NamedTuple):
    """In per cent."""

    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, correct: int, found: int, gold: int) -> "Scores":
        precision = 100 * correct / found if found else 0.0
        recall = 100 * correct / gold if gold else 0.0
        f1 = 2 * precision * recall / (precision + recall) if correct else 0.0
        return cls(precision, recall, f1)


@dataclass
class Tally:
    """Entities counted by label, and tokens for the accuracy."""

    gold: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    correct: Counter[str] = field(default_factory=Counter)
    tokens: int = 0
    correct_tokens: int = 0
    # How many documents have each combination of correct, found and gold labels.
    documents: Counter[tuple[tuple[str, ...], ...]] = field(default_factory=Counter)

    def add_entities(
        self, gold: Iterable[tuple[int, int, str]], predicted: Iterable[tuple[int, int, str]]
    ) -> None:
        """Count one document's (start, end, label), which may be in tokens or in characters."""
        gold, predicted = set(gold), set(predicted)
        sides = tuple(
            tuple(sorted(label for _, _, label in side))
            for side in (gold & predicted, predicted, gold)
        )
        self.documents[sides] += 1
        for counter, labels in zip((self.correct, self.found, self.gold), sides, strict=True):
            counter.update(labels)

    def add_tags(self, gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> None:
        """Count one document's tokens, given a tag for each from either side."""
        self.tokens += len(gold)
        self.correct_tokens += sum(map(eq, gold, predicted))

    @property
    def labels(self) -> list[str]:
        return sorted(self.gold | self.found)

    def scores(self, label: str | None = None) -> Scores:
        """For one label, or over all entities."""
        counts = self.correct, self.found, self.gold
        return Scores.of(*(c.total() if label is None else c[label] for c in counts))

    def interval(self, label: str | None = None) -> Interval:
        """F1's 95% interval, for one label or over all entities."""
        documents: Documents = Counter()
        for sides, times in self.documents.items():
            documents[tuple(side.count(label) if label else len(side) for side in sides)] += times
        return f1_interval(documents)

    @property
    def is_small(self) -> bool:
        """Whether a score would mislead without its interval."""
        return self.gold.total() < FEW_ENTITIES

    def describe_f1(self) -> str:
        interval = f", 95% interval {self.interval()}" if self.is_small else ""
        return f"F1 {self.scores().f1:.2f}{interval}"

    def describe_interval(self) -> str:
        return f"95% interval for F1: {self.interval()} ({self.gold.total():,} gold entities)"

    def report(self) -> str:
        """The text that conlleval prints."""
        lines = [
            f"processed {self.tokens} tokens with {self.gold.total()} phrases; "
            f"found: {self.found.total()} phrases; correct: {self.correct.total()}."
        ]
        if self.tokens:
            accuracy = 100 * self.correct_tokens / self.tokens
            lines.append(f"accuracy: {accuracy:6.2f}%; {_as_text(self.scores())}")
        lines += [
            f"{_padding(label, _LABEL_WIDTH)}{label}: {_as_text(self.scores(label))}"
            f"  {self.found[label]}"
            for label in self.labels
        ]
        return "\n".join(lines) + "\n"

    def latex(self) -> str:
        """The table that `conlleval -l` prints."""
        heading = r"        & Precision &  Recall  & F$_{\beta=1} \\\hline"
        rows = [_as_latex(label, self.scores(label)) for label in self.labels]
        overall = _as_latex("Overall", self.scores())
        return "\n".join([heading, *rows]) + f"\\hline\n{overall}\\hline\n"


def score(
    path: Location,
    options: ReadOptions = DEFAULTS,
    *,
    delimiter: str | None = None,
    outside: str = O_TAG,
    raw: bool = False,
    strict: bool = False,
) -> Tally:
    """Score a column file whose last column is predicted.

    With `raw`, each token is an entity by itself. With `strict`, a predicted entity that breaks
    the rules of the gold tags' scheme is not repaired but dropped.
    """
    tally = Tally()
    for source in open_sources(path, options):
        sentences: Iterable = read_predictions(source, delimiter, outside, raw)
        scheme = None
        if strict:
            sentences = list(sentences)
            scheme = _scheme_of(gold for gold, _ in sentences)
        for gold, predicted in sentences:
            tally.add_tags(gold, predicted)
            tally.add_entities(decode(gold), _well_formed(predicted, scheme))
    return tally


def _scheme_of(sentences: Iterable[list[Tag | None]]) -> Scheme:
    counts: Counter[Spelling] = Counter()
    for tags in sentences:
        counts.update(spellings(decode(tags), tags))
    return best_scheme(counts)


def _well_formed(tags: list[Tag | None], scheme: Scheme | None) -> list[Entity]:
    entities = decode(tags)
    if scheme is None:
        return entities
    written = zip(entities, spellings(entities, tags), strict=True)
    return [entity for entity, spelling in written if spelling.follows(scheme)]


def _padding(label: str, width: int) -> str:
    return " " * (width - len(label.encode()))  # The script counts bytes, not characters.


def _as_text(scores: Scores) -> str:
    return "precision: {:6.2f}%; recall: {:6.2f}%; FB1: {:6.2f}".format(*scores)


def _as_latex(label: str, scores: Scores) -> str:
    return label + _padding(label, 7) + r" &  {:6.2f}\% & {:6.2f}\% & {:6.2f} \\".format(*scores)
