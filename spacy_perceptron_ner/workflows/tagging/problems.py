"""Faults in the input, which are reported without stopping the work."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from ...errors import InputError

Item = TypeVar("Item")
Report = Callable[[str], None]


@dataclass
class Problems:
    report: Report
    bad_records: int = 0
    bad_files: int = 0

    def __bool__(self) -> bool:
        return bool(self.bad_records or self.bad_files)

    def bad_record(self, error: Exception | str) -> None:
        self.bad_records += 1
        self.report(str(error))

    def bad_file(self, error: Exception | str) -> None:
        self.bad_files += 1
        self.report(str(error))

    def until_unreadable(self, items: Iterator[Item]) -> Iterator[Item]:
        """What a reader gives before it meets a fault that it cannot get past."""
        try:
            yield from items
        except (InputError, OSError) as error:
            self.bad_file(error)
