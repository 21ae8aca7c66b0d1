"""Western and American holidays, and other days that move from year to year."""

from datetime import date, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta, weekday

from ..dates import Yearly, day_of_month
from ..grammar import Rule, Terms

_MONDAY, _THURSDAY = 0, 3


def _weekday_of(nth: int, number: int, month: int) -> Yearly:
    """The third Monday of January; an `nth` of -1 is the last."""
    step = relativedelta(day=1 if nth > 0 else 31, weekday=weekday(number, nth))
    return Yearly("day", lambda year: date(year, month, 1) + step)


def _days_from(holiday: Yearly, days: int) -> Yearly:
    return Yearly("day", lambda year: holiday.day_in(year) + timedelta(days))


_EASTER = Yearly("day", easter)
_THANKSGIVING = _weekday_of(4, _THURSDAY, 11)
_HOLIDAYS = {
    "new year's day|new years day|New Year's": day_of_month(1, 1),
    "new year's eve|new years eve": day_of_month(12, 31),
    "valentine's day|valentines day|st. valentine's day": day_of_month(2, 14),
    "st. patrick's day|st patrick's day|saint patrick's day": day_of_month(3, 17),
    "april fools' day|april fool's day|april fools day": day_of_month(4, 1),
    "may day": day_of_month(5, 1),
    "juneteenth": day_of_month(6, 19),
    "halloween": day_of_month(10, 31),
    "veterans day|armistice day|remembrance day": day_of_month(11, 11),
    "christmas|christmas day|xmas": day_of_month(12, 25),
    "boxing day": day_of_month(12, 26),
    "shrove tuesday|mardi gras": _days_from(_EASTER, -47),
    "ash wednesday": _days_from(_EASTER, -46),
    "palm sunday": _days_from(_EASTER, -7),
    "maundy thursday": _days_from(_EASTER, -3),
    "good friday": _days_from(_EASTER, -2),
    "easter|easter sunday|easter day": _EASTER,
    "easter monday": _days_from(_EASTER, 1),
    "pentecost|whitsun": _days_from(_EASTER, 49),
    "martin luther king day|mlk day": _weekday_of(3, _MONDAY, 1),
    "memorial day": _weekday_of(-1, _MONDAY, 5),
    "labor day": _weekday_of(1, _MONDAY, 9),
    "thanksgiving|thanksgiving day": _THANKSGIVING,
    "black friday": _days_from(_THANKSGIVING, 1),
}

ANCHORS = [Terms("HOLIDAY", _HOLIDAYS)]

RULES = [
    Rule("YEARLY", "HOLIDAY eve", lambda holiday: _days_from(holiday, -1)),
    Rule(
        "YEARLY",
        "the? NTH WEEKDAY of|in MONTH",
        lambda n, day, m: _weekday_of(n, day, m) if 0 < n < 5 else None,
    ),
    Rule("YEARLY", "the last WEEKDAY of|in MONTH", lambda day, m: _weekday_of(-1, day, m)),
]
