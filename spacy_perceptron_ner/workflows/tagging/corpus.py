"""Tagging a corpus of many files, going on from wherever the last run stopped."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from ...files import is_bundled, remove_drafts
from .options import TagOptions
from .problems import Problems
from .shards import Shard, plan_shards
from .worker import Outcome, write_shard


class ShardCounts(NamedTuple):
    written: int
    skipped: int
    failed: int


def tag_corpus(
    inputs: Sequence[Path],
    folder: Path,
    options: TagOptions,
    problems: Problems,
    cluster: int | str | None = None,
) -> ShardCounts:
    """`cluster` is a number of local Dask workers, or the address of a Dask scheduler."""
    if is_bundled(options.model):  # Workers may start in another folder.
        options = replace(options, model=None)
    elif (saved := Path(options.model_source)).is_dir():
        options = replace(options, model=str(saved.resolve()))
    shards, pending, failed = plan_shards(inputs, folder, options), [], 0
    for shard in shards:
        bad_records = shard.bad_records_if_finished()
        if bad_records is None:
            pending.append(shard)
        for message in bad_records or ():  # They are still missing from the output.
            problems.bad_record(message)
    try:
        with closing(_write(pending, options, cluster)) as outcomes:
            progress = tqdm(outcomes, total=len(pending), unit="file", disable=None, leave=False)
            for outcome in progress:
                for message in outcome.bad_records:
                    problems.bad_record(message)
                if outcome.failure:
                    problems.bad_file(outcome.failure)
                    failed += 1
    finally:  # Workers may have been killed, in this run or an earlier one.
        remove_drafts(path for shard in shards for path in (shard.output, shard.receipt_path))
    return ShardCounts(len(pending) - failed, len(shards) - len(pending), failed)


def _write(
    shards: list[Shard], options: TagOptions, cluster: int | str | None
) -> Generator[Outcome, None, None]:
    if cluster is None or not shards:
        return (write_shard(shard, options, is_parallel=True) for shard in shards)
    from .cluster import write_on_cluster

    if isinstance(cluster, int):
        cluster = min(cluster, len(shards))
    return write_on_cluster(shards, options, cluster)
