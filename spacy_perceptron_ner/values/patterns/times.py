"""Times of day, alone and with their day."""

from ..dates import LAST, NEXT, Anaphoric, Fixed, Point, Relative, Yearly, in_year
from ..durations import Duration
from ..grammar import Rule, Terms
from ..ranges import Range, clock_range
from ..times import Clock, Elapsed, Time

_ZONES = """UTC GMT BST CET CEST EET EEST MSK IST JST KST HKT SGT AEST AEDT ACST AWST NZST NZDT
AST ADT ET EST EDT CT CST CDT MST MDT PT PST PDT"""


def _on(clock: Clock | str, day: Point) -> Time | None:
    return Time(clock, day) if day.unit == "day" else None


def _range_on(hours: Range, day: Point) -> Range | None:
    start, end = (_on(time.clock, day) for time in hours if isinstance(time, Time))
    return Range(start, end) if start and end else None


def _clock_in(clock: Clock, time: Time) -> Time | None:
    """Read a clock time by its part of the day: "8 o'clock tonight"."""
    if not isinstance(time.clock, str):
        return None
    clock = clock.in_part(time.clock)
    return Time(clock, time.day, is_past_midnight=time.clock == "NI" and clock.hour < 12)


def _twelve_hour(clock: Clock, meridiem: str) -> Clock | None:
    return clock.in_part(meridiem) if clock.hour <= 12 or meridiem == "PM" else None


def _with_minutes(hour: Clock, minute: int) -> Clock | None:
    return hour._replace(minute=minute) if 10 <= minute < 60 else None


def _in_zone(clock: Clock, zone: str | None) -> Clock:
    return clock._replace(zone=zone)


def _offset(sign: int, hours: Clock) -> str:
    return f"UTC{'+' if sign > 0 else '-'}{hours.hour:02}:{hours.minute:02}"


def _log_stamp(weekday: int, day: Yearly, clock: Clock, zone: str | None, year: int) -> Time:
    return Time(_in_zone(clock, zone), in_year(day, Fixed("year", year)))


def _elapsed(span: Duration, direction: int) -> Elapsed | None:
    return Elapsed(span, direction) if span.is_clock_time and not span.is_vague else None


ANCHORS = [
    Terms("DAY_PART", {"morning": "MO", "afternoon": "AF", "evening": "EV", "night": "NI"}),
    Terms("DAY_PART", {"early hours|morning hours": "MO", "evening hours": "EV"}),
    Terms("NAMED_HOUR", {"noon|midday": Clock(12), "midnight": Clock(24)}),
    Terms(
        "PART_OF_DAY",
        {"tonight": Time("NI", Relative("day")), "last night": Time("NI", Relative("day", LAST))},
    ),
]

_CLOCKS = [
    Terms("MERIDIEM", {"am|a.m.|a.m": "AM", "pm|p.m.|p.m": "PM"}),
    Terms("ZONE", {zone: zone for zone in _ZONES.split()}),
    Terms("ZONE", {"local time": "local"}),
    Terms("REGION", {"eastern": "E", "central": "C", "mountain": "M", "pacific": "P"}),
    Terms("COAST", {"Eastern": "ET", "Pacific": "PT"}),
    Terms("CLOCK_SETTING", {"standard": "S", "daylight": "D"}),
    Rule("ZONE", "REGION CLOCK_SETTING? time", lambda region, kind: f"{region}{kind or ''}T"),
    Rule("ZONE", "utc|gmt SIGN HOUR|DIGITAL_CLOCK|LOOSE_CLOCK", _offset),
    Terms("MINUTES", {"half": 30, "quarter|a quarter": 15}),
    Terms("PAST_OR_TO", {"past|after": 1, "to": -1}),
    Rule("SPELLED_HOUR", "SMALL", lambda hour: Clock(hour) if hour <= 12 else None),
    Rule("READING", "HOUR|SPELLED_HOUR|DIGITAL_CLOCK|LOOSE_CLOCK|SPOKEN_CLOCK"),
    Rule("READING", "SPELLED_HOUR -? SMALL", _with_minutes),
    Rule("SPOKEN_CLOCK", "HOUR|SPELLED_HOUR o ' clock"),
    Rule("SPOKEN_CLOCK", "HOUR|SPELLED_HOUR oclock"),
    Rule(
        "SPOKEN_CLOCK",
        "MINUTES PAST_OR_TO HOUR|SPELLED_HOUR",
        lambda minutes, sign, hour: hour.plus_minutes(sign * minutes),
    ),
    Rule(
        "SPOKEN_CLOCK",
        "SMALL minutes? past HOUR|SPELLED_HOUR",
        lambda minutes, hour: hour.plus_minutes(minutes) if minutes < 60 else None,
    ),
    Rule("LOCAL_CLOCK", "DIGITAL_CLOCK|SPOKEN_CLOCK"),
    Rule("LOCAL_CLOCK", "12|twelve? NAMED_HOUR"),
    Rule("LOCAL_CLOCK", "READING MERIDIEM", _twelve_hour),
    Rule("LOCAL_CLOCK", "READING in|at the? DAY_PART", Clock.in_part),
    Rule("CLOCK", "LOCAL_CLOCK"),
    Rule("CLOCK", "LOCAL_CLOCK|LOOSE_CLOCK ZONE", _in_zone),
    Rule("CLOCK", "LOCAL_CLOCK ( ZONE )", _in_zone),
    Rule("CLOCK", "LOCAL_CLOCK COAST", _in_zone),  # Not a ZONE: "the 2010 Pacific season".
    Rule("ISO_CLOCK", "DIGITAL_CLOCK"),
    Rule("ISO_CLOCK", "DIGITAL_CLOCK ^z", lambda clock: clock._replace(zone="UTC")),
    Rule("ISO_CLOCK", "DIGITAL_CLOCK SIGN DIGITAL_CLOCK", lambda c, *o: _in_zone(c, _offset(*o))),
]

_TIMES = [
    Rule("PART_OF_DAY", "this DAY_PART", lambda part: Time(part, Relative("day"))),
    Rule("PART_OF_DAY", "that DAY_PART", lambda part: Time(part, Anaphoric("day"))),
    Rule("PART_OF_DAY", "the ADJACENT DAY_PART", lambda way, p: Time(p, Anaphoric("day", way))),
    Rule("PART_OF_DAY", "POINT DAY_PART", lambda day, part: _on(part, day)),
    Rule("PART_OF_DAY", "the DAY_PART of POINT", _on),
    Rule("TIME", "the early|late hours of PART_OF_DAY"),
    Rule("TIME", "early|late|earlier|later? PART_OF_DAY"),
    Rule("TIME", "the early|late? DAY_PART", Time),
    Rule("TIME", "early|late DAY_PART", Time),
    Rule("TIME", "CLOCK", Time),
    Rule("MILITARY_TIME", "LOOSE_CLOCK hours|hrs", Time),
    Rule("TIME", "WEEKDAY MONTH_DAY DIGITAL_CLOCK ZONE? YEAR", _log_stamp),
    Rule("TIME", "CLOCK ,|on? POINT", _on),
    Rule("TIME", "POINT ,? at? CLOCK", lambda day, clock: _on(clock, day)),
    Rule("TIME", "CALENDAR_DAY ^t ISO_CLOCK", lambda day, clock: Time(clock, day)),
    Rule("TIME", "CLOCK on? PART_OF_DAY", _clock_in),
    Rule("TIME", "PART_OF_DAY at CLOCK", lambda time, clock: _clock_in(clock, time)),
    Rule("TIME", "SPAN ago", lambda span: _elapsed(span, LAST)),
    Rule("TIME", "SPAN from now", lambda span: _elapsed(span, NEXT)),
    Rule("TIME_AHEAD", "in SPAN", lambda span: _elapsed(span, NEXT)),
    Rule("BARE_HOUR", "POINT at HOUR|SPELLED_HOUR", lambda day, hour: _on(hour, day)),
    Rule("BARE_HOUR", "PART_OF_DAY at HOUR|SPELLED_HOUR", lambda t, hour: _clock_in(hour, t)),
    Rule("HOURS", "CLOCK - CLOCK", lambda start, end: Range(Time(start), Time(end))),
    Rule("HOURS", "HOUR|SPELLED_HOUR -|to|until CLOCK", clock_range),
    Rule("HOURS", "between HOUR|SPELLED_HOUR and CLOCK", clock_range),
    Rule("TIME", "HOURS"),
    Rule("TIME", "HOURS ,|on? POINT", _range_on),
    Rule("TIME", "POINT ,|from? HOURS", lambda day, hours: _range_on(hours, day)),
]

RULES = [*_CLOCKS, *_TIMES]
