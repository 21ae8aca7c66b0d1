"""Output that appears whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def staged(destination: Path) -> Iterator[Path]:
    """Give a path to write a file or folder to, which replaces `destination` on success."""
    destination = destination.resolve()
    destination.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=destination.parent, prefix=".staged-") as scratch:
        draft, old = Path(scratch, "new", destination.name), Path(scratch, "old")
        draft.parent.mkdir()
        yield draft
        if destination.exists():
            shutil.copymode(destination, draft)  # What was private stays so.
        try:
            if draft.is_dir() and destination.is_dir():
                destination.rename(old)
            draft.replace(destination)
        finally:
            if old.exists() and not destination.exists():
                old.rename(destination)
