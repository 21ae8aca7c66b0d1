"""Durations and recurrences."""

from fractions import Fraction

from ..amounts import Number
from ..dates import Literal
from ..durations import Duration, Recurrence, duration
from ..grammar import Rule, Terms
from ..times import Clock, Time

_UNITS = ["second", "minute", "hour", "day", "week", "fortnight", "month", "year", "decade"]
_SINGULARS = {unit: unit for unit in [*_UNITS, "century", "millennium"]}
_PLURALS = {f"{unit}s": unit for unit in _UNITS} | {"centuries": "century", "nights": "day"}
_KINDS = "consecutive|straight|successive|more|full|whole|further|additional|short|long"
_KINDS += "|business|working|trading|calendar|fiscal"
_ADJOINING = "past|last|next|coming|previous|following|preceding|first|final"


def _counted(count: Number, unit: str) -> Duration | None:
    """In "the 2019 year" and "a 1990 day" the number counts nothing."""
    return None if 1900 < count < 2100 and count != 2000 else duration(count, unit)


def _between(low: Number, high: Number, unit: str) -> Literal | None:
    if not low < high <= 20 * low:  # In "10 or 20 million years", 10 is not years.
        return None
    return Literal(f"{duration(low, unit).timex()}/{duration(high, unit).timex()}")


def _stopwatch(clock: Clock) -> Duration | None:
    if clock.second is None:  # 2:14 could be hours or minutes.
        return None
    return Duration(((clock.hour, "hour"), (clock.minute, "minute"), (clock.second, "second")))


def _every(count: Number | None, unit: str) -> Recurrence:
    return Recurrence(duration(count or 1, unit).timex())


def _each_day_at(day: str, clock: Clock) -> Time:
    return Time(clock, Recurrence(day))


ANCHORS = [
    Terms("TIME_UNIT", _SINGULARS),
    Terms("TIME_UNITS", {**_PLURALS, "millennia": "millennium"}),
    Terms(
        "INTERVAL",
        {
            "hourly": "PT1H",
            "daily|nightly": "P1D",
            "weekly": "P1W",
            "fortnightly|biweekly": "P2W",
            "monthly": "P1M",
            "quarterly|every quarter|each quarter": "P1Q",
            "semiannual|semi-annual|semiannually|semi-annually|half-yearly": "P6M",
            "annual|annually|yearly|per annum": "P1Y",
            "biennial|biennially": "P2Y",
        },
    ),
    Terms("A_WHILE", {"a long time|a short time|some time|period of time|a while": Literal(None)}),
    Terms("TIMES", {"once": 1, "twice": 2}),
]

_DURATIONS = [
    Terms("SHORT_TIME_UNIT", {"sec|secs": "second", "min|mins": "minute", "hr|hrs": "hour"}),
    Terms("SHORT_TIME_UNIT", {"h": "hour"}, cased=True),
    Terms("SHORT_TIME_UNIT", {"wk|wks": "week", "yr|yrs": "year"}),
    Terms("SEVERAL", {"several|few|a few|many|some|a number of": True}),
    Rule(
        "LENGTH_OF_TIME",
        f"COUNT|MIXED|RATIO -|{_KINDS}? TIME_UNIT|TIME_UNITS|SHORT_TIME_UNIT",
        _counted,
    ),
    Rule("LENGTH_OF_TIME", f"a|an|another {_KINDS}? TIME_UNIT", lambda unit: duration(1, unit)),
    Rule("LENGTH_OF_TIME", "a? single -? TIME_UNIT", lambda unit: duration(1, unit)),
    Rule("LENGTH_OF_TIME", "a? couple of? TIME_UNITS", lambda unit: duration(2, unit)),
    Rule("LENGTH_OF_TIME", "a? half -? TIME_UNIT", lambda unit: duration(Fraction(1, 2), unit)),
    Rule(
        "LENGTH_OF_TIME", "a|the? quarter -? TIME_UNIT", lambda unit: duration(Fraction(1, 4), unit)
    ),
    Rule("LENGTH_OF_TIME", "FRACTION of? a|an TIME_UNIT", duration),
    Rule("LENGTH_OF_TIME", "a|an|one TIME_UNIT and FRACTION", lambda u, f: duration(1 + f, u)),
    Rule("LENGTH_OF_TIME", "COUNT TIME_UNITS and FRACTION", lambda n, u, f: duration(n + f, u)),
    Rule("LENGTH_OF_TIME", f"COUNT {_KINDS} quarters", lambda count: duration(count, "quarter")),
    Rule("LENGTH_OF_TIME", "two quarters", lambda: duration(2, "quarter")),
    Rule("LENGTH_OF_TIME", "a? few|several quarters", lambda: duration(None, "quarter")),
    Rule("LENGTH_OF_TIME", "SEVERAL? more? TIME_UNITS", lambda _, unit: duration(None, unit)),
    Rule("LENGTH_OF_TIME", "MANY of? TIME_UNITS", lambda _, unit: duration(None, unit)),
    Rule("SPAN", "LENGTH_OF_TIME"),
    Rule("SPAN", "DIGITS ^h DIGITS ^m", lambda h, m: Duration(((h, "hour"), (m, "minute")))),
    Rule("SPAN", "LENGTH_OF_TIME ,|and? SPAN", Duration.followed_by),
    Rule("DURATION", "SPAN|A_WHILE"),
    Rule("DURATION", "SPAN - long"),
    Rule("DURATION", f"the {_ADJOINING} SPAN"),
    Rule("DURATION", "past|last|next|coming|previous|first|final SPAN"),
    Rule("DURATION", f"the? {_ADJOINING} COUNT quarters", lambda n: duration(n, "quarter")),
    Rule("DURATION", "the? past|whole|entire TIME_UNIT", lambda unit: duration(1, unit)),
    Rule("RACE_TIME", "DIGITAL_CLOCK", _stopwatch),
    Rule("WINDOW", "the last|next TIME_UNIT", lambda unit: duration(1, unit)),
    Rule("DURATION", "multi -? TIME_UNIT", lambda unit: duration(None, unit)),
    Rule("DURATION", "full -? year", lambda: duration(1, "year")),
    Rule("DURATION", "all TIME_UNIT", lambda unit: duration(1, unit)),
    Rule("DURATION", "TIME_UNIT -? long", lambda unit: duration(1, unit)),
    Rule("DURATION", "COUNT -|to|or COUNT -? TIME_UNIT|TIME_UNITS", _between),
    Rule("DURATION", "between COUNT and COUNT TIME_UNITS", _between),
]

_RECURRENCES = [
    Rule("TIMES", "COUNT times", lambda count: count if isinstance(count, int) else None),
    Rule("SET", "INTERVAL", Recurrence),
    Rule("SET", "TIMES -? INTERVAL", lambda times, interval: Recurrence(interval, times)),
    Rule(
        "SET",
        "TIMES a|an|per|every|each TIME_UNIT",
        lambda times, unit: _every(1, unit)._replace(frequency=times),
    ),
    Rule("SET", "every|each|per COUNT? TIME_UNIT|TIME_UNITS", _every),
    Rule("SET", "every single TIME_UNIT", lambda unit: _every(1, unit)),
    Rule("RATE", "a|an TIME_UNIT", lambda unit: _every(1, unit)),
    Rule("SET", "every other|second TIME_UNIT", lambda unit: _every(2, unit)),
    Rule("SET", "every other|second WEEKDAY", lambda _: _every(2, "week")),
    Rule("SET", "every NTH WEEKDAY of the month", lambda *_: _every(1, "month")),
    Rule("SET", "every few TIME_UNITS", lambda unit: Recurrence(duration(None, unit).timex())),
    Rule("SET", "every|each MONTH", lambda month: Recurrence(f"XXXX-{month:02}")),
    Rule("SET", "every|each MONTH DAY", lambda month, day: Recurrence(f"XXXX-{month:02}-{day:02}")),
    Rule("SET", "every|each weekend", lambda: Recurrence("XXXX-WXX-WE")),
    Rule("SET", "every|each DAY_PART", lambda part: Recurrence(f"XXXX-XX-XXT{part}")),
    Rule("SET", "RECURRING_DAY", Recurrence),
    Rule("SET", "RECURRING_DAY DAY_PART", lambda day, part: Recurrence(f"{day}T{part}")),
    Rule("SET", "RECURRING_DAY|EVERY_DAY at? CLOCK", _each_day_at),
    Rule("SET", "CLOCK on? RECURRING_DAY|EVERY_DAY", lambda clock, day: _each_day_at(day, clock)),
    Rule("RECURRING_DAY", "every|each WEEKDAY", lambda number: f"XXXX-WXX-{number + 1}"),
    Rule("RECURRING_DAY", "WEEKDAYS", lambda number: f"XXXX-WXX-{number + 1}"),
    Terms("EVERY_DAY", {"every day|each day|daily": "XXXX-XX-XX"}),
]

RULES = [*_DURATIONS, *_RECURRENCES]
