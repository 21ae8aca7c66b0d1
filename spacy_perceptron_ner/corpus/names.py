"""Lists of names: one to a line, or as the patterns of spaCy's `entity_ruler`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ..errors import InputError
from .records import read_records
from .sources import open_sources

_WORD_KEYS = {"LOWER", "NORM", "ORTH", "TEXT"}


def read_names(
    path: str | Path, split: Callable[[str], list[str]]
) -> Iterator[tuple[str, str, list[str]]]:
    """Each name's place, list and words. A text file is one list, named after the file."""
    for source in open_sources(path):
        if source.format == "json":
            for place, record in read_records(source):
                if not isinstance(record.get("label"), str):
                    raise InputError(f"{place}: a pattern needs a label")
                yield place, record["label"], split(_text_of(record.get("pattern"), place))
        else:
            name = Path(source.name).name.partition(".")[0]
            for number, line in enumerate(source.lines(), 1):
                if line.strip():
                    yield source.place(number), name, split(line.strip())


def _text_of(pattern: Any, place: str) -> str:
    if isinstance(pattern, str):
        return pattern
    if isinstance(pattern, list) and pattern and all(map(_is_plain_word, pattern)):
        return " ".join(word for token in pattern for word in token.values())
    raise InputError(f"{place}: a pattern must be a phrase, or tokens that each give one word")


def _is_plain_word(token: Any) -> bool:
    return (
        isinstance(token, dict)
        and len(token) == 1
        and all(key.upper() in _WORD_KEYS and isinstance(word, str) for key, word in token.items())
    )
