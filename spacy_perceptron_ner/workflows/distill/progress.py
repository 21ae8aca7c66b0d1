"""Showing how far a long job has come, and the time left."""

import sys

from tqdm import tqdm

_SECONDS_BETWEEN_LOGS = 30


def progress_bar(job: str, total: int, unit: str, done: int = 0) -> tqdm:
    """Without a terminal it writes seldom, so that a log shows the time left and stays short."""
    pause = 0.1 if sys.stderr.isatty() else _SECONDS_BETWEEN_LOGS
    return tqdm(
        desc=job,
        total=total,
        initial=done,
        unit=unit,
        unit_scale=total > 10_000,
        mininterval=pause,
        miniters=1,
        delay=pause,
        smoothing=0,
        leave=False,
    )
