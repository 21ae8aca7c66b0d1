"""What a user can say about how files are to be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from ..errors import InputError, check_choice

Format = Literal[
    "columns",
    "json",
    "spacy",
    "table",
    "text",
    "brat",
    "iob",
    "opennlp",
    "pubtator",
    "python",
    "webanno",
]
OutputFormat = Literal["conll", "jsonl", "spacy"]
Alignment = Literal["strict", "expand", "contract"]
Offsets = Literal["code-points", "utf-16"]


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left at None is worked out from the file.

    A column is a name from the header row, or a number from 1 (from -1 at the right).
    `tag_names` are the names of numbered tags, from 0 on or as `7=PER`. With `spans_key`, all
    spans go to that span group, nested ones included.
    """

    charset: str = "utf-8"
    format: Format | None = None
    word_column: int | str | None = None
    tag_column: int | str | None = None
    lines: bool = False
    alignment: Alignment = "strict"
    offsets: Offsets | None = None
    tag_names: Sequence[str] | None = None
    spans_key: str | None = None

    def __post_init__(self) -> None:
        try:
            "a".encode(self.charset)
        except LookupError:
            raise InputError(f"`charset`: {self.charset!r} is not a character set") from None
        if self.format is not None:
            check_choice("`format`", self.format, get_args(Format))
        check_choice("`alignment`", self.alignment, get_args(Alignment))
        if self.offsets is not None:
            check_choice("`offsets`", self.offsets, get_args(Offsets))
        if (names := self.tag_names) is not None:
            names = tuple(map(str.strip, names.split(",") if isinstance(names, str) else names))
            if not all(name and not name.endswith("=") for name in names):
                raise InputError(f"`tag_names`: one of {','.join(names)!r} is empty")
            object.__setattr__(self, "tag_names", names)

    @cached_property
    def numbered_tags(self) -> dict[str, str]:
        """Each of `tag_names` under its number, written in digits."""
        tags: dict[str, str] = {}
        for position, entry in enumerate(self.tag_names or ()):
            number, _, name = entry.partition("=")
            tags |= {number: name} if name and number.isdecimal() else {str(position): entry}
        return tags


DEFAULTS = ReadOptions()
