"""Stretches of the calendar, and their TIMEX3 names."""

from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

DAYS_IN = {"day": 1, "week": 7, "weekend": 7}
MONTHS_IN = {
    "month": 1,
    "quarter": 3,
    "season": 3,
    "half": 6,
    "year": 12,
    "fiscal year": 12,
    "decade": 120,
    "century": 1200,
}
_SEASONS = ("WI", "SP", "SU", "FA")
_FORMATS = {
    "month": "{year}-{month:02}",
    "quarter": "{year}-Q{quarter}",
    "season": "{year}-{season}",
    "half": "{year}-H{half}",
    "year": "{year}",
    "fiscal year": "FY{year}",
    "decade": "{year:.3}",
    "century": "{year:.2}",
}


class Period(NamedTuple):
    """The day, week, month or other `unit` in which `day` falls."""

    unit: str
    day: date

    def shifted(self, count: int, unit: str | None = None) -> "Period":
        """Move by `count` units, by default its own."""
        unit = unit or self.unit
        if not count:
            return self
        if unit in DAYS_IN:
            return Period(self.unit, self.day + timedelta(count * DAYS_IN[unit]))
        return Period(self.unit, self.day + relativedelta(months=count * MONTHS_IN[unit]))

    def first_day(self) -> date:
        """Where a period of whole months begins. A shorter one is known by its `day`."""
        if self.unit in DAYS_IN:
            return self.day
        january = 1 if self.unit == "season" else 0  # Seasons begin a month before quarters.
        months = self.day.year * 12 + self.day.month - 1
        year, month = divmod(months - (months + january) % MONTHS_IN[self.unit], 12)
        return date(year, month + 1, 1)

    def is_longer_than(self, unit: str) -> bool:
        return _rough_days(self.unit) > _rough_days(unit)

    def timex(self) -> str:
        if self.unit == "day":
            return self.day.isoformat()
        if self.unit in DAYS_IN:
            year, week, _ = self.day.isocalendar()
            return f"{year:04}-W{week:02}" + ("-WE" if self.unit == "weekend" else "")
        year, month = self.day.year, self.day.month
        if self.unit == "season" and month < 3:
            year -= 1  # A winter is named after the year in which it begins.
        return _FORMATS[self.unit].format(
            year=f"{year:04}",
            month=month,
            quarter=(month + 2) // 3,
            half=(month + 5) // 6,
            season=_SEASONS[month // 3 % 4],
        )


def _rough_days(unit: str) -> int:
    return DAYS_IN.get(unit) or 30 * MONTHS_IN[unit]
