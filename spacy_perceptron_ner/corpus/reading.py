"""One way in for every format."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .columns import read_columns
from .docbin import read_docbin
from .options import DEFAULTS, ReadOptions
from .plain import read_plain
from .sources import Location, open_sources
from .summary import Summary

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


def read_gold(
    path: Location, nlp: Language, options: ReadOptions = DEFAULTS, summary: Summary | None = None
) -> Iterator[Doc]:
    """The annotated documents in a file, a folder or standard input (`-`)."""
    summary = summary or Summary()
    for source in open_sources(path, options):
        if source.format == "spacy":
            yield from read_docbin(source, nlp.vocab, summary)
        else:
            yield from read_columns(source, nlp.vocab, summary)


def read_texts(path: Location, options: ReadOptions = DEFAULTS) -> Iterator[str]:
    """The text of each document in a file, a folder or standard input (`-`)."""
    for source in open_sources(path, options):
        yield from read_plain(source)
