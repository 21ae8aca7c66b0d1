"""Files, folders and standard input, opened and recognised."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from select import select
from typing import Any, cast

from ..errors import InputError
from ..files import STANDARD_STREAM
from .columns.schema import looks_like_columns
from .options import DEFAULTS, Format, ReadOptions
from .places import Place
from .recognition import annotation_format, refuse_unread_annotation
from .records.tables import find_table, has_texts

_COLUMN_SUFFIXES = ".conll .conllu .conllup .iob .iob2 .bio .bilou .bmes .tsv .csv"
FORMAT_OF_SUFFIX: dict[str, Format] = {
    **dict.fromkeys(_COLUMN_SUFFIXES.split(), "columns"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    ".spacy": "spacy",
    ".ann": "brat",
}
_JSON_OPENING = re.compile(r'\s*(\[\s*)*(\{\s*"|\[\s*".*",\s*\{)')
_NOTICE = re.compile(r"(?i)(readme|licen[cs]e)(\.(md|rst|txt))?")
_BRAT_SETTINGS = {"annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"}
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_SAMPLE_BYTES = 1 << 16


class Source:
    """One open input. It can be read once, since it may be a pipe."""

    charset_remedy = "name its character set with `charset`, such as latin-1 or utf-16"

    def __init__(self, name: str, stream: "io.BufferedReader[Any]", options: ReadOptions) -> None:
        self.name = name
        self.options = options
        self._stream = stream
        self._is_live = os.name != "nt" and not stream.seekable()  # Windows cannot poll a pipe.
        # If set, it is told of each line that cannot be decoded, and that line is read as blank.
        self.on_undecodable: Callable[[InputError], None] | None = None

    def place(self, line: int) -> Place:
        return Place(self.name, line)

    @cached_property
    def format(self) -> Format:
        """The format that the options give, or else the file's own marks or its extension."""
        if self.options.format:
            return self.options.format
        path = Path(self.name)
        suffix = suffix_of(path)
        promised = FORMAT_OF_SUFFIX.get(suffix)
        if promised in (None, "columns") and not self.options.lines:
            if path.suffix == ".txt" and path.with_suffix(".ann").is_file():
                return "brat"
            if not _JSON_OPENING.match(self.sample):
                if found := annotation_format(self.sample, suffix):
                    return found
                refuse_unread_annotation(self.sample, self.name)
        if suffix in (".csv", ".tsv"):
            return self._recognise_spreadsheet()
        return promised or self._recognise()

    @cached_property
    def sample(self) -> str:
        """The opening of the text, left in place for `lines`."""
        with self._unpacking():
            opening = self._stream.peek(_SAMPLE_BYTES)
        text = opening.decode(self.options.charset, "replace").removeprefix("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """The text by lines, with any line end read as a newline, and no byte-order mark."""
        if self.sample.startswith("PK\3\4"):
            raise InputError(
                f"{self.name}: is a zip archive or an Office file; unpack it, or save it as text"
            )
        if "\0" in self.sample:
            raise self._undecodable(f"{self.name}: holds NUL bytes")
        on_bad = self.on_undecodable
        errors = "surrogateescape" if on_bad else "strict"
        text = io.TextIOWrapper(self._stream, self.options.charset, errors)
        count = 0
        try:
            with self._unpacking():
                for line in text:
                    count += 1
                    if on_bad and not line.isascii() and _ESCAPED_BYTE.search(line):
                        on_bad(self._undecodable(self.place(count)))
                        line = "\n"
                    yield line.removeprefix("\ufeff") or "\n"
        except UnicodeDecodeError as error:
            count += error.object.count(b"\n", 0, error.start)
            raise self._undecodable(self.place(count + 1)) from None
        except UnicodeError:
            raise self._undecodable(self.name) from None
        finally:
            if not text.closed:
                text.detach()  # Or it would close standard input.

    def has_paused(self) -> bool:
        """Whether this is a pipe or a terminal that is empty now, so that reading on may wait."""
        return self._is_live and not select([self._stream], [], [], 0)[0]

    def read_bytes(self) -> bytes:
        with self._unpacking():
            return self._stream.read()

    def _recognise(self) -> Format:
        if self.options.lines:
            return "text"
        if _JSON_OPENING.match(self.sample):
            return "json"
        return "columns" if self._has_columns() else "text"

    def _recognise_spreadsheet(self) -> Format:
        if find_table(self.sample, self.options.word_column):
            return "table"
        if not has_texts(self.sample) or self._has_columns():
            return "columns"
        if self.options.lines:
            return "text"
        raise InputError(
            f"{self.name}: holds texts, but no column of them is headed 'text'; give its heading "
            "as `word_column`, or `lines` if each line is one text"
        )

    def _has_columns(self) -> bool:
        has_choice = self.options.word_column is not None or self.options.tag_column is not None
        return has_choice or looks_like_columns(io.StringIO(self.sample).readlines())

    def _undecodable(self, place: Place | str) -> InputError:
        return InputError(f"{place}: not {self.options.charset} text; {self.charset_remedy}")

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{self.name}: not a whole gzip file ({error})") from None


Location = str | Path | Source


def suffix_of(path: Path) -> str:
    """The extension in lower case, looking past any .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_read_with_another(path: Path, paths: Container[Path]) -> bool:
    """Either file of a brat pair gives the document, so beside its text the spans are left out."""
    return path.suffix == ".ann" and path.with_suffix(".txt") in paths


def open_sources(location: Location, options: ReadOptions = DEFAULTS) -> Iterator[Source]:
    """Open a file, standard input (`-`), or in turn each file in and below a folder."""
    if isinstance(location, Source):
        yield location
    elif str(location) == STANDARD_STREAM:
        yield Source("standard input", cast(io.BufferedReader, sys.stdin.buffer), options)
    else:
        for path in list_files(Path(location)):
            packed = path.suffix.lower() == ".gz"
            with gzip.open(path) if packed else path.open("rb", buffering=0) as raw:
                stream = io.BufferedReader(cast(io.RawIOBase, raw), _SAMPLE_BYTES)
                yield Source(str(path), stream, options)


def list_files(path: Path) -> list[Path]:
    """A file, or a folder's files in order, without hidden ones, READMEs and licences."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path]
    found = set(path.rglob("*"))
    files = [
        file
        for file in sorted(found)
        if file.is_file()
        and not _NOTICE.fullmatch(file.name)
        and not (file.name in _BRAT_SETTINGS or is_read_with_another(file, found))
        and not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(path).parts)
    ]
    if not files:
        raise InputError(f"{path}: the folder holds no files to read")
    return files
