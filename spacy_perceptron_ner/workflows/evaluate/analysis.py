"""One run of a pipeline over a test set, and all that `evaluate` says about it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ...corpus import ColumnLines
from ...corpus.nesting import outermost
from ..score import Tally
from .labels import LabelMap, labels_of_pipeline
from .mistakes import KINDS, Mistake, find_mistakes
from .tagged_file import as_written, tag_columns
from .testset import Outcome, TestSet


@dataclass(frozen=True)
class Evaluation:
    outcomes: list[Outcome]
    tally: Tally
    by_novelty: dict[str, Tally]  # For "seen" and "unseen" names, if the training data is known.
    notes: list[str]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return list(find_mistakes(self.outcomes))

    @property
    def mistake_counts(self) -> dict[str, int]:
        counts = Counter(mistake.kind for mistake in self.mistakes)
        return {kind: counts[kind] for kind in KINDS}

    @cached_property
    def inner(self) -> dict[str, float] | None:
        """How many of the gold spans that are not outermost were found, if there are any."""
        hits = [
            span in found
            for _, gold, found, _ in self.outcomes
            for span in gold.difference(outermost(sorted(gold)))
        ]
        if not hits:
            return None
        return {"recall": 100 * sum(hits) / len(hits), "gold": len(hits), "correct": sum(hits)}

    def describe_parts(self) -> Iterator[str]:
        if self.inner:
            line = "{name:>17}: recall: {recall:6.2f}%; {correct} found of {gold} in the gold"
            yield line.format(name="inner spans", **self.inner)
        for name, tally in self.by_novelty.items():
            precision, recall, f1 = tally.scores()
            yield (
                f"{name + ' names':>17}: precision: {precision:6.2f}%; recall: {recall:6.2f}%; "
                f"FB1: {f1:6.2f}  {tally.found.total()} found, {tally.gold.total()} in the gold"
                + (f"; 95% interval {tally.interval()}" if tally.is_small else "")
            )

    def to_json(self) -> dict[str, Any]:
        tally = self.tally
        return {
            **figures_of(tally),
            "documents": len(self.outcomes),
            "tokens": tally.tokens,
            "accuracy": 100 * tally.correct_tokens / max(tally.tokens, 1),
            "labels": {label: figures_of(tally, label) for label in tally.labels},
            **{name: figures_of(part) for name, part in self.by_novelty.items()},
            **({"inner": self.inner} if self.inner else {}),
            "mistakes": self.mistake_counts,
            "notes": self.notes,
        }


def figures_of(tally: Tally, label: str | None = None) -> dict[str, Any]:
    """The scores, F1's interval and the counts for one label, or over all entities."""
    counts = {"gold": tally.gold, "found": tally.found, "correct": tally.correct}
    return {
        **tally.scores(label)._asdict(),
        "f1_interval": tally.interval(label),
        **{name: each.total() if label is None else each[label] for name, each in counts.items()},
    }


def evaluate(
    nlp: Language,
    test: Sequence[tuple[Doc, ColumnLines | None]],
    *,
    train: Iterable[Doc] | None = None,
    labels: LabelMap | None = None,
    strict: bool = False,
    sentences: bool = True,
    trim: bool = False,
    spans_key: str | None = None,
) -> Evaluation:
    """Score a pipeline on what `read_test` gives. With `strict`, no prediction is mended."""
    labels, tally, outcomes = labels or LabelMap(), Tally(), []
    golds = (gold for gold, _ in test)
    test_set = TestSet(
        nlp,
        golds,
        sentences=sentences,
        strict=strict,
        labels=labels,
        trim=trim,
        spans_key=spans_key,
    )
    for outcome, (_, lines) in zip(test_set.outcomes(), test, strict=True):
        if lines is None:
            tally.add_tags(outcome.tags(outcome.gold), outcome.tags(outcome.found))
        else:
            tally.add_tags(*tag_columns(outcome, lines, labels))
            outcome = outcome if strict else as_written(outcome, lines, sentences=sentences)
        tally.add_entities(outcome.gold, outcome.found)
        outcomes.append(outcome)
    declared = filter(None, map(labels, labels_of_pipeline(nlp, test_set.spans_key)))
    notes = list(labels.notes({*declared, *tally.found}, tally.gold))
    if excused := sum(outcome.excused for outcome in outcomes):
        notes.append(f"Predictions where the gold is unknown, not scored (`strict`): {excused:,}")
    by_novelty = {} if train is None else _by_novelty(outcomes, train, test_set.spans_key)
    return Evaluation(outcomes, tally, by_novelty, notes)


def _name(text: str) -> str:
    return "".join(text.split())  # A column file puts spaces between all its tokens.


def _by_novelty(
    outcomes: Iterable[Outcome], train: Iterable[Doc], spans_key: str | None
) -> dict[str, Tally]:
    """A name is seen if it is an entity in the training data, under any label."""
    names = {_name(ent.text) for doc in train for ent in doc.spans.get(spans_key, doc.ents)}
    seen, unseen = Tally(), Tally()
    for doc, gold, found, _ in outcomes:
        text = doc.text
        known = {each for each in {*gold, *found} if _name(text[each.start : each.end]) in names}
        seen.add_entities(gold & known, found.keys() & known)
        unseen.add_entities(gold - known, found.keys() - known)
    return {"seen": seen, "unseen": unseen}
