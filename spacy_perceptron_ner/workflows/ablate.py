"""What each feature group, encoding, learner and more data are worth, by retraining."""

import random
import statistics
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import logger

from ..chain.encoding import EncodingName
from ..model.docs import column_of
from ..settings import LearnerName, Settings
from .evaluate import TestSet
from .fit import fit
from .pipelines import recogniser_of

STUDIES = ("features", "encodings", "learners", "curve")
# The learning curve divides the training documents by each of these.
_DIVISORS = (2, 4, 8, 16, 32)
# The groups that read a column of the data.
_COLUMN_OF_GROUP = {"pos": "pos", "chunks": "chunk"}
_NAME_WIDTH = 30


class Variant(NamedTuple):
    name: str
    settings: dict[str, Any]  # Those that differ from the baseline's.
    documents: int | None = None  # How many to train on, if not all.


_BASELINE = Variant("baseline", {})


class Spread(NamedTuple):
    """F1 over seeds."""

    mean: float
    deviation: float | None  # The sample standard deviation, which one seed cannot give.
    scores: list[float]

    @classmethod
    def of(cls, scores: list[float]) -> "Spread":
        deviation = statistics.stdev(scores) if len(scores) > 1 else None
        return cls(statistics.mean(scores), deviation, scores)

    def __str__(self) -> str:
        return f"{self.mean:.2f}" + ("" if self.deviation is None else f" ± {self.deviation:.2f}")


class Row(NamedTuple):
    variant: Variant
    f1: dict[str, Spread]  # For "dev", and "test" if there is one.

    def to_json(self) -> dict[str, Any]:
        return self.variant._asdict() | {part: f1._asdict() for part, f1 in self.f1.items()}


def variants_of(
    nlp: Language,
    train: Sequence[Doc],
    held_out: Sequence[Doc],
    studies: Collection[str] = STUDIES,
) -> list[Variant]:
    """The pipeline's recogniser as it is set up, and then the changes that the studies make."""
    settings, variants = recogniser_of(nlp).settings, [_BASELINE]
    if "features" in studies:
        variants += _feature_variants(settings, [*train, *held_out])
    if "encodings" in studies:
        others = [name for name in get_args(EncodingName) if name != settings.encoding]
        variants += [Variant(f"{name.upper()} encoding", {"encoding": name}) for name in others]
    if "learners" in studies:
        others = [name for name in get_args(LearnerName) if name != settings.learner]
        variants += [Variant(f"{name} learner", {"learner": name}) for name in others]
    if "curve" in studies:
        sizes = {divisor: len(train) // divisor for divisor in _DIVISORS if divisor <= len(train)}
        variants += [
            Variant(f"1/{divisor} of the documents ({size:,})", {}, size)
            for divisor, size in sizes.items()
        ]
    return variants


def _feature_variants(settings: Settings, docs: Sequence[Doc]) -> list[Variant]:
    def switched(group: str, is_on: bool) -> Variant:
        name = f"{'with' if is_on else 'without'} {group}"
        return Variant(name, {"features": settings.features | {group: is_on}})

    used = [group for group in settings.groups if group != "gazetteer" or settings.gazetteers]
    removals = [switched(group, False) for group in used]
    if settings.lexicon:
        removals.append(Variant("without lexicon", {"lexicon": False}))
    additions = [
        switched(group, True)
        for group, column in _COLUMN_OF_GROUP.items()
        if group not in used
        and all(doc.has_unknown_spaces and column_of(doc, column) is not None for doc in docs)
    ]
    second_pass = [Variant("without the second pass", {"second_pass": False})]
    return [
        *(removals if len(removals) > 1 else ()),  # A model needs some feature.
        *(second_pass if settings.second_pass else ()),
        *additions,
    ]


def ablate(
    nlp: Language,
    variants: Iterable[Variant],
    train: Sequence[Doc],
    dev: Sequence[Doc],
    test: Sequence[Doc] = (),
    *,
    seeds: int = 3,
    epochs: int | None = None,
    note: Callable[[str], object] = logger.info,
) -> Iterator[Row]:
    """Train each variant as `train` would, once for each seed from the configured one up.

    None has a head start, which most variants could not take. The runs take the place of the
    pipeline's recogniser, which is put back untrained.
    """
    name, first_seed = recogniser_of(nlp).name, recogniser_of(nlp).settings.seed
    config = dict(nlp.get_pipe_config(name))
    factory = config.pop("factory")
    test_sets = {part: TestSet(nlp, docs) for part, docs in (("dev", dev), ("test", test)) if docs}
    try:
        for variant in variants:
            scores: dict[str, list[float]] = {part: [] for part in test_sets}
            for seed in range(first_seed, first_seed + seeds):
                changes = variant.settings | {"seed": seed, "head_start_tokens": 0}
                nlp.replace_pipe(name, factory, config=config | changes)
                fit(nlp, _sample(train, variant.documents, seed), dev, epochs=epochs)
                for part, test_set in test_sets.items():
                    tally = test_set.tally(with_tokens=False)
                    scores[part].append(tally.scores().f1)
                    if variant == _BASELINE and seed == first_seed and tally.is_small:
                        note(f"The baseline's first run has {part} {tally.describe_f1()}")
            yield Row(variant, {part: Spread.of(f1s) for part, f1s in scores.items()})
    finally:
        nlp.replace_pipe(name, factory, config=config)


def _sample(docs: Sequence[Doc], size: int | None, seed: int) -> Sequence[Doc]:
    """With one seed, each sample holds the smaller ones, and the smallest has an entity."""
    if size is None:
        return docs
    shuffled = random.Random(seed).sample(docs, len(docs))
    start = next((position for position, doc in enumerate(shuffled) if doc.ents), 0)
    return (shuffled[start:] + shuffled[:start])[:size]


def table_lines(rows: Iterable[Row]) -> Iterator[str]:
    """A Markdown table, each line as soon as its row is there. The first row is the baseline."""
    baseline = None
    for row in rows:
        if baseline is None:
            baseline = row
            yield _line("Model", [(f"{part.title()} F1", "Change") for part in row.f1])
            yield _line("-" * _NAME_WIDTH, [("-" * 12 + ":", "-" * 5 + ":") for _ in row.f1])
        changes = {part: f1.mean - baseline.f1[part].mean for part, f1 in row.f1.items()}
        cells = [
            (str(f1), "" if row is baseline else f"{changes[part]:+.2f}")
            for part, f1 in row.f1.items()
        ]
        yield _line(row.variant.name, cells)


def _line(name: str, cells: Iterable[tuple[str, str]]) -> str:
    return f"| {name:<{_NAME_WIDTH}} |" + "".join(f" {f1:>13} | {by:>6} |" for f1, by in cells)
