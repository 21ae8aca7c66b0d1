"""Ranges, whose ends lend each other what they leave out."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from .amounts import Amount
from .context import Context, Meaning, Unresolved, Value
from .dates import Fixed, Point, Weekday, Yearly
from .times import Clock, Time

_LONGEST_NIGHT = 16  # Hours.


class Range(NamedTuple):
    """An ISO 8601 interval, "start/end"."""

    start: Meaning
    end: Meaning

    def ends(self, context: Context) -> tuple[Value, Value]:
        start, end = self.start, self.end
        if isinstance(start, Time) and isinstance(end, Time):
            start = start._replace(day=start.day or end.day)
            if end.day in (None, start.day) and _passes_midnight(start, end):
                end = end._replace(is_past_midnight=True)
        if isinstance(start, Yearly) and isinstance(end, Yearly):
            start = with_year_of(start, end, context)
        first = start.describe(context)
        if isinstance(start, Point) and isinstance(end, Weekday | Yearly):
            end = _earliest_after(end, start, context)
        return first, end.describe(context)

    def describe(self, context: Context) -> Value:
        first, last = self.ends(context)
        if first["value"] is None or last["value"] is None:
            raise Unresolved
        return {**last, "value": f"{first['value']}/{last['value']}"}


def _passes_midnight(start: Time, end: Time) -> bool:
    """As "10pm to 2am" does, and "brought forward from 3pm to 11am" does not."""
    if isinstance(start.clock, str) or isinstance(end.clock, str):
        return False
    first, last = start.clock.hour, end.clock.hour
    return start.is_past_midnight or (first >= 12 and last + 24 - first <= _LONGEST_NIGHT)


def with_year_of(start: Yearly, end: Yearly, context: Context) -> Yearly:
    """Start "November to February 2021" in 2020."""
    if start.year or start.direction is not None or not end.year:
        return start
    last = end.resolve(context).day
    return replace(start, year=Fixed("year", last.year - (start.day_in(last.year) > last)))


def _earliest_after(end: Weekday | Yearly, start: Point, context: Context) -> Point:
    """End "Friday to Monday" on the Monday after that Friday."""
    first = start.resolve(context).day
    if isinstance(end, Weekday) and end.direction is None and not end.week:
        day = first + timedelta((end.number - first.weekday()) % 7 or 7)
        return Fixed(end.unit, day.year, day.month, day.day)
    if isinstance(end, Yearly) and end.direction is None and not end.year:
        return replace(end, year=Fixed("year", first.year + (end.day_in(first.year) < first)))
    return end


def year_range(first: int, digits: str) -> Range | None:
    """Read "2014-2018" and "2014-18"."""
    last = int(digits)
    if len(digits) == 2:
        last += first - first % 100 + (100 if first % 100 >= 90 and last < first % 100 else 0)
    return Range(Fixed("year", first), Fixed("year", last)) if first < last < first + 200 else None


def clock_range(start: Clock, end: Clock) -> Range:
    """Start "3-5 pm" at 15:00, and "9-5 pm" at 09:00."""
    if 0 < start.hour < 12 and start.hour + 12 <= end.hour:
        start = start.in_part("PM")
    return Range(Time(start._replace(zone=end.zone)), Time(end))


def share_measure(low: Amount, high: Amount, scale: int) -> tuple[Amount, Amount]:
    """In "$5 to 10 million" both ends are millions of dollars. `scale` is the one in `high`."""
    number = low.number
    if number and high.number and 0 < number * scale < high.number < 1000 * scale:
        number *= scale
    kind, unit = (low.kind, low.unit) if low.kind else (high.kind, high.unit)
    return Amount(number, kind, unit), high if high.kind else Amount(high.number, kind, unit)
