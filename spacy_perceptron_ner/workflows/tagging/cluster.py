"""Spreading shards over Dask workers. Only paths and settings travel, never Docs."""

import logging
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager

from ...errors import InputError
from .options import TagOptions
from .shards import Shard
from .worker import Outcome, write_shard

try:
    import dask
    from distributed import Client, KilledWorker, LocalCluster, as_completed
except ImportError:
    raise InputError("A cluster needs Dask: pip install distributed") from None

_LOOPBACK = "127.0.0.1"
# Dask's monitoring, and its habit of handing memory back at once, take time from the workers.
_LEAN = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
}


@contextmanager
def local_cluster(workers: int) -> Iterator[LocalCluster]:
    """Processes of one thread each, which no other machine can reach."""
    with (
        dask.config.set(_LEAN | {"distributed.scheduler.allowed-failures": 0}),  # We retry.
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host=_LOOPBACK,
            # Dask serves its health check even without a dashboard: give it any free local port.
            dashboard_address=f"{_LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            memory_limit=None,
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        yield cluster


@contextmanager
def _connected(cluster: int | str) -> Iterator[Client]:
    if isinstance(cluster, int):
        with local_cluster(cluster) as local, Client(local, set_as_default=False) as client:
            yield client
        return
    try:
        client = Client(cluster, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"`scheduler` {cluster}: {error}") from None
    with client:
        yield client


def write_on_cluster(
    shards: Sequence[Shard], options: TagOptions, cluster: int | str
) -> Generator[Outcome, None, None]:
    """`cluster` is a number of local workers, or a scheduler's address."""
    with _connected(cluster) as client:
        suspects = []
        for shard, outcome in _attempt(client, shards, options):
            if outcome:
                yield outcome
            else:
                suspects.append(shard)
        # Dask blames a death on every file that the worker had queued. Alone, each shows its guilt.
        for shard in suspects:
            for _, outcome in _attempt(client, [shard], options):
                yield outcome or Outcome([], f"{shard.input}: each worker that tried it died")


def _attempt(
    client: Client, shards: Sequence[Shard], options: TagOptions
) -> Iterator[tuple[Shard, Outcome | None]]:
    """There is no outcome for a shard that Dask has given up because workers died."""
    futures = client.map(write_shard, shards, options=options, pure=False)
    shard_of = dict(zip(futures, shards, strict=True))
    for future in as_completed(futures, loop=client.loop):
        try:
            outcome = future.result()
        except KilledWorker:
            outcome = None
        future.release()  # Or Dask would write the shard again if its worker died later.
        yield shard_of[future], outcome
