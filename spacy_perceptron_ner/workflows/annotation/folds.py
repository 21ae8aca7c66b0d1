"""Models that have not seen some of the documents, trained on all cores.

Threads suffice, since kernels release the GIL, and they need no copy of the corpus.
"""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import NamedTuple, TypeVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_model_from_config
from tqdm import tqdm

from ...errors import InputError
from ...pool import Pool
from ..cores import threads_up_to
from ..fit import epochs_of, fit
from .labelled import fingerprint

# Python's share of the work leaves more threads nothing to do, and each holds a model.
_MOST_THREADS = 8

Finding = TypeVar("Finding")


class Fold(NamedTuple):
    train: list[Doc]  # Those with entities first, so that any `[::n]` has its share of them.
    test: list[Doc]


def split(docs: Sequence[Doc], count: int, seed: int) -> list[Fold]:
    """Up to `count` folds of whole documents. Copies of a text stay together."""
    if count < 2:
        raise InputError(f"`folds`: {count} is not 2 or more")
    copies: dict[bytes, list[Doc]] = {}
    for doc in docs:
        copies.setdefault(fingerprint(doc.text), []).append(doc)
    groups = random.Random(seed).sample(list(copies.values()), len(copies))
    for group in groups:
        group.sort(key=lambda doc: not doc.ents)
    groups.sort(key=lambda group: not group[0].ents)
    if len(groups) < 2 or not groups[1][0].ents:
        raise InputError(
            "Fewer than two different documents have entities, so none can be held out. "
            "Divide the text into documents or records"
        )
    count = min(count, len(groups))
    return [
        Fold(
            [doc for n, group in enumerate(groups) if n % count != fold for doc in group],
            [doc for group in groups[fold::count] for doc in group],
        )
        for fold in range(count)
    ]


def held_out(
    nlp: Language,
    folds: Sequence[Fold],
    examine: Callable[[Language, list[Doc]], Finding],
    epochs: int | None = None,
) -> list[Finding]:
    """Train a pipeline like `nlp` for each fold, and call `examine` with it and the fold's test."""
    pipelines = Pool(partial(load_model_from_config, nlp.config, vocab=nlp.vocab))
    epochs, is_over = epochs_of(nlp, epochs), Event()
    progress = tqdm(
        desc=f"Training {len(folds)} models",
        total=epochs * sum(len(fold.train) for fold in folds),
        bar_format="{l_bar}{bar}| {elapsed}<{remaining}",
        disable=None,
        leave=False,
    )

    def advance(documents: int) -> None:
        if is_over.is_set():
            raise CancelledError
        progress.update(documents)

    def run(fold: Fold) -> Finding:
        own = pipelines.take()
        fit(own, fold.train, epochs=epochs, after_epoch=partial(advance, len(fold.train)))
        finding = examine(own, fold.test)
        pipelines.give_back(own)
        return finding

    with progress, ThreadPoolExecutor(threads_up_to(_MOST_THREADS)) as threads:
        try:
            return list(threads.map(run, folds))
        finally:
            is_over.set()  # After an error or Ctrl+C, the others stop within an epoch.
