"""Timing and memory, measured the same way for every system."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")

# Tagging this loads the kernels, with those of the second pass.
WARM_UP = "Ann Lee met Bob Ray, and Lee left Paris."

# A process inherits its parent's peak memory, so a small one starts the job and reports on it.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.check_call([sys.executable, *sys.argv[1:]], stdout=sys.stderr)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    cpu_seconds: float
    peak_megabytes: float


def run_python(*arguments: object, folder: Path | None = None) -> Cost:
    """Run the interpreter in a process of its own, on one thread, and return what it cost."""
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", _LAUNCHER, *map(str, arguments)]
    report = subprocess.check_output(command, cwd=folder, env=environment)
    return Cost(*map(float, report.split()))


def timed(job: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """The job's result, and the CPU seconds that it took."""
    gc.collect()
    start = time.process_time()
    return job(*arguments), time.process_time() - start


def cpu_seconds(job: Callable[..., object], *arguments: object) -> float:
    return timed(job, *arguments)[1]


def median_seconds(trial: Callable[[], float]) -> float:
    """A short run is at the mercy of a shared machine, so repeat it: up to five times or 20 s."""
    runs: list[float] = []
    while len(runs) < 5 and sum(runs) < 20:
        runs.append(trial())
    return median(runs)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, ready for the manual."""

    def cell(value: object) -> str:
        return f"{value:,.{1 if value < 200 else 0}f}" if isinstance(value, float) else str(value)

    for row in [headings, ["---"] + ["--:"] * (len(headings) - 1), *rows]:
        print("|", " | ".join(map(cell, row)), "|", flush=True)
    print()
