"""What examples are refused for or warned about, before anything is learned from them."""

import warnings
from collections.abc import Sequence

import numpy as np
from spacy.util import logger

from ..corpus.docs import entities_of, sentence_starts_of
from ..corpus.tags import count_touching
from ..features.extractor import Features
from ..features.tokens import ENTITY_IOB
from ..model.docs import given_column
from ..model.nesting import MAX_DEPTH
from ..model.recognizer import check_length
from ..settings import COUNTING_LEARNERS, Settings
from .gold import Gold, labels_of


def check_golds(
    golds: Sequence[Gold], features: Features, label_count: int, settings: Settings
) -> None:
    """Raise now what learning would raise halfway through."""
    check_length(max(len(gold.rows) for gold in golds), label_count)
    for name in features.given:
        given_column(name, [gold.column(name) for gold in golds])
    if settings.incorrect_spans_key is not None:
        for gold in golds:
            gold.incorrect_spans(settings.incorrect_spans_key)


def warn_of_nothing_to_learn(
    golds: Sequence[Gold], has_labels: bool, name: str, settings: Settings
) -> None:
    groups = {key for gold in golds for key, spans in gold.example.reference.spans.items() if spans}
    if settings.incorrect_spans_key in groups:
        return
    is_annotated = has_labels and any(np.any(gold.rows[:, ENTITY_IOB]) for gold in golds)
    if is_annotated and (not groups or labels_of(golds)):
        return
    wanted = "doc.ents" if settings.spans_key is None else f"doc.spans[{settings.spans_key!r}]"
    message = f"{name!r} can learn nothing: no example has an entity in its reference's {wanted}"
    if groups:
        message += (
            f". To learn from a span group, set spans_key to {' or '.join(map(repr, groups))}"
        )
    warnings.warn(message, stacklevel=3)


def warn_of_left_out_spans(golds: Sequence[Gold], learner: str) -> bool:
    """Return whether there are any."""
    count = sum(gold.left_out for gold in golds)
    reason = f"they cross a longer span, or lie more than {MAX_DEPTH} deep"
    if learner in COUNTING_LEARNERS:
        count += sum(nest.layer > 0 for gold in golds for nest in gold.nests)
        reason = f"the {learner} learner takes only the outermost spans"
    if count:
        logger.warning("Spans that are not learned, because %s: %d", reason, count)
    return count > 0


def warn_of_merges(golds: Sequence[Gold]) -> None:
    docs = [gold.example.reference for gold in golds]
    merged = sum(count_touching(entities_of(doc), set(sentence_starts_of(doc))) for doc in docs)
    if merged:
        logger.warning(
            "IO tags cannot separate neighbours with one label: %d entities are merged into the "
            "one before",
            merged,
        )
