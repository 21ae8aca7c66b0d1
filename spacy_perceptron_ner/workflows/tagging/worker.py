"""Writing one shard, in this process or as a Dask task."""

import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ...errors import InputError
from ..paths import write_file
from .options import TagOptions
from .problems import Problems
from .shards import Shard, recipe_of

if TYPE_CHECKING:
    from .annotator import Annotator

# A worker's threads share its pipeline, whose memory zones must not overlap.
_TURN = threading.Lock()


class Outcome(NamedTuple):
    bad_records: list[str]
    failure: str | None = None


class _UnreadableError(Exception):
    """Abandons a shard whose input could not be read to the end."""


@lru_cache(maxsize=1)
def _annotator(options: TagOptions, recipe: str) -> "Annotator":
    """Loaded once in a process, and again only if the model or the settings have changed."""
    from .annotator import Annotator

    annotator = Annotator(options)
    if recipe_of(options) != recipe:
        raise InputError(
            f"{options.model or 'The default model'}: has changed since the run began, or a worker "
            "has another version of it, of spaCy or of spacy-perceptron-ner"
        )
    return annotator


def write_shard(shard: Shard, options: TagOptions) -> Outcome:
    from .stream import encoded, tagged_texts

    messages: list[str] = []
    problems = Problems(messages.append)

    def whole_file() -> Iterator[str]:
        yield from tagged_texts(_annotator(options, shard.recipe), [shard.input], problems)
        if problems.bad_files:
            raise _UnreadableError
        shard.mark_unfinished()  # The old shard is about to be replaced.

    try:
        with _TURN:
            write_file(shard.output, encoded(whole_file(), options))
    except _UnreadableError:
        return Outcome(messages[:-1], failure=messages[-1])
    shard.mark_finished(messages)
    return Outcome(messages)
