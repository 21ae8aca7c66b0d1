"""Dates: days, weeks, months, seasons, years and longer periods."""

from dataclasses import replace

from ..context import Meaning
from ..dates import (
    LAST,
    NEXT,
    THIS,
    Anaphoric,
    DayOf,
    Fixed,
    Literal,
    PartOf,
    Point,
    Relative,
    SamePeriod,
    Shifted,
    Topical,
    Weekday,
    Yearly,
    day_of_month,
    full_year,
    in_year,
    months_from,
)
from ..durations import Duration, duration
from ..grammar import Rule, Terms
from ..ranges import Range, year_range

MONTHS = ["january", "february", "march", "april", "may", "june", "july", "august"]
MONTHS += ["september", "october", "november", "december"]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_SUNDAY = 6
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties"


def _abbreviated(names: list[str], first: int, longer: dict[str, int]) -> dict[str, int]:
    short = {name[:3]: number for number, name in enumerate(names, first) if len(name) > 3}
    return {f"{name}|{name}.": number for name, number in {**short, **longer}.items()}


def _part_of_year(nth: int, unit: str, months: int) -> Yearly | None:
    return months_from(1 + (nth - 1) * months, unit) if 1 <= nth * months <= 12 else None


def _week_of_month(nth: int, month: int) -> Yearly | None:
    """As ISO 8601 does for a year, count from the week that holds the 4th."""
    return replace(day_of_month(month, 7 * nth - 3), unit="week") if 1 <= nth <= 4 else None


def _decade(digits: str) -> Fixed | None:
    """Read "1990s" and "'90s". "The 1800s" is a century, and "the 2000s" a decade."""
    year = full_year(digits) - (100 if digits in ("20", "30") else 0)
    if len(digits) not in (2, 4) or year % 10 or not 1000 <= year < 2200:
        return None
    return Fixed("century" if year % 100 == 0 and year < 2000 else "decade", year)


def _away(length: Duration, direction: int, origin: type[Relative | Anaphoric]) -> Meaning | None:
    if length.is_vague:
        return Literal("PAST_REF" if direction == LAST else "FUTURE_REF")
    return None if length.is_clock_time else Shifted(origin(length.precision), length, direction)


def _shifted(length: Duration, direction: int, origin: Point) -> Shifted | None:
    is_plain_day = origin.unit == "day" and not isinstance(origin, Shifted)
    is_exact = not (length.is_vague or length.is_clock_time)
    return Shifted(origin, length, direction) if is_plain_day and is_exact else None


def _year_and_more(year: int, digits: str) -> Meaning | None:
    """Read "2014-18" as a range of years, and "2014-03" as a month."""
    is_month = len(digits) == 2 and 1 <= int(digits) <= 12
    return year_range(year, digits) or (Fixed("month", year, int(digits)) if is_month else None)


def _days(month: int, first: int, last: int, year: Point | None) -> Range | None:
    start, end = day_of_month(month, first), day_of_month(month, last)
    return Range(start, in_year(end, year) if year else end) if first < last else None


def _weekend(direction: int | None) -> Weekday:
    return Weekday(_SUNDAY, direction, unit="weekend")


def _on_weekday(number: int, day: Point) -> Point | None:
    if day.unit != "day":
        return None
    return replace(day, weekday=number) if isinstance(day, Yearly) else day


def _weeks_from(day: Point, weeks: int) -> Shifted:
    return Shifted(day, duration(abs(weeks), "week"), NEXT if weeks > 0 else LAST)


ANCHORS = [
    Terms("MONTH", {name: number for number, name in enumerate(MONTHS, 1)}),
    Terms("MONTH", _abbreviated(MONTHS, 1, {"sept": 9})),
    Terms("WEEKDAY", {name: number for number, name in enumerate(WEEKDAYS)}),
    Terms("WEEKDAY", _abbreviated(WEEKDAYS, 0, {"tues": 1, "thur": 3, "thurs": 3})),
    Terms("WEEKDAYS", {f"{name}s": number for number, name in enumerate(WEEKDAYS)}),
    Terms("SEASON", {"spring": 3, "summer": 6, "autumn|fall": 9, "winter": 12}),
    Terms("NAMED_DAY", {"today": 0, "yesterday": -1, "tomorrow": 1}),
    Terms("NAMED_DECADE", {name: 1920 + 10 * index for index, name in enumerate(_DECADES.split())}),
    Terms("PERIOD", {"period": "period"}),
    Terms("WEEKEND", {"weekend": True}),
    Terms("OCCASION", {"birthday|anniversary|wedding day|wedding anniversary": Literal(None)}),
    Terms(
        "VAGUE",
        {
            "now|right now|currently|current|presently|nowadays|these days": "PRESENT_REF",
            "at present|the moment|the time being|the present day|at this time": "PRESENT_REF",
            "recently|recent|lately|the past|long ago": "PAST_REF",
            "at one point|at the time|at that time": "PAST_REF",
            "the future|in future|the near future|the foreseeable future|soon": "FUTURE_REF",
            "the near term|the long term|the short term|the long run": "FUTURE_REF",
            "a later date|a later time|a future date": "FUTURE_REF",
        },
    ),
]

_PIECES = [
    Terms("DIRECTION", {"last|this past|previous": LAST, "this": THIS}),
    Terms("DIRECTION", {"next|coming|this coming|upcoming|this upcoming": NEXT}),
    Terms(
        "CALENDAR_UNIT", {u: u for u in ["week", "month", "quarter", "year", "decade", "century"]}
    ),
    Terms("CALENDAR_UNIT", {"fiscal year|financial year": "fiscal year", "calendar year": "year"}),
    Terms("CALENDAR_UNIT", {"fiscal quarter|financial quarter": "quarter"}),
    Terms("ADJACENT", {"previous|preceding|prior": LAST, "same": THIS, "following|next": NEXT}),
    Terms("SIDE", {"before|prior to": LAST, "after|from": NEXT}),
    Terms("STAGE", {"early|earlier|early in|earlier in|beginning of|start of": "START"}),
    Terms("STAGE", {"mid|middle of": "MID", "late|later|late in|later in|end of": "END"}),
    Terms("YEAR_END", {"year end|year-end|year's end": True}),
    Rule("NTH_DAY", "NTH", lambda nth: nth if 1 <= nth <= 31 else None),
    Rule("SHORT_YEAR", "FIGURES", lambda digits: full_year(digits) if len(digits) == 2 else None),
    Rule("YEAR", "' SHORT_YEAR"),
    Rule("YEAR", "CENTURY_WORD -? SMALL", lambda c, year: c * 100 + year if year >= 10 else None),
    Terms("CENTURY_WORD", {"eighteen": 18, "nineteen": 19, "twenty": 20}),
    Rule("SOME_YEAR", "YEAR", lambda year: Fixed("year", year)),
    Rule("SOME_YEAR", "DIRECTION year", lambda direction: Relative("year", direction)),
    Rule("SOME_YEAR", "that year", lambda: Anaphoric("year")),
    Rule("SOME_YEAR", "the ADJACENT year", lambda direction: Anaphoric("year", direction)),
    Rule(
        "FISCAL_YEAR",
        "the? fiscal|financial|fy year? YEAR",
        lambda year: Fixed("fiscal year", year),
    ),
    Rule("FISCAL_YEAR", "DIRECTION fiscal|financial year", lambda w: Relative("fiscal year", w)),
    Rule("FISCAL_YEAR", "fy SHORT_YEAR", lambda year: Fixed("fiscal year", year)),
    Rule("FISCAL_YEAR", "the? YEAR fiscal|financial year", lambda y: Fixed("fiscal year", y)),
]

_YEARLY = [
    Rule("MONTH_DAY", "MONTH -? DAY", day_of_month),
    Rule("MONTH_DAY", "MONTH the? NTH_DAY", day_of_month),
    Rule("MONTH_DAY", "DAY -|of? MONTH", lambda day, month: day_of_month(month, day)),
    Rule("MONTH_DAY", "the? NTH_DAY of? MONTH", lambda day, month: day_of_month(month, day)),
    Rule(
        "QUARTER",
        "the? NTH -|fiscal|financial? quarter",
        lambda nth: _part_of_year(nth, "quarter", 3),
    ),
    Rule("QUARTER", "q DAY", lambda nth: _part_of_year(nth, "quarter", 3)),
    Rule("HALF", "the? NTH -? half", lambda nth: _part_of_year(nth, "half", 6)),
    Rule("HALF", "h DAY", lambda nth: _part_of_year(nth, "half", 6)),
    Rule("YEARLY", "MONTH_DAY|QUARTER|HOLIDAY"),
    Rule("QUARTER", "DAY ^q", lambda nth: _part_of_year(nth, "quarter", 3)),
    Rule("YEARLY", "MONTH", months_from),
    Rule("YEARLY", "the NTH_DAY day of MONTH", lambda day, month: day_of_month(month, day)),
    Rule("YEARLY", "the NTH week of|in MONTH", _week_of_month),
    Rule("YEARLY", "the? SEASON", lambda month: months_from(month, "season")),
    Rule("DATED", "YEARLY"),
    Rule("DATED", "YEARLY|HALF of|-? SOME_YEAR", in_year),
    Rule("DATED", "MONTH_DAY|QUARTER in SOME_YEAR", in_year),
    Rule("DATED", "SOME_YEAR ' s QUARTER|HALF", lambda year, part: in_year(part, year)),
    Rule("DATED", "that MONTH", lambda month: in_year(months_from(month), Anaphoric("year"))),
    Rule(
        "DATED", "YEAR -|/ MONTH -|/ DAY", lambda year, month, day: Fixed("day", year, month, day)
    ),
    Rule("DATED", "MONTH_DAY|QUARTER , YEAR", lambda day, year: in_year(day, Fixed("year", year))),
    Rule("DATED", "MONTH , YEAR", lambda m, year: in_year(months_from(m), Fixed("year", year))),
    Rule("DATED", "QUARTER|HALF of? FISCAL_YEAR", in_year),
    Rule(
        "DATED",
        "QUARTER|HALF of the fiscal|financial? year",
        lambda q: in_year(q, Relative("year")),
    ),
    Rule(
        "DATED",
        "the last|final quarter of SOME_YEAR",
        lambda y: in_year(months_from(10, "quarter"), y),
    ),
    Rule(
        "DATED",
        "DAY -|/ MONTH -|/ YEAR|SHORT_YEAR",
        lambda day, m, year: Fixed("day", year, m, day),
    ),
    Rule("DATED", "DAY ^q SHORT_YEAR", lambda n, y: Fixed("quarter", y, 3 * n) if n < 5 else None),
    Rule("DATED", "YEAR -? QUARTER", lambda year, quarter: in_year(quarter, Fixed("year", year))),
    Rule("DATED", "DIRECTION YEARLY", lambda way, yearly: replace(yearly, direction=way)),
]

_POINTS = [
    Rule("POINT", "DATED|CALENDAR_DAY|FISCAL_YEAR"),
    Rule("POINT", "WEEKDAY ,|-? DATED|CALENDAR_DAY|SLASHED_DAY", _on_weekday),
    Rule("POINT", "DIRECTION WEEKDAY ,? MONTH_DAY", lambda _, weekday, day: day),
    Rule("POINT", "NAMED_DAY", lambda offset: Relative("day", offset)),
    Rule("POINT", "DIRECTION? WEEKDAY", lambda direction, number: Weekday(number, direction)),
    Rule("SOME_WEEK", "DIRECTION week", lambda direction: Relative("week", direction)),
    Rule("SOME_WEEK", "the ADJACENT week", lambda direction: Anaphoric("week", direction)),
    Rule("POINT", "WEEKDAY of? SOME_WEEK", lambda number, week: Weekday(number, week=week)),
    Rule("POINT", "SOME_WEEK on? WEEKDAY", lambda week, number: Weekday(number, week=week)),
    Rule(
        "POINT", "WEEKDAY the? NTH_DAY", lambda number, day: DayOf(day, Relative("month"), number)
    ),
    Rule(
        "POINT", "the NTH_DAY of DIRECTION month", lambda d, way: DayOf(d, Relative("month", way))
    ),
    Rule("POINT", "DIRECTION WEEKEND", lambda direction, _: _weekend(direction)),
    Rule("POINT", "the WEEKEND", lambda _: _weekend(None)),
    Rule("POINT", "DIRECTION CALENDAR_UNIT", lambda direction, unit: Relative(unit, direction)),
    Rule("POINT", "the? current CALENDAR_UNIT", Relative),
    Rule("POINT", "the ANY_UNIT", Topical),
    Rule("POINT", "a|the? NTH straight|consecutive|successive ANY_UNIT", lambda _, u: Relative(u)),
    Rule("POINT", "a|the? NTH ANY_UNIT in a row", lambda _, unit: Relative(unit)),
    Rule("POINT", "the coming CALENDAR_UNIT", lambda unit: Relative(unit, NEXT)),
    Rule("POINT", "the last|latest fiscal|financial? quarter", lambda: Relative("quarter", LAST)),
    Rule("POINT", "the most recent quarter", lambda: Relative("quarter", LAST)),
    Rule("POINT", "latest fiscal|financial? quarter", lambda: Relative("quarter", LAST)),
    Rule("POINT", "the full year", lambda: Relative("year")),
    Rule("POINT", "the CALENDAR_UNIT before last", lambda unit: Relative(unit, -2)),
    Rule("POINT", "the CALENDAR_UNIT after next", lambda unit: Relative(unit, 2)),
    Rule("POINT", "the? YEAR_END", lambda _: PartOf("END", Relative("year"))),
    Rule("ANY_UNIT", "CALENDAR_UNIT"),
    Rule("ANY_UNIT", "day", lambda: "day"),
    Rule("POINT", "that same? ANY_UNIT", Anaphoric),
    Rule("POINT", "the ADJACENT ANY_UNIT", lambda direction, unit: Anaphoric(unit, direction)),
    Rule("POINT", "the ANY_UNIT before|earlier", lambda unit: Anaphoric(unit, LAST)),
    Rule("POINT", "the|calendar|full ^-? year YEAR", lambda year: Fixed("year", year)),
    Rule("POINT", "the? '? FIGURES ^'? ^s", _decade),
    Rule("POINT", "the NAMED_DECADE", lambda year: Fixed("decade", year)),
    Rule("POINT", "the? NTH -? century", lambda nth: Fixed("century", nth * 100 - 99)),
    Rule("POINT", "the? day SIDE POINT", lambda side, day: _shifted(duration(1, "day"), side, day)),
    Rule("POINT", "SPAN SIDE NAMED_DAY", lambda s, side, n: _shifted(s, side, Relative("day", n))),
    Rule("POINT", "SPAN from COMING_DAY", lambda span, day: _shifted(span, NEXT, day)),
    Rule("COMING_DAY", "this|next? WEEKDAY", lambda number: Weekday(number, NEXT)),
    Rule(
        "COMING_DAY", "NAMED_DAY", lambda offset: Relative("day", offset) if offset >= 0 else None
    ),
    Terms("WEEKS", {"week": 1, "fortnight": 2}),
    Rule("POINT", "COMING_DAY WEEKS", _weeks_from),
    Rule("DATE_AHEAD", "a WEEKS on? COMING_DAY", lambda weeks, day: _weeks_from(day, weeks)),
    Rule("POINT", "the? WEEKDAY after next", lambda number: _weeks_from(Weekday(number, NEXT), 1)),
    Rule("POINT", "the? WEEKDAY before last", lambda n: _weeks_from(Weekday(n, LAST), -1)),
    Rule("POINT", "a week ago WEEKDAY", lambda n: _weeks_from(Weekday(n, LAST), -1)),
    Rule("POINT", "SPAN SIDE HOLIDAY", _shifted),
    Rule("STAGED", "the? STAGE -? POINT|SOME_YEAR", PartOf),
]

_DATES = [
    Rule("DATE", "POINT|STAGED"),
    Rule("DATE", "VAGUE", Literal),
    Rule("DATE", "black|bloody|super WEEKDAY", lambda _: Literal(None)),
    Rule("DATE", "recent TIME_UNITS", lambda _: Literal("PAST_REF")),
    Rule("DATE", "my|your|his|her|our|their OCCASION"),
    Rule("OTHER_YEAR", "of|in? the? SOME_YEAR"),
    Rule("OTHER_YEAR", "a|one year ago", lambda: Relative("year", LAST)),
    Rule("OTHER_YEAR", "a|one|the year earlier|before", lambda: Anaphoric("year", LAST)),
    Rule("DATE", "the same|corresponding ANY_UNIT|PERIOD OTHER_YEAR", SamePeriod),
    Rule("DATE", "the? NTH -? century bc|bce|b.c.", lambda nth: Literal(f"BC{nth - 1:02}")),
    Rule("DATE", "year - ago|earlier", lambda: Relative("year", LAST)),
    Rule("DATE", "the NTH day|week|month|year", lambda _: Literal(None)),
    Rule("DATE", "SPAN ago", lambda span: _away(span, LAST, Relative)),
    Rule("DATE", "SPAN ago NAMED_DAY", lambda span, n: _shifted(span, LAST, Relative("day", n))),
    Rule("DATE", "WEEKDAY last", lambda number: Weekday(number, LAST)),
    Rule("DATE", "the? winter of? TWO_YEARS", lambda years: Fixed("season", years[0], 12)),
    Rule("DATE", "SPAN from now", lambda span: _away(span, NEXT, Relative)),
    Rule("DATE", "in SPAN ' s? time", lambda span: _away(span, NEXT, Relative)),
    Rule("DATE", "SPAN earlier|previously", lambda span: _away(span, LAST, Anaphoric)),
    Rule("DATE", "SPAN later", lambda span: _away(span, NEXT, Anaphoric)),
    Rule("DATE", "COUNT bc|bce|b.c.", lambda year: Literal(f"BC{int(year):04}")),
    Rule("DATE", "ad|a.d. FIGURES", lambda y: Fixed("year", int(y)) if len(y) in (3, 4) else None),
    Rule(
        "DATE", "FIGURES ad|a.d.|ce", lambda y: Fixed("year", int(y)) if len(y) in (3, 4) else None
    ),
    Rule("DATE_AHEAD", "in SPAN", lambda s: None if s.is_vague else _away(s, NEXT, Relative)),
    Rule("SHORT_DATED", "DAY MONTH SHORT_YEAR", lambda day, m, year: Fixed("day", year, m, day)),
    Rule("BARE_YEAR", "YEAR", lambda year: Fixed("year", year)),
    Rule("BARE_DAY", "the NTH_DAY", lambda day: DayOf(day, Relative("month"))),
]

_RANGES = [
    Rule("ANY_DAY", "DAY|NTH_DAY"),
    Rule("AND_YEAR", ",? YEAR", lambda year: Fixed("year", year)),
    Rule("DATE", "MONTH ANY_DAY -|to|through|until ANY_DAY AND_YEAR?", _days),
    Rule("DATE", "between MONTH ANY_DAY and ANY_DAY AND_YEAR?", _days),
    Rule("DATE", "ANY_DAY -|to ANY_DAY of? MONTH AND_YEAR?", lambda a, b, m, y: _days(m, a, b, y)),
    Rule(
        "DATE", "between ANY_DAY and ANY_DAY MONTH AND_YEAR?", lambda a, b, m, y: _days(m, a, b, y)
    ),
    Rule("DATE", "TWO_DAYS MONTH AND_YEAR?", lambda day, m, year: _days(m, day, day + 1, year)),
    Rule("DATE", "MONTH TWO_DAYS AND_YEAR?", lambda m, day, year: _days(m, day, day + 1, year)),
    Rule("DATE", "POINT - POINT", lambda a, b: Range(a, b) if type(a) is type(b) else None),
    Rule("BARE_YEAR", "YEAR - FIGURES", _year_and_more),
    Rule("BARE_YEAR", "TWO_YEARS", lambda years: year_range(*years)),
]

RULES = [*_PIECES, *_YEARLY, *_POINTS, *_DATES, *_RANGES]
