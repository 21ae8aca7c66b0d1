"""Times of day."""

from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from .context import Ambiguous, Context, Meaning, Unresolved, Value
from .dates import Topical
from .durations import Duration
from .tense import PAST

_UTC = ("UTC", "GMT", "Z")
_LAST_HOUR_OF_NIGHT = 5
_USUAL_HOURS = {
    word: range(first, last + 1)
    for words, (first, last) in {
        "morning breakfast wake woke alarm": (4, 11),
        "meeting appointment interview office": (9, 17),
        "lunch": (11, 15),
        "afternoon": (12, 18),
        "evening dinner supper": (16, 23),
        "tonight": (18, 23),
    }.items()
    for word in words.split()
}


class Dial(Enum):
    """How much a reading says about the half of the day."""

    FULL_DAY = auto()  # 17:00 and 05:00
    STATED = auto()  # 5 pm
    LIKELY = auto()  # 10:30, which is as written unless the context says otherwise
    OPEN = auto()  # 5 o'clock and 5:30


class Clock(NamedTuple):
    hour: int
    minute: int = 0
    second: int | None = None
    zone: str | None = None
    dial: Dial = Dial.FULL_DAY

    @property
    def is_settled(self) -> bool:
        return self.dial in (Dial.FULL_DAY, Dial.STATED)

    @property
    def is_valid(self) -> bool:
        return (self.hour, self.minute) <= (24, 0) and max(self.minute, self.second or 0) < 60

    def in_part(self, part: str) -> "Clock":
        """Read a 12-hour time by "AM", "PM" or a part of the day: MO, AF, EV or NI."""
        if self.hour > 12:
            return self
        hour = self.hour % 12
        is_early = part in ("AM", "MO") or (part == "NI" and hour <= _LAST_HOUR_OF_NIGHT)
        return self._replace(hour=hour if is_early else hour + 12, dial=Dial.STATED)

    def in_zone(self, zone: str | None) -> "Clock":
        """Those who name UTC or an offset count 24 hours."""
        is_full_day = zone and zone.startswith(_UTC) and not self.is_settled
        return self._replace(zone=zone, dial=Dial.FULL_DAY if is_full_day else self.dial)

    def settled(self, context: Context) -> "Clock":
        """Choose the half of the day by what the clause speaks of: "dinner at 7:30"."""
        if self.is_settled:
            return self
        hours = context.site.cue(_USUAL_HOURS, reach_after=4) or ()
        if fitting := [clock for clock in self._halves() if clock.hour in hours]:
            return fitting[0]
        if self.dial is Dial.LIKELY:
            return self._replace(dial=Dial.STATED)
        if context.meridiem is None:
            raise Ambiguous("meridiem", "AM", "PM")
        return self.in_part(context.meridiem)

    def beside(self, other: "Clock", direction: int) -> "Clock":
        """Read one end of a range by the other: "3-5 pm" starts at 15:00, and "9-5 pm" at 09:00."""
        if self.is_settled:
            return self
        if other.dial is Dial.FULL_DAY:
            return self._replace(dial=Dial.FULL_DAY)

        def distance(clock: Clock) -> int:
            minutes = 60 * (clock.hour - other.hour) + clock.minute - other.minute
            return (direction * minutes - 1) % (24 * 60)

        return min(self._halves(), key=distance)

    def _halves(self) -> tuple["Clock", "Clock"]:
        return self.in_part("AM"), self.in_part("PM")

    def plus_minutes(self, minutes: int) -> "Clock":
        hour, minute = divmod(self.hour * 60 + minutes, 60)
        hour = hour % 24 or 12 * (self.hour == 1)  # A quarter to one is 12:45.
        return self._replace(hour=hour, minute=minute)

    def timex(self) -> str:
        if not self.is_valid:
            raise Unresolved
        seconds = "" if self.second is None else f":{self.second:02}"
        return f"T{self.hour:02}:{self.minute:02}{seconds}" + ("Z" if self.zone in _UTC else "")


class Time(NamedTuple):
    """A clock time or a part of the day, on `day` or else on the day under discussion."""

    clock: Clock | str
    day: Meaning | None = None
    is_past_midnight: bool = False  # So on the next date, as in "tonight at 1am".

    def describe(self, context: Context) -> Value:
        day = self.day.describe(context)["value"] if self.day else _day_under_discussion(context)
        if day and self.is_past_midnight:
            day = (date.fromisoformat(day) + timedelta(1)).isoformat()
        if isinstance(self.clock, str):
            return {"value": f"{day}T{self.clock}"}
        clock = self.clock.settled(context)
        return {"value": day + clock.timex(), **({"timezone": clock.zone} if clock.zone else {})}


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
