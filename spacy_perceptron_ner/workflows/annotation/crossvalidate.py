"""How good a model of some annotated documents is, and whether more of them would help."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..ablate import Spread
from ..evaluate import Outcome, TestSet
from ..evaluate.analysis import figures_of
from ..fit import epochs_of
from ..intervals import Interval, gain_interval
from ..pipelines import recogniser_of
from ..score import Tally
from .folds import Fold, held_out, split

FOLDS = 10
# The learning curve also trains on a quarter and a half of a fold's documents. It takes only as
# many folds as hold this many entities, which is all of them unless the corpus is large.
_DIVISORS, _CURVE_ENTITIES = (4, 2), 4_000
_WORTHWHILE = 1.0  # In points of F1, for twice the labels.
_ENOUGH_ENTITIES = 50  # With fewer that are right, a flat curve says nothing.
# On so many tokens, more epochs than these would double the time and hardly move a score.
_LARGE_CORPUS, _EPOCHS_IF_LARGE = 100_000, 10


class Point(NamedTuple):
    documents: int  # That a model learned from.
    f1: float


@dataclass(frozen=True)
class CrossValidation:
    tally: Tally  # Of all folds together.
    folds: Spread  # Of those that have entities.
    curve: list[Point]
    gain_interval: Interval  # For the curve's last step.

    @property
    def gain(self) -> float:
        return self.curve[-1].f1 - self.curve[-2].f1

    @property
    def more_labels_help(self) -> bool | None:
        """None if there is too little data to tell."""
        if self.gain_interval.low > 0 and self.gain >= _WORTHWHILE:
            return True
        is_telling = self.tally.correct.total() >= _ENOUGH_ENTITIES
        is_flat = self.gain_interval.low > 0 or self.gain_interval.high < _WORTHWHILE
        return False if is_telling and is_flat else None

    def lines(self) -> Iterator[str]:
        tally, scores = self.tally, self.folds.scores
        extremes = f"from {min(scores):.2f} to {max(scores):.2f}"
        yield f"F1 over {len(scores)} folds: {self.folds}, {extremes}"
        width = max(map(len, ["Label", *tally.labels]))
        yield f"\n{'Label':{width}}  Precision  Recall      F1      95% interval  Entities"
        for label in (*tally.labels, None):
            yield (
                "{name:{width}}  {precision:9.2f}  {recall:6.2f}  {f1:6.2f}  {f1_interval!s:>16}  "
                "{gold:8,}"
            ).format(name=label or "All", width=width, **figures_of(tally, label))
        yield "\nDocuments learned from      F1"
        for documents, f1 in self.curve:
            yield f"{documents:22,}  {f1:6.2f}"
        advice = {
            True: "More labels should still help.",
            False: "More labels of this kind will add little; `audit` those that you have.",
            None: "That is too uncertain to tell whether more labels would help.",
        }[self.more_labels_help]
        yield f"\nThe last doubling gave {self.gain:+.2f} F1 ({self.gain_interval}). {advice}"

    def to_json(self) -> dict[str, Any]:
        return {
            **figures_of(self.tally),
            "folds": self.folds._asdict(),
            "labels": {label: figures_of(self.tally, label) for label in self.tally.labels},
            "curve": [point._asdict() for point in self.curve],
            "gain": self.gain,
            "gain_interval": self.gain_interval,
            "more_labels_help": self.more_labels_help,
        }


def crossvalidate(
    nlp: Language, docs: Sequence[Doc], *, folds: int = FOLDS, epochs: int | None = None
) -> CrossValidation:
    """Score each document with a model like `nlp` that `train` made of the other folds."""
    if epochs is None and sum(map(len, docs)) > _LARGE_CORPUS:
        epochs = min(epochs_of(nlp, None), _EPOCHS_IF_LARGE)
    whole = split(docs, folds, recogniser_of(nlp).settings.seed)
    entities = accumulate(sum(len(doc.ents) for doc in fold.test) for fold in whole[:-1])
    count = 1 + sum(total < _CURVE_ENTITIES for total in entities)
    smaller = [Fold(train[::by], test) for by in _DIVISORS for train, test in whole[:count]]
    outcomes = held_out(nlp, whole + smaller, _outcomes, epochs)
    of_whole, of_smaller = outcomes[: len(whole)], outcomes[len(whole) :]
    steps = [of_smaller[:count], of_smaller[count:], of_whole[:count]]
    sizes = [len(whole[0].train[::by]) for by in (*_DIVISORS, 1)]
    before, after = (map(_counts, chain(*step)) for step in steps[-2:])
    return CrossValidation(
        _tally(chain(*of_whole)),
        Spread.of([tally.scores().f1 for tally in map(_tally, of_whole) if tally.gold]),
        [
            Point(size, _tally(chain(*step)).scores().f1)
            for size, step in zip(sizes, steps, strict=True)
        ],
        gain_interval(Counter(a + b for a, b in zip(before, after, strict=True))),
    )


def _outcomes(nlp: Language, docs: list[Doc]) -> list[Outcome]:
    return list(TestSet(nlp, docs).outcomes())


def _counts(outcome: Outcome) -> tuple[int, ...]:
    return len(outcome.gold.intersection(outcome.found)), len(outcome.found), len(outcome.gold)


def _tally(outcomes: Iterable[Outcome]) -> Tally:
    tally = Tally()
    for outcome in outcomes:
        tally.add_entities(outcome.gold, outcome.found)
    return tally
