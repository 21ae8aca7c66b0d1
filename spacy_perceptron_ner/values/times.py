"""Times of day."""

from datetime import date, timedelta
from typing import NamedTuple

from .context import Context, Unresolved, Value
from .dates import Point, Topical
from .durations import Duration
from .tense import PAST

_UTC = ("UTC", "GMT", "Z")
_LAST_HOUR_OF_NIGHT = 5


class Clock(NamedTuple):
    hour: int
    minute: int = 0
    second: int | None = None
    zone: str | None = None

    @property
    def is_valid(self) -> bool:
        return (self.hour, self.minute) <= (24, 0) and max(self.minute, self.second or 0) < 60

    def in_part(self, part: str) -> "Clock":
        """Read a 12-hour time by "AM", "PM" or a part of the day: MO, AF, EV or NI."""
        if self.hour > 12:
            return self
        hour = self.hour % 12
        is_early = part in ("AM", "MO") or (part == "NI" and hour <= _LAST_HOUR_OF_NIGHT)
        return self._replace(hour=hour if is_early else hour + 12)

    def plus_minutes(self, minutes: int) -> "Clock":
        hour, minute = divmod(self.hour * 60 + minutes, 60)
        return Clock(hour % 24 or 12 * (self.hour == 1), minute)  # A quarter to one is 12:45.

    def timex(self) -> str:
        if not self.is_valid:
            raise Unresolved
        seconds = "" if self.second is None else f":{self.second:02}"
        return f"T{self.hour:02}:{self.minute:02}{seconds}" + ("Z" if self.zone in _UTC else "")


class Time(NamedTuple):
    """A clock time or a part of the day, on `day` or else on the day under discussion."""

    clock: Clock | str
    day: Point | None = None
    is_past_midnight: bool = False  # So on the next date, as in "tonight at 1am".

    def timex(self) -> str:
        return f"T{self.clock}" if isinstance(self.clock, str) else self.clock.timex()

    def describe(self, context: Context) -> Value:
        day = self.day.describe(context)["value"] if self.day else _day_under_discussion(context)
        if day and self.is_past_midnight:
            day = (date.fromisoformat(day) + timedelta(1)).isoformat()
        zone = None if isinstance(self.clock, str) else self.clock.zone
        return {"value": day + self.timex(), **({"timezone": zone} if zone else {})}


def _day_under_discussion(context: Context) -> str:
    """The day last mentioned, unless it is still to come and the sentence is in the past."""
    mentioned = context.last_mentioned
    day = mentioned.day if mentioned and mentioned.unit == "day" else None
    if context.reference and (not day or (day > context.today and context.tense == PAST)):
        day = Topical("day").resolve(context).day
    return day.isoformat() if day else ""


class Elapsed(NamedTuple):
    """A time such as "two hours ago", which needs a reference with a time of day."""

    duration: Duration
    direction: int

    def describe(self, context: Context) -> Value:
        moment = context.now + self.direction * self.duration.elapsed()
        return {"value": moment.isoformat(timespec="seconds" if moment.second else "minutes")}
