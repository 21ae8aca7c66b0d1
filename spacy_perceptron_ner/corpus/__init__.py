"""Files to Docs, and back."""

from .columns.retagging import ColumnLines, read_for_tagging
from .docs import CHUNKS, MISALIGNED, entities_of
from .groups import spans_of
from .options import ReadOptions
from .places import place_of
from .reading import read_docs, read_gold, read_texts
from .sources import Source, open_sources
from .summary import Summary
from .tags import Entity, encode

__all__ = [
    "CHUNKS",
    "MISALIGNED",
    "ColumnLines",
    "Entity",
    "ReadOptions",
    "Source",
    "Summary",
    "encode",
    "entities_of",
    "open_sources",
    "place_of",
    "read_docs",
    "read_for_tagging",
    "read_gold",
    "read_texts",
    "spans_of",
]
