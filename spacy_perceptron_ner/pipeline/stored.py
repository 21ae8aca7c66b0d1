"""What the trainable components share: no Thinc model, and one file that holds all they learn."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from spacy.pipeline import TrainablePipe

from ..files import staged

MODEL_FILE = "model"

Self = TypeVar("Self", bound="StoredPipe")


class StoredPipe(TrainablePipe):
    """A subclass gives `to_bytes`, and `_load` to undo it."""

    def _load(self, data: bytes, source: object, exclude: Sequence[str]) -> None:
        """Errors name `source`."""
        raise NotImplementedError

    def from_bytes(self: Self, data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        self._load(data, self.name, exclude)
        return self

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        with staged(Path(path, MODEL_FILE)) as draft:
            draft.write_bytes(self.to_bytes(exclude=exclude))

    def from_disk(self: Self, path: str | Path, *, exclude: Sequence[str] = ()) -> Self:
        file = Path(path, MODEL_FILE)
        self._load(file.read_bytes(), file, exclude)
        return self

    def __setstate__(self, data: bytes) -> None:
        self.from_bytes(data)

    # spaCy's versions of the rest expect a Thinc model.

    @property
    def is_resizable(self) -> bool:
        return True

    def set_output(self, nO: int) -> None:
        """The weights widen by themselves when a label is added."""

    def finish_update(self, sgd: Any) -> None:
        """`update` leaves no gradient to apply."""

    def use_params(self, params: dict) -> Iterator[None]:
        """spaCy steps through this itself. There are no Thinc parameters to swap."""
        yield
