"""What a user can say about how files are to be read."""

from dataclasses import dataclass
from typing import Literal, get_args

from ..errors import InputError, check_choice

Format = Literal["columns", "json", "spacy", "table", "text"]
OutputFormat = Literal["conll", "jsonl", "spacy"]
Alignment = Literal["strict", "expand", "contract"]


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left at None is worked out from the file.

    A column is a name from the header row, or a number from 1 (from -1 at the right).
    """

    charset: str = "utf-8"
    format: Format | None = None
    word_column: int | str | None = None
    tag_column: int | str | None = None
    lines: bool = False
    alignment: Alignment = "strict"

    def __post_init__(self) -> None:
        try:
            "a".encode(self.charset)
        except LookupError:
            raise InputError(f"`charset`: {self.charset!r} is not a character set") from None
        if self.format is not None:
            check_choice("`format`", self.format, get_args(Format))
        check_choice("`alignment`", self.alignment, get_args(Alignment))


DEFAULTS = ReadOptions()
