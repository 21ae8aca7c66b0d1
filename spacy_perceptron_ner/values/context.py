"""What an expression's value can depend on, besides its own words."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Protocol

from ..errors import InputError
from .periods import Period
from .site import Site
from .tense import tense_at

Value = dict[str, Any]

_DAYS_IN_THE_NEWS = {"day": 3, "month": 61, "quarter": 183}
_COMPARISONS = ("since", "than", "versus")


class Unresolved(ValueError):
    """The text and the settings do not say which date is meant."""


class Ambiguous(Unresolved):
    """There is one reading for each of the `choices` for the context's `setting`."""

    def __init__(self, setting: str, *choices: object) -> None:
        self.setting, self.choices = setting, choices


def either(readings: list[Value]) -> Value:
    return readings[0] if len(readings) == 1 else {"value": None, "ambiguous": readings}


@dataclass(slots=True)
class Context:
    site: Site
    reference: date | None
    day_first: bool | None
    meridiem: str | None = None  # Assumed, in turn, to read "5 o'clock" both ways.
    just_mentioned: Period | None = None  # By the expression at `site`.
    last_mentioned: Period | None = None  # What "that day" and "a year later" refer to.
    # By unit, the last period mentioned that is present or just past: what "the quarter" means.
    in_the_news: dict[str, Period] = field(default_factory=dict)

    def move_to(self, start: int, end: int) -> None:
        """Go on to the next expression. A date that is only a yardstick does not move the story."""
        period, site = self.just_mentioned, self.site
        self.just_mentioned, self.site = None, Site(site.words, start, end)
        if not period or site.before in _COMPARISONS or (site.first, site.last) == ("a", "earlier"):
            return
        self.last_mentioned = period
        limit = _DAYS_IN_THE_NEWS.get(period.unit)
        if limit and self.reference and 0 <= (self.today - period.day).days <= limit:
            self.in_the_news[period.unit] = period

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
        return tense_at(self.site)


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
