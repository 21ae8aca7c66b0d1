"""What an expression's value can depend on, besides its own words."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Protocol

from ..errors import InputError
from .periods import Period
from .tense import tense_at
from .words import plain

Value = dict[str, Any]

_DAYS_IN_THE_NEWS = {"day": 3, "month": 61, "quarter": 183}


class Unresolved(ValueError):
    """The text and the settings do not say which date is meant."""


@dataclass(slots=True)
class Context:
    words: list[str]
    reference: date | None
    day_first: bool | None
    position: int = 0  # The first word of the expression.
    last_mentioned: Period | None = None  # What "that day" and "a year later" refer to.
    # By unit, the last period mentioned that is present or just past: what "the quarter" means.
    in_the_news: dict[str, Period] = field(default_factory=dict)

    def mention(self, period: Period) -> None:
        self.last_mentioned = period
        limit = _DAYS_IN_THE_NEWS.get(period.unit)
        if limit and self.reference and 0 <= (self.today - period.day).days <= limit:
            self.in_the_news[period.unit] = period

    @property
    def word_before(self) -> str:
        return plain(self.words[self.position - 1])

    @property
    def today(self) -> date:
        if self.reference is None:
            raise Unresolved
        return self.reference.date() if isinstance(self.reference, datetime) else self.reference

    @property
    def now(self) -> datetime:
        if not isinstance(self.reference, datetime):
            raise Unresolved
        return self.reference

    @property
    def tense(self) -> int:
        return tense_at(self.words, self.position)


class Meaning(Protocol):
    """What the patterns build for a whole expression."""

    def describe(self, context: Context) -> Value:
        """The value. Raises ValueError or OverflowError if there is none."""


def read_reference(reference: str | date | None, setting: str) -> date | None:
    """A reference date from its ISO form. `setting` is what the error calls it."""
    if reference is None or isinstance(reference, date):
        return reference
    try:
        if len(reference) <= len("2021-02-14"):
            return date.fromisoformat(reference)
        return datetime.fromisoformat(reference.replace("Z", "+00:00"))  # For Python 3.10.
    except (TypeError, ValueError):
        raise InputError(
            f"{setting}: {reference!r} is not an ISO date such as 2021-02-14 or 2021-02-14T09:30"
        ) from None
