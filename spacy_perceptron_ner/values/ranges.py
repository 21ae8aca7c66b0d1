"""Ranges, whose ends lend each other what they leave out."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from .amounts import Amount
from .context import Context, Meaning, Unresolved, Value
from .dates import LAST, NEXT, Fixed, PartOf, Point, Weekday, Yearly
from .times import Dial, Time

_LONGEST_NIGHT = 16  # Hours.


class Range(NamedTuple):
    """An ISO 8601 interval, "start/end"."""

    start: Meaning
    end: Meaning

    def ends(self, context: Context) -> tuple[Value, Value]:
        start, end = self.start, self.end
        if isinstance(start, Time) and isinstance(end, Time):
            start, end = _times(start, end, context)
        elif isinstance(start, Point) and isinstance(end, Point):
            start = with_year_of(start, end, context)
            end = _earliest_after(end, start, context)
        return start.describe(context), end.describe(context)

    def describe(self, context: Context) -> Value:
        first, last = self.ends(context)
        if first["value"] is None or last["value"] is None:
            raise Unresolved
        return {**last, "value": f"{first['value']}/{last['value']}"}


def _times(start: Time, end: Time, context: Context) -> tuple[Time, Time]:
    """Share the day, and the half of it."""
    start, end = start._replace(day=start.day or end.day), end._replace(day=end.day or start.day)
    first, last = start.clock, end.clock
    if isinstance(first, str) or isinstance(last, str):
        return start, end
    if last.dial is Dial.LIKELY and not first.is_settled:
        last = last.settled(context)
    first = first.beside(last, LAST) if last.is_settled else first.settled(context)
    last = last.beside(first, NEXT)
    # As "10pm to 2am" does, and "brought forward from 3pm to 11am" does not.
    passes_midnight = first.hour >= 12 and last.hour + 24 - first.hour <= _LONGEST_NIGHT
    if end.day == start.day and (start.is_past_midnight or passes_midnight):
        end = end._replace(is_past_midnight=True)
    return start._replace(clock=first), end._replace(clock=last)


def with_year_of(start: Point, end: Point, context: Context) -> Point:
    """Start "November to February 2021" in 2020."""
    if isinstance(start, PartOf):
        return replace(start, whole=with_year_of(start.whole, end, context))
    end = end.whole if isinstance(end, PartOf) else end
    if not (isinstance(start, Yearly) and isinstance(end, Yearly) and end.year):
        return start
    if start.year or start.direction is not None:
        return start
    last = end.resolve(context).day
    return replace(start, year=Fixed("year", last.year - (start.day_in(last.year) > last)))


def _earliest_after(end: Point, start: Point, context: Context) -> Point:
    """End "Friday to Monday" on the Monday after that Friday."""
    if isinstance(end, PartOf):
        return replace(end, whole=_earliest_after(end.whole, start, context))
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


def share_measure(low: Amount, high: Amount, scale: int) -> tuple[Amount, Amount]:
    """In "$5 to 10 million" both ends are millions of dollars. `scale` is the one in `high`."""
    number = low.number
    if number and high.number and 0 < number * scale < high.number < 1000 * scale:
        number *= scale
    kind, unit = (low.kind, low.unit) if low.kind else (high.kind, high.unit)
    low = low._replace(number=number, kind=kind, unit=unit)
    return low, high if high.kind else Amount(high.number, kind, unit)
