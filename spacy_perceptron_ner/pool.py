"""Working state that threads take in turn, without a lock."""

from collections.abc import Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Pool(Generic[Item]):
    """Lends each caller an item of its own, the most recently used first.

    Unlike thread-local state, an item stays warm when a server starts a thread for each request.
    One that is not given back, after an error or in a forked child, is simply made again.
    """

    def __init__(self, make: Callable[[], Item]) -> None:
        self._make = make
        self._idle: list[Item] = []
        self.give_back = self._idle.append

    def take(self) -> Item:
        try:
            return self._idle.pop()
        except IndexError:
            return self._make()
