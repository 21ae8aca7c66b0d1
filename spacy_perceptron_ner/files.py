"""The one way out for every command's results.

An output never takes the place of an input, is checked before the long work that makes it, and
appears whole or not at all.
"""

import gzip
import hashlib
import json
import os
import secrets
import shutil
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TextIO

from .errors import InputError

STANDARD_STREAM = "-"
ENGLISH = "english"
DATA = Path(__file__).parent / "data"  # The bundled model and what it needs.
# How a refusal to replace something ends.
KEPT = "so it is kept; move or delete it, or choose another output"

# A file, a folder, `-`, or an option that was not given. A `str` may also be the name of an
# installed pipeline or of something built in, so it need not exist.
Input = Path | str | None

_GZIP_LEVEL = 4  # The default of 9 would take a good share of the time.
_BLOCK_BYTES = 1 << 20


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Input]) -> None:
    """Refuse files that cannot be written, or that are inputs under any name, link or `>>`."""
    paths, sources = list(filter(None, outputs)), list(filter(None, inputs))
    for source in sources:
        if isinstance(source, Path) and str(source) != STANDARD_STREAM and not source.exists():
            raise InputError(f"{source}: no such file or folder")
    existing = {identity: path for path in paths if (identity := _identity(path, sys.stdout))}
    for source in sources if existing else ():
        for file in files_of(source):
            if (identity := _identity(file, sys.stdin)) in existing:
                path = existing[identity]
                name = "standard output" if str(path) == STANDARD_STREAM else path
                raise InputError(f"{name}: is being read, so the output needs another place")
    _check_writable([path for path in paths if str(path) != STANDARD_STREAM])


def _identity(path: Path, standard: TextIO) -> tuple[int, int] | None:
    """None for a pipe, a terminal, or a file that is not there."""
    try:
        status = os.fstat(standard.fileno()) if str(path) == STANDARD_STREAM else path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def is_bundled(model: Input) -> bool:
    """The ready pipeline is the default, and has a name unless a saved one has that name."""
    return model is None or (model == ENGLISH and not Path(ENGLISH, "config.cfg").exists())


def files_of(source: Path | str) -> Iterable[Path]:
    """What may be read of an input. Of a pipeline's folder, that is only the pipeline."""
    path = Path(source)
    if is_bundled(source) and not path.is_file():
        return files_of(DATA)
    if not path.exists() and str(source).isidentifier() and (package := find_spec(str(source))):
        folders = package.submodule_search_locations or ()
        return (file for folder in folders for file in Path(folder).rglob("*"))
    if not path.is_dir():
        return [path]
    return pipeline_files(path) or sorted(filter(Path.is_file, path.rglob("*")))


def pipeline_files(folder: Path) -> list[Path]:
    """What spaCy may read of a pipeline's folder, and nothing if it is not one."""
    try:
        components = json.loads((folder / "meta.json").read_bytes())["components"]
        names = ["config.cfg", "meta.json", "tokenizer", "vocab", *components]
        parts = [folder / name for name in names]
    except (OSError, ValueError, LookupError, TypeError):
        return []
    return [file for part in parts for file in (part, *sorted(part.rglob("*"))) if file.is_file()]


def _check_writable(paths: list[Path]) -> None:
    """By trying, since permissions tell nothing of read-only drives or of Windows's locks."""
    seen, folders = set[Path](), set[Path]()
    for path in paths:
        if (real := path.resolve()) in seen:
            raise InputError(f"{path}: is named for two outputs")
        seen.add(real)
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: is a folder or a device, not a file")
        folder = next(filter(Path.exists, real.parents), real.parent)
        if folder.is_file():
            raise InputError(f"{path}: cannot be made, since {folder} is a file")
        try:
            if path.exists():
                path.open("r+b").close()
            if folder not in folders:
                with scratch_beside(folder / path.name):
                    folders.add(folder)
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror})") from None


def write_file(path: Path, pieces: Iterable[bytes]) -> None:
    """To standard output for `-`, and packed for .gz, with no time so that the bytes repeat."""
    if str(path) == STANDARD_STREAM:
        for piece in pieces:
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()  # The next piece may be slow to come.
        return
    packed = path.suffix.lower() == ".gz"
    with (
        staged(path) as draft,
        gzip.GzipFile(draft, "wb", _GZIP_LEVEL, mtime=0) if packed else draft.open("wb") as file,
    ):
        file.writelines(pieces)


@contextmanager
def staged(destination: Path) -> Iterator[Path]:
    """Give a path to write a file to, which replaces `destination` on success."""
    real = destination.resolve()
    with scratch_beside(real) as scratch:
        yield (draft := scratch / destination.name)
        if real.exists():
            shutil.copymode(real, draft)  # What was private stays so.
        draft.replace(real)


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A temporary folder on the same drive, from which a file can be moved in one step."""
    # On Windows, `tempfile` tries without end in a forbidden folder, and a file that is moved out
    # of a private folder stays private.
    scratch = path.with_name(_scratch_prefix(path) + secrets.token_hex(4))
    try:
        scratch.mkdir(0o777 if os.name == "nt" else 0o700, parents=True)
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _scratch_prefix(path: Path) -> str:
    return f".staged-{zlib.crc32(os.fsencode(path.name)):08x}."


def remove_drafts(paths: Iterable[Path]) -> None:
    """Clear away what `staged` had written of these files when a process was killed."""
    drafts = {path.with_name(_scratch_prefix(path)) for path in paths}
    for folder in {draft.parent for draft in drafts}:
        for scratch in list(folder.glob(".staged-*.*")):
            if scratch.with_name(f"{scratch.stem}.") in drafts:
                shutil.rmtree(scratch, ignore_errors=True)


def move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """Move files to places that are free, in order. If one fails, the others are moved back."""
    with ExitStack() as undo:
        for source, target in moves:
            undo.callback(_move_back, target, source)
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
        undo.pop_all()


def _move_back(target: Path, source: Path) -> None:
    if not source.exists():  # Or this is the move that failed.
        target.rename(source)


def digest_of(file: Path) -> str:
    """What tells a later run whether a file is still as it was written."""
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            digest.update(block)
    return digest.hexdigest()
