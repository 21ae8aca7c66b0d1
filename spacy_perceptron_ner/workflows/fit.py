"""The epochs of training, and the choice of the best on a dev set."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from tqdm import trange

from ..errors import InputError
from ..model.bundled import LANGUAGE
from ..model.pruning import without_faint_features
from ..pipeline.reader import make_example
from ..training.gold import Gold, labels_of, unaligned_gold
from ..training.head_start import head_start
from .evaluate import TestSet
from .evaluate.labels import LabelMap
from .intervals import Interval
from .pipelines import recogniser_of
from .recall import favour_recall
from .score import Tally

EPOCHS = 20
# Training stops after this many epochs without a better dev score. As many must pass before a
# score counts, so that luck on a small dev set cannot choose a barely trained model.
_PATIENCE = 6
_HELD_OUT_SHARE = 10


class Result(NamedTuple):
    epoch: int
    dev_f1: float | None
    kept_labels: Sequence[str] = ()  # Those of an earlier model that the data never uses.
    has_head_start: bool = False
    dev_interval: Interval | None = None  # If the dev set has few entities.

    def scored(self, dev: Tally) -> "Result":
        interval = dev.interval() if dev.is_small else None
        return self._replace(dev_f1=dev.scores().f1, dev_interval=interval)


def split_off_dev(docs: Sequence[Doc], seed: int = 0) -> tuple[list[Doc], list[Doc]]:
    """Split off a tenth of the documents, rounded down, as a dev set."""
    held = set(random.Random(seed).sample(range(len(docs)), len(docs) // _HELD_OUT_SHARE))
    train = [doc for position, doc in enumerate(docs) if position not in held]
    return train, [docs[position] for position in sorted(held)]


def epochs_of(nlp: Language, epochs: int | None) -> int:
    return epochs or max(nlp.config["training"]["max_epochs"], 0) or EPOCHS


def example_of(nlp: Language, gold: Doc) -> Example:
    # The component never writes to an example, so a Doc with the right tokens serves as both.
    return Example(gold, gold) if gold.has_unknown_spaces else make_example(nlp, gold)


def fit(
    nlp: Language,
    train: Sequence[Doc],
    dev: Sequence[Doc] = (),
    *,
    epochs: int | None = None,
    resume: bool = False,
    after_epoch: Callable[[], object] | None = None,
) -> Result:
    """Train the pipeline's recogniser, and leave it at its best epoch on `dev`, or its last.

    `epochs` defaults to the config's `max_epochs`, if it sets any. With `resume`, it goes on from
    the weights that it has. `after_epoch` takes the place of the progress bar.
    """
    ner, epochs = recogniser_of(nlp), epochs_of(nlp, epochs)
    examples = [example_of(nlp, doc) for doc in train]
    golds = [unaligned_gold(example, ner.settings.spans_key) for example in examples]
    marked, has_head_start = labels_of(golds), False
    if not marked:
        raise InputError("The training data has no entities")
    if resume:
        ner.marked_labels = frozenset(marked)
    else:
        has_head_start = _initialize(nlp, examples, golds)
    unused = sorted(set(ner.current_model.labels) - marked)
    score = dev_scorer(nlp, dev, unused)
    best, best_model = Result(epochs, None), None
    is_quiet = True if after_epoch else None  # None leaves it to whether there is a terminal.
    with trange(
        1, epochs + 1, desc="Training", unit="epoch", disable=is_quiet, leave=False
    ) as progress:
        for epoch in progress:
            ner.update(examples)
            if after_epoch:
                after_epoch()
            if not dev or epoch < min(_PATIENCE, epochs):
                continue
            f1 = score().scores().f1
            progress.set_postfix_str(f"dev F1 {f1:.2f}")
            if best.dev_f1 is None or f1 >= best.dev_f1:
                best, best_model = Result(epoch, f1), ner.current_model
            elif epoch - best.epoch >= _PATIENCE:
                break
    model = best_model or ner.current_model
    if not ner.settings.keep_labels:
        model, unused = model.with_only(marked), []
    ner.current_model = without_faint_features(model)
    result = Result(best.epoch, None, unused, has_head_start)
    return result.scored(favour_recall(ner, score)) if dev else result


def dev_scorer(nlp: Language, dev: Sequence[Doc], unmarked: Sequence[str]) -> Callable[[], Tally]:
    """Dev data is no evidence against labels that it does not mark."""
    scored = LabelMap(dict.fromkeys(unmarked, ""))
    return partial(TestSet(nlp, dev, labels=scored).tally, with_tokens=False)


def _initialize(nlp: Language, examples: list[Example], golds: list[Gold]) -> bool:
    """Return whether the recogniser got a head start."""
    ner = recogniser_of(nlp)
    for name, component in nlp.pipeline:
        if component is not ner and getattr(component, "is_trainable", False):
            raise InputError(f"The config also has {name!r} to train: use `spacy train` for it")
    nlp.initialize(lambda: examples)
    start = head_start(ner.current_model, ner.settings, golds) if nlp.lang == LANGUAGE else None
    if start:
        ner.current_model = start
    return start is not None
