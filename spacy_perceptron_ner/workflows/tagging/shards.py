"""An output file for each input file, with a receipt that lets a later run skip it.

Nothing here imports spaCy, so a process that only hands out work starts quickly.
"""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from ... import __version__
from ...corpus import open_sources
from ...corpus.sources import list_files, suffix_of
from ...errors import InputError
from ...files import KEPT, STANDARD_STREAM, check_outputs, digest_of, files_of, write_file
from .options import TagOptions


class _Receipt(NamedTuple):
    """It is written just before its shard takes the place of the one with the `earlier` digest."""

    facts: list[str]
    bad_records: list[str]
    digest: str | None = None
    earlier: str | None = None


@dataclass(frozen=True)
class Shard:
    """`recipe` stands for the model and the settings, and `stamp` for the state of the input."""

    input: Path
    output: Path
    recipe: str
    stamp: str

    @property
    def receipt_path(self) -> Path:
        return self.output.with_name(f".{self.output.name}.done")

    @property
    def _facts(self) -> list[str]:
        return [self.recipe, str(self.input), self.stamp]

    def bad_records_if_finished(self) -> list[str] | None:
        """Raises an error if what stands in the shard's place is not ours to replace."""
        if not self.output.exists():
            return None
        receipt, digest = self._checked_receipt()
        is_finished = (receipt.facts, receipt.digest) == (self._facts, digest)
        return receipt.bad_records if is_finished else None

    def write_receipt(self, draft: Path, bad_records: list[str]) -> None:
        """Raises an error if the draft must not replace the shard."""
        earlier = None
        if self.output.exists():
            receipt, earlier = self._checked_receipt()
            if len(bad_records) > len(receipt.bad_records):  # All that shows of a cut file.
                raise InputError(f"{self.output}: came from fewer bad records, {KEPT}")
        receipt = _Receipt(self._facts, bad_records, digest_of(draft), earlier)
        write_file(self.receipt_path, [json.dumps(receipt._asdict()).encode()])

    def _checked_receipt(self) -> tuple[_Receipt, str]:
        """The receipt of the existing shard, and that shard's digest."""
        try:
            receipt = _Receipt(**json.loads(self.receipt_path.read_bytes()))
            source = Path(receipt.facts[1])
        except (OSError, ValueError, LookupError, TypeError):
            raise InputError(f"{self.output}: was not written by this command, {KEPT}") from None
        if source.exists() and not source.samefile(self.input):
            raise _collision(source, self)
        digest, status = digest_of(self.output), self.output.stat()
        # Version 0.1 noted only the size, once the shard was in place.
        is_untouched = receipt.facts[3:] == [str(status.st_size)] and (
            status.st_mtime <= self.receipt_path.stat().st_mtime
        )
        if digest not in (receipt.digest, receipt.earlier) and not is_untouched:
            raise InputError(f"{self.output}: has been changed since it was written, {KEPT}")
        return receipt, digest


def _collision(other: Path, shard: Shard) -> InputError:
    return InputError(f"{other} and {shard.input} would both be written to {shard.output}")


def plan_shards(inputs: Sequence[Path], folder: Path, options: TagOptions) -> list[Shard]:
    """The folder mirrors the inputs from their nearest common folder down."""
    for path in inputs:
        if str(path) == STANDARD_STREAM or (
            path.exists() and not (path.is_file() or path.is_dir())
        ):
            raise InputError("`output_dir` needs files to read, not standard input or a pipe")
        if path.is_dir() and folder.resolve().is_relative_to(path.resolve()):
            raise InputError(f"{folder}: is inside the input {path}, so a rerun would read it")
    files = list(dict.fromkeys(_absolute(file) for path in inputs for file in list_files(path)))
    try:
        root = os.path.commonpath([_absolute(p if p.is_dir() else p.parent) for p in inputs])
    except ValueError:
        raise InputError("The inputs are on several drives; tag each in a run of its own") from None
    recipe, shards = recipe_of(options), dict[Path, Shard]()
    for file in files:
        output = (_absolute(folder) / file.relative_to(root)).with_name(_name(file, options))
        status = file.stat()
        shard = Shard(file, output, recipe, f"{status.st_size} {status.st_mtime_ns}")
        if output in shards:
            raise _collision(shards[output].input, shard)
        shards[output] = shard
    check_outputs(shards, [*files, options.model_source])
    return list(shards.values())


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100  # `resolve` would rename a linked file.


def _name(file: Path, options: TagOptions) -> str:
    """a.txt.gz gives a.txt.jsonl.gz. A column file keeps its name, as a.jsonl does."""
    with suppress(InputError, OSError):  # An unreadable file is reported when its turn comes.
        for source in open_sources(file, options.reading):
            to: str = options.format_for(source)
            kind = {"prodigy": "jsonl", "doccano": "jsonl", "label-studio": "json"}.get(to, to)
            if to != "columns" and suffix_of(file) != f".{kind}":
                is_packed = file.suffix.lower() == ".gz"
                return f"{file.stem}.{kind}.gz" if is_packed else f"{file.name}.{kind}"
    return file.name


def recipe_of(options: TagOptions) -> str:
    """A digest of the settings, the software and the model's contents, wherever it is kept."""
    facts = [replace(options, model=None), __version__, metadata.version("spacy")]
    digest = hashlib.sha256(repr(facts).encode())
    if Path(options.model_source).is_dir():
        for file in files_of(options.model_source):
            digest.update(digest_of(file).encode())
    elif options.model:
        digest.update(options.model.encode())
        with suppress(metadata.PackageNotFoundError):  # RECORD lists a hash of each file.
            package = metadata.distribution(options.model)
            digest.update(f"{package.version} {package.read_text('RECORD')}".encode())
    return digest.hexdigest()
