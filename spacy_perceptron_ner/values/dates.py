"""The ways in which words point at the calendar, and how each is resolved to a period."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from .context import Ambiguous, Context, Unresolved, Value
from .durations import Duration
from .periods import Period
from .tense import FUTURE, PAST

LAST, THIS, NEXT = -1, 0, 1

# A date just on the wrong side of today is likelier than one nearly a year away on the side that
# the tense suggests: "it called an election for May 5", written in April.
_DAYS_AGAINST_TENSE = {"day": 45, "week": 45, "month": 45, "quarter": 92}
# How far away "Friday, May 24" may be put on the word of its weekday. A slip of one day in either
# would match a date a whole year off.
_DAYS_BY_WEEKDAY = 270
_STORY_DAYS = 14
_LEAP_YEAR = 2000
_CENTURY_PIVOT = 40  # '39 is 2039 and '40 is 1940.


class Point(ABC):
    """An expression that stands for one period."""

    unit: str

    @abstractmethod
    def resolve(self, context: Context) -> Period: ...

    def describe(self, context: Context) -> Value:
        context.just_mentioned = period = self.resolve(context)
        return {"value": period.timex()}


@dataclass
class Fixed(Point):
    unit: str
    year: int
    month: int = 1
    day: int = 1

    def resolve(self, context: Context) -> Period:
        return Period(self.unit, date(self.year, self.month, self.day))


@dataclass
class NumericDate(Point):
    """03/04/2021: a day and a month in either order."""

    first: int
    second: int
    year: int | None
    unit = "day"

    def resolve(self, context: Context) -> Period:
        day_first = context.day_first
        if day_first is None:
            if self.first != self.second and max(self.first, self.second) <= 12:
                raise Ambiguous("day_first", False, True)
            day_first = self.first > 12
        month, day = (self.second, self.first) if day_first else (self.first, self.second)
        if self.year is None:
            return day_of_month(month, day).resolve(context)
        return Period("day", date(self.year, month, day))


@dataclass
class Relative(Point):
    """So many units from the reference date: "next month"."""

    unit: str
    offset: int = 0

    def resolve(self, context: Context) -> Period:
        return Period(self.unit, context.today).shifted(self.offset)


@dataclass
class Anaphoric(Point):
    """So many units from the last date mentioned, if there is one: "the following month"."""

    unit: str
    offset: int = 0

    def resolve(self, context: Context) -> Period:
        mentioned = context.last_mentioned
        if mentioned and mentioned.is_longer_than(self.unit):
            raise Unresolved  # "In 1990 ... the next day"
        return Period(self.unit, mentioned.day if mentioned else context.today).shifted(self.offset)


@dataclass
class Topical(Point):
    """The day, month or quarter that the news is about, or else the current one: "the day"."""

    unit: str

    def resolve(self, context: Context) -> Period:
        current, tense = Period(self.unit, context.today), context.tense
        if tense == FUTURE:
            return current
        is_over = self.unit == "quarter" and tense == PAST  # Results come after their quarter.
        return context.in_the_news.get(self.unit) or current.shifted(LAST if is_over else THIS)


@dataclass
class SamePeriod(Point):
    """The period last mentioned, in another year: "the same quarter last year"."""

    unit: str
    year: Point

    def resolve(self, context: Context) -> Period:
        year, mentioned = self.year.resolve(context), context.last_mentioned
        if self.unit == "period":
            is_part = mentioned and mentioned.unit not in ("day", "year")
            period = (mentioned if is_part else context.in_the_news.get("quarter")) or year
        elif mentioned and mentioned.unit == self.unit:
            period = mentioned
        else:
            period = Topical(self.unit).resolve(context)
        return period.shifted(year.day.year - period.day.year, "year")


@dataclass
class Shifted(Point):
    """A duration back or ahead from another point: "two days before Easter"."""

    origin: Point
    duration: Duration
    direction: int

    def __post_init__(self) -> None:
        self.unit = self.origin.unit

    def resolve(self, context: Context) -> Period:
        period = self.origin.resolve(context)
        if period.is_longer_than(self.duration.precision):
            raise Unresolved
        for count, unit in self.duration.calendar_steps():
            period = period.shifted(self.direction * count, unit)
        return period


@dataclass
class Weekday(Point):
    """A day of the week, from 0 for Monday, or with the `unit` "weekend" its weekend."""

    number: int
    direction: int | None = None
    week: Point | None = None
    unit: str = "day"

    def resolve(self, context: Context) -> Period:
        if self.week:
            day = self.week.resolve(context).day
            return Period(self.unit, day + timedelta(self.number - day.weekday()))
        ahead = (self.number - context.today.weekday()) % 7
        if self.direction == NEXT:
            ahead = ahead or 7
        elif self.direction == LAST or (ahead and context.tense == PAST):
            ahead -= 7
        return Period(self.unit, context.today + timedelta(ahead))


@dataclass
class Yearly(Point):
    """Something that every year has: May, May 1st, Easter, the summer, the third quarter."""

    unit: str
    day_in: Callable[[int], date]
    direction: int | None = None
    year: Point | None = None
    weekday: int | None = None

    def resolve(self, context: Context) -> Period:
        if self.year:
            return Period(self.unit, self.day_in(self.year.resolve(context).day.year))
        today = context.today
        if (mentioned := context.last_mentioned) and self._continues(mentioned):
            return Period(self.unit, self.day_in(mentioned.day.year))
        current = Period(self.unit, today).first_day()
        days = self._days_around(today.year)
        for day in days:
            if day.weekday() == self.weekday and abs((day - today).days) <= _DAYS_BY_WEEKDAY:
                return Period(self.unit, day)
        if self.direction is None and current in days:
            return Period(self.unit, current)
        return Period(self.unit, self._choose(days, current, context))

    def _continues(self, mentioned: Period) -> bool:
        """Whether this is "November 21" in a story that has reached November 15, 2017."""
        is_bare_day = self.unit == mentioned.unit == "day" and self.direction is None
        gap = self.day_in(_LEAP_YEAR) - mentioned.day.replace(year=_LEAP_YEAR)
        return is_bare_day and 0 < gap.days <= _STORY_DAYS

    def _days_around(self, year: int) -> list[date]:
        days = []
        for candidate in (year - 1, year, year + 1):
            with suppress(ValueError):  # February 29
                days.append(self.day_in(candidate))
        return days

    def _choose(self, days: list[date], current: date, context: Context) -> date:
        if self.direction == LAST or context.site.before == "since":
            return max(day for day in days if day < current)
        if self.direction == NEXT:
            return min(day for day in days if day > current)
        if self.direction == THIS and current in days:
            return current
        leeway = timedelta(_DAYS_AGAINST_TENSE.get(self.unit, 0))
        tense = context.tense
        if tense == PAST:
            return max(day for day in days if day <= current + leeway)
        if tense == FUTURE:
            return min(day for day in days if day >= current - leeway)
        just_past = Period(self.unit, current).shifted(LAST).day - leeway
        earliest = min(just_past, date(context.today.year, 1, 1))
        return min((day for day in days if day >= earliest), key=lambda day: abs(day - current))


@dataclass
class DayOf(Point):
    """A day of a month: "the 5th of next month". With a `weekday`, of a month next to it too."""

    day: int
    month: Point
    weekday: int | None = None
    unit = "day"

    def resolve(self, context: Context) -> Period:
        month = self.month.resolve(context)
        for offset in (0,) if self.weekday is None else (0, 1, -1):
            with suppress(ValueError):  # The month is too short.
                day = month.shifted(offset).day.replace(day=self.day)
                if self.weekday in (None, day.weekday()):
                    return Period("day", day)
        raise Unresolved


@dataclass
class PartOf(Point):
    """A period with TIMEX3's modifier START, MID or END: "early 2009"."""

    mod: str
    whole: Point

    def __post_init__(self) -> None:
        self.unit = self.whole.unit

    def resolve(self, context: Context) -> Period:
        return self.whole.resolve(context)

    def describe(self, context: Context) -> Value:
        return {**super().describe(context), "mod": self.mod}


class Literal(NamedTuple):
    """An expression whose value needs no resolving: PRESENT_REF, or None for "my birthday"."""

    timex: str | None

    def describe(self, context: Context) -> Value:
        return {"value": self.timex}


def months_from(month: int, unit: str = "month") -> Yearly:
    return Yearly(unit, lambda year: date(year, month, 1))


def day_of_month(month: int, day: int) -> Yearly:
    return Yearly("day", lambda year: date(year, month, day))


def in_year(yearly: Yearly, year: Point) -> Yearly:
    return replace(yearly, year=year)


def full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) > 2:
        return year
    return year + (2000 if year < _CENTURY_PIVOT else 1900)
