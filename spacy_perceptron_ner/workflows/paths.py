"""Finding the input files, and writing output that keeps away from them."""

import gzip
import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from ..corpus.sources import STANDARD_STREAM, list_files
from ..errors import InputError
from ..files import staged

_GZIP_LEVEL = 4  # The default of 9 would take a good share of the time.


def input_files(inputs: Iterable[Path]) -> list[Path]:
    """All are listed first, so that a misspelt name is noticed before any long work."""
    return [
        file
        for path in inputs
        for file in ([path] if str(path) == STANDARD_STREAM else list_files(path))
    ]


def check_outputs(outputs: Iterable[Path], files: Iterable[Path]) -> None:
    """Refuse to write to an input, under whatever name, link or redirection."""
    inputs = {_identity(file, sys.stdin) for file in files} - {None}
    for output in outputs:
        is_stream = str(output) == STANDARD_STREAM
        if not is_stream and output.exists() and not output.is_file():
            raise InputError(f"{output}: is a folder or a device, not a file")
        if _identity(output, sys.stdout) in inputs:
            name = "standard output" if is_stream else output
            raise InputError(f"{name}: is being read, so the output needs another place")


def _identity(path: Path, standard: TextIO) -> tuple[int, int] | None:
    """None for a pipe, a terminal, or a file that is not there."""
    try:
        status = os.fstat(standard.fileno()) if str(path) == STANDARD_STREAM else path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def write_file(path: Path, pieces: Iterable[bytes]) -> None:
    """Whole or not at all. Gzip is given no time, so that the same input makes the same bytes."""
    packed = path.suffix.lower() == ".gz"
    with (
        staged(path) as draft,
        gzip.GzipFile(draft, "wb", _GZIP_LEVEL, mtime=0) if packed else draft.open("wb") as file,
    ):
        file.writelines(pieces)
