"""Writing one shard, in this process or as a Dask task."""

import threading
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ...errors import InputError
from ...files import staged, write_file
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


@lru_cache(maxsize=1)
def _annotator(options: TagOptions, recipe: str, is_parallel: bool) -> "Annotator":
    """Loaded once in a process, and again only if the model or the settings have changed."""
    from .annotator import Annotator

    annotator = Annotator(options, is_parallel=is_parallel)
    if recipe_of(options) != recipe:
        raise InputError(
            f"{options.model or 'The default model'}: has changed since the run began, or a worker "
            "has another version of it, of spaCy or of spacy-perceptron-ner"
        )
    return annotator


def write_shard(shard: Shard, options: TagOptions, *, is_parallel: bool = False) -> Outcome:
    """A Dask worker is not parallel, since the other cores have workers of their own."""
    from .stream import tagged_texts
    from .writers import encoded

    messages: list[str] = []
    problems = Problems(messages.append)

    with _TURN:
        annotator = _annotator(options, shard.recipe, is_parallel)  # An error ends the whole run.
        try:
            with staged(shard.output) as draft:
                texts = tagged_texts(annotator, [shard.input], problems)
                write_file(draft, encoded(texts, options.to))
                if problems.bad_files:
                    raise InputError(messages.pop())
                shard.write_receipt(draft, messages)
        except InputError as error:
            return Outcome(messages, failure=str(error))
    return Outcome(messages)
