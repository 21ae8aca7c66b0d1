"""What a user can say about how files are to be tagged."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...corpus import Source
from ...corpus.options import DEFAULTS, ReadOptions
from ...files import DATA, is_bundled

Tool = Literal["prodigy", "doccano", "label-studio"]
TagFormat = Literal["jsonl", "html", Tool]


@dataclass(frozen=True)
class TagOptions:
    """Everything but the input that decides what the output holds. See docs/tagging.md."""

    model: str | None = None
    to: TagFormat | None = None
    confidence: bool = False
    min_confidence: float | None = None
    values: bool = False
    reference_date: str | None = None
    day_first: bool | None = None
    reading: ReadOptions = DEFAULTS

    @property
    def wants_values(self) -> bool:
        return self.values or self.reference_date is not None or self.day_first is not None

    @property
    def model_source(self) -> Path | str:
        """Where the model is read from, which no output may touch."""
        return DATA if is_bundled(self.model) else str(self.model)

    def format_for(self, source: Source) -> TagFormat | Literal["columns"]:
        return self.to or ("columns" if source.format == "columns" else "jsonl")
