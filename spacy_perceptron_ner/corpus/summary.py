"""An account of what was read, and of everything that was changed on the way."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

PLACES_SHOWN = 3


@dataclass
class Places:
    """How often something happened, and the first few places."""

    count: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, *places: object, count: int = 1) -> None:
        self.count += count
        self.first += map(str, places[: PLACES_SHOWN - len(self.first)])

    def __str__(self) -> str:
        more = "; ..." if self.count > len(self.first) else ""
        return f"{self.count:,} ({'; '.join(self.first)}{more})"


@dataclass
class Summary:
    """Filled in as documents are read, so complete once the last one has been taken."""

    documents: int = 0
    tokens: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    schemes: set[str] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)
    repairs: defaultdict[str, Places] = field(default_factory=lambda: defaultdict(Places))

    def count(self, tokens: int, labels: Iterable[str] = ()) -> None:
        """Add a document of so many tokens, with the label of each of its entities."""
        self.documents += 1
        self.tokens += tokens
        for label in labels:
            self.labels[label] += 1

    def remark(self, message: str) -> None:
        """State a choice that the reader made, once however many files it was made for."""
        if message not in self.remarks:
            self.remarks.append(message)

    def __str__(self) -> str:
        totals = f"Documents: {self.documents:,}; tokens: {self.tokens:,}"
        totals += f"; entities: {self.labels.total():,}"
        if self.labels:
            totals += f" ({', '.join(f'{label} {n:,}' for label, n in self.labels.most_common())})"
        if self.schemes:
            totals += f"; scheme: {', '.join(sorted(self.schemes)).upper()}"
        repairs = [f"{kind}: {places}" for kind, places in self.repairs.items()]
        return "\n  ".join([totals, *self.remarks, *repairs])
