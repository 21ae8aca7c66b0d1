"""An output file for each input file, with a receipt that lets a later run skip it.

Nothing here imports spaCy, so a process that only hands out work starts quickly.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

from ... import __version__
from ...corpus import open_sources
from ...corpus.sources import STANDARD_STREAM, suffix_of
from ...errors import InputError
from ...files import staged
from ..paths import check_outputs, input_files
from .options import TagOptions

_BLOCK_BYTES = 1 << 20


@dataclass(frozen=True)
class Shard:
    """`recipe` stands for the model and the settings, and `stamp` for the state of the input."""

    input: Path
    output: Path
    recipe: str
    stamp: str

    @property
    def _receipt(self) -> Path:
        return self.output.with_name(f".{self.output.name}.done")

    def _facts(self) -> list[str]:
        return [self.recipe, str(self.input), self.stamp, str(self.output.stat().st_size)]

    def bad_records_if_finished(self) -> list[str] | None:
        with suppress(OSError, ValueError, KeyError, TypeError):  # A damaged receipt is none.
            receipt = json.loads(self._receipt.read_bytes())
            if receipt["facts"] == self._facts():
                return list(receipt["bad_records"])
        return None

    def other_input(self) -> Path | None:
        """Another file, still there, from which an earlier run made this output."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            earlier = Path(json.loads(self._receipt.read_bytes())["facts"][1])
            if self.output.exists() and not earlier.samefile(self.input):
                return earlier
        return None

    def mark_unfinished(self) -> None:
        self._receipt.unlink(missing_ok=True)

    def mark_finished(self, bad_records: list[str]) -> None:
        with staged(self._receipt) as draft:
            draft.write_text(json.dumps({"facts": self._facts(), "bad_records": bad_records}))


def plan_shards(inputs: Sequence[Path], folder: Path, options: TagOptions) -> list[Shard]:
    """The folder mirrors the inputs from their nearest common folder down."""
    for path in inputs:
        if str(path) == STANDARD_STREAM or (
            path.exists() and not (path.is_file() or path.is_dir())
        ):
            raise InputError("--output-dir needs files to read, not standard input or a pipe")
        if path.is_dir() and folder.resolve().is_relative_to(path.resolve()):
            raise InputError(f"{folder}: is inside the input {path}, so a rerun would read it")
    files = list(dict.fromkeys(map(_absolute, input_files(inputs))))
    root = os.path.commonpath([_absolute(p if p.is_dir() else p.parent) for p in inputs])
    recipe, shards = recipe_of(options), dict[Path, Shard]()
    for file in files:
        output = (_absolute(folder) / file.relative_to(root)).with_name(_name(file, options))
        status = file.stat()
        shard = Shard(file, output, recipe, f"{status.st_size} {status.st_mtime_ns}")
        if other := shards[output].input if output in shards else shard.other_input():
            raise InputError(f"{other} and {file} would both be written to {output}")
        shards[output] = shard
    check_outputs(shards, files)
    return list(shards.values())


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100  # `resolve` would rename a linked file.


def _name(file: Path, options: TagOptions) -> str:
    """a.txt.gz gives a.txt.jsonl.gz. A column file keeps its name, as a.jsonl does."""
    with suppress(InputError, OSError):  # An unreadable file is reported when its turn comes.
        for source in open_sources(file, options.reading):
            to = options.format_for(source)
            if to != "columns" and suffix_of(file) != f".{to}":
                is_packed = file.suffix.lower() == ".gz"
                return f"{file.stem}.{to}.gz" if is_packed else f"{file.name}.{to}"
    return file.name


def recipe_of(options: TagOptions) -> str:
    """A digest of the settings, the software and the model's contents, wherever it is kept."""
    facts = [replace(options, model=None), __version__, metadata.version("spacy")]
    digest = hashlib.sha256(repr(facts).encode())
    if options.model and Path(options.model).is_dir():
        for path in sorted(filter(Path.is_file, Path(options.model).rglob("*"))):
            with path.open("rb") as file:
                while block := file.read(_BLOCK_BYTES):
                    digest.update(block)
    elif options.model:
        digest.update(options.model.encode())
        with suppress(metadata.PackageNotFoundError):  # RECORD lists a hash of each file.
            package = metadata.distribution(options.model)
            digest.update(f"{package.version} {package.read_text('RECORD')}".encode())
    return digest.hexdigest()


def remove_drafts(shards: Sequence[Shard]) -> None:
    """Clear away what `staged` had written of these shards when a process was killed."""
    outputs = {shard.output for shard in shards}
    for folder in {output.parent for output in outputs}:
        for draft in list(folder.glob(".staged-*/*/*")):
            if folder / draft.name in outputs:
                shutil.rmtree(draft.parents[1], ignore_errors=True)
