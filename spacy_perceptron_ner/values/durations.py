"""Lengths of time, and things that recur."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from .amounts import Number, decimal_string
from .context import Context, Unresolved, Value

SECONDS_IN = {"hour": 3600, "minute": 60, "second": 1}
_DESIGNATORS = {  # From the longest unit to the shortest.
    "year": "Y",
    "quarter": "Q",
    "month": "M",
    "week": "W",
    "day": "D",
    "hour": "H",
    "minute": "M",
    "second": "S",
}
_ORDER = list(_DESIGNATORS)
_MULTIPLES = {
    "millennium": (1000, "year"),
    "century": (100, "year"),
    "decade": (10, "year"),
    "fortnight": (2, "week"),
}
_SUBDIVISIONS = {
    "year": (12, "month"),
    "quarter": (3, "month"),
    "month": (30, "day"),
    "week": (7, "day"),
    "day": (24, "hour"),
    "hour": (60, "minute"),
    "minute": (60, "second"),
}


class Duration(NamedTuple):
    """Counts of ever shorter units. A count is None in "several weeks"."""

    parts: tuple[tuple[Number | None, str], ...]

    @property
    def is_vague(self) -> bool:
        return self.parts[0][0] is None

    @property
    def is_clock_time(self) -> bool:
        return self.parts[-1][1] in SECONDS_IN

    @property
    def precision(self) -> str:
        """The unit of the date that lies this far away: "two months ago" is a month."""
        count, unit = self.parts[-1]
        if count is not None and count.denominator > 1:
            unit = _SUBDIVISIONS.get(unit, (1, unit))[1]
        return unit if unit in ("year", "quarter", "month") else "day"

    def followed_by(self, rest: "Duration") -> "Duration | None":
        """Join "two hours" and "ten minutes"."""
        if self.is_vague or rest.is_vague:
            return None
        last, following = self.parts[-1][1], rest.parts[0][1]
        if following in SECONDS_IN and last not in ("day", *SECONDS_IN):
            return None  # "five days a week, eight hours a day"
        shortens = _ORDER.index(last) < _ORDER.index(following)
        return Duration(self.parts + rest.parts) if shortens else None

    def calendar_steps(self) -> Iterator[tuple[int, str]]:
        for count, unit in self.parts:
            if count is not None and count.denominator > 1 and unit in _SUBDIVISIONS:
                factor, unit = _SUBDIVISIONS[unit]
                count *= factor
            if count is None or unit in SECONDS_IN:
                raise Unresolved
            yield round(count), unit

    def elapsed(self) -> timedelta:
        seconds_in = {"day": 86400, **SECONDS_IN}
        if any(count is None or unit not in seconds_in for count, unit in self.parts):
            raise Unresolved
        return timedelta(0, float(sum((n or 0) * seconds_in[unit] for n, unit in self.parts)))

    def _carried(self) -> Iterator[tuple[Number, str]]:
        """In ISO 8601 only the last count has a fraction, and weeks never stand with others."""
        counts = Counter({unit: count for count, unit in self.parts})
        for unit in _ORDER:
            if unit in counts:
                count = counts.pop(unit)
                whole = 0 if unit in ("week", "quarter") else int(count) if counts else count
                if count != whole:
                    factor, shorter = _SUBDIVISIONS[unit]
                    counts[shorter] += (count - whole) * factor
                if unit not in ("week", "quarter"):
                    yield whole, unit

    def timex(self) -> str:
        calendar = clock = ""
        for count, unit in self.parts if len(self.parts) == 1 else self._carried():
            part = ("X" if count is None else decimal_string(count)) + _DESIGNATORS[unit]
            if unit in SECONDS_IN:
                clock += part
            else:
                calendar += part
        return f"P{calendar}T{clock}" if clock else f"P{calendar}"

    def describe(self, context: Context) -> Value:
        return {"value": self.timex()}


class Recurrence(NamedTuple):
    """`timex` is the interval (P1W) or the pattern (XXXX-WXX-1), met `frequency` times."""

    timex: str
    frequency: int | None = None

    def describe(self, context: Context) -> Value:
        return {"value": self.timex, **({"frequency": self.frequency} if self.frequency else {})}


def duration(count: Number | None, unit: str) -> Duration:
    if unit in _MULTIPLES:
        factor, unit = _MULTIPLES[unit]
        count = count and count * factor
    if count is not None and count < 1 and unit in _SUBDIVISIONS:  # "half an hour"
        factor, shorter = _SUBDIVISIONS[unit]
        if count and (count * factor).denominator == 1:
            count, unit = count * factor, shorter
    return Duration(((count, unit),))
