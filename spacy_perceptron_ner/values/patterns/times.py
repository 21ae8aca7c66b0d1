"""Times of day, alone and with their day."""

from ..dates import LAST, NEXT, Anaphoric, Fixed, Point, Relative, Yearly, in_year
from ..durations import Duration, duration
from ..grammar import Rule, Terms
from ..ranges import Range
from ..times import Clock, Dial, Elapsed, Time

_ZONES = """UTC GMT BST CET CEST EET EEST MSK IST JST KST HKT SGT AEST AEDT ACST AWST NZST NZDT
AST ADT ET EST EDT CT CST CDT MST MDT PT PST PDT"""


def _on(clock: Clock | str, day: Point) -> Time | None:
    return Time(clock, day) if day.unit == "day" else None


def _range_on(hours: Range, day: Point) -> Range | None:
    start, end = (_on(time.clock, day) for time in hours if isinstance(time, Time))
    return Range(start, end) if start and end else None


def _clock_in(clock: Clock, time: Time) -> Time | None:
    """Read a clock time that has no "am" or "pm" by its part of the day: "8 o'clock tonight"."""
    if not isinstance(time.clock, str):
        return None
    clock = clock if clock.is_settled else clock.in_part(time.clock)
    return Time(clock, time.day, is_past_midnight=time.clock == "NI" and clock.hour < 12)


def _twelve_hour(clock: Clock, meridiem: str) -> Clock | None:
    return clock.in_part(meridiem) if clock.hour <= 12 or meridiem == "PM" else None


def _with_minutes(hour: Clock, minute: int) -> Clock | None:
    return hour._replace(minute=minute) if 10 <= minute < 60 else None


def _hours(start: Clock, end: Clock) -> Range | None:
    if start.second is not None and end.second is None:  # In 02:10:45-08:00 the end is an offset.
        return None
    return Range(Time(start._replace(zone=start.zone or end.zone)), Time(end))


def _offset(sign: int, hours: Clock) -> str | None:
    is_possible = hours.hour <= 14 and hours.minute in (0, 30, 45) and hours.second is None
    return (
        f"UTC{'+' if sign > 0 else '-'}{hours.hour:02}:{hours.minute:02}" if is_possible else None
    )


def _stamp(day: Yearly, clock: Clock, year: int) -> Time:
    return Time(clock, in_year(day, Fixed("year", year)))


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
    Rule("SPELLED_HOUR", "SMALL", lambda h: Clock(h, dial=Dial.OPEN) if h <= 12 else None),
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
    Rule(
        "LOCAL_CLOCK",
        "READING? NAMED_HOUR",
        lambda c, named: None if c and c[:2] != (12, 0) else named,
    ),
    Rule("LOCAL_CLOCK", "READING MERIDIEM", _twelve_hour),
    Rule("LOCAL_CLOCK", "READING in|at the? DAY_PART", Clock.in_part),
    Rule("CLOCK", "LOCAL_CLOCK"),
    Rule("CLOCK", "LOCAL_CLOCK|LOOSE_CLOCK ZONE", Clock.in_zone),
    Rule("CLOCK", "LOCAL_CLOCK ( ZONE )", Clock.in_zone),
    Rule("CLOCK", "LOCAL_CLOCK COAST", Clock.in_zone),  # Not a ZONE: "the 2010 Pacific season".
    Rule("OFFSET", "SIGN DIGITAL_CLOCK|HOUR", _offset),
    Rule("OFFSET", "SHORT_OFFSET"),
    Rule("OFFSET", "^z", lambda: "UTC"),
    Rule(
        "SHORT_OFFSET",
        "SIGN FIGURES",
        lambda sign, hhmm: (
            _offset(sign, Clock(*divmod(int(hhmm), 100))) if len(hhmm) == 4 else None
        ),
    ),
    Rule("ISO_CLOCK", "DIGITAL_CLOCK"),
    Rule("ISO_CLOCK", "DIGITAL_CLOCK OFFSET", Clock.in_zone),
    # Without seconds, "09:00-11:00" is a range.
    Rule("STAMP", "DIGITAL_CLOCK OFFSET", lambda c, z: None if c.second is None else c.in_zone(z)),
    Rule("STAMP", "LOCAL_CLOCK SHORT_OFFSET", Clock.in_zone),
    Rule("CLOCK", "STAMP"),
    Rule("CLOCK", "STAMP ( ZONE )", lambda clock, _: clock),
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
    Rule("TIME", "early|late|mid -? DAY_PART", Time),
    Rule("TIME", "CLOCK", Time),
    Rule("MILITARY_TIME", "LOOSE_CLOCK hours|hrs", Time),
    Rule("TIME", "WEEKDAY MONTH_DAY CLOCK YEAR", lambda _, *parts: _stamp(*parts)),
    Rule(
        "TIME",
        "WEEKDAY MONTH_DAY CLOCK YEAR SHORT_OFFSET",
        lambda _, day, clock, year, zone: _stamp(day, clock.in_zone(zone), year),
    ),
    Rule(
        "TIME",
        "DAY / MONTH / YEAR_AND_CLOCK SHORT_OFFSET?",
        lambda day, m, rest, zone: Time(rest[1].in_zone(zone), Fixed("day", rest[0], m, day)),
    ),
    Rule("TIME", "CLOCK ,|on? POINT", _on),
    Rule("TIME", "POINT ,? at|@? CLOCK", lambda day, clock: _on(clock, day)),
    Rule("TIME", "CALENDAR_DAY ^t ISO_CLOCK", lambda d, c: Time(c._replace(dial=Dial.FULL_DAY), d)),
    Rule("TIME", "CLOCK on? PART_OF_DAY", _clock_in),
    Rule("TIME", "PART_OF_DAY ,? at? CLOCK", lambda time, clock: _clock_in(clock, time)),
    Rule("TIME", "SPAN ago", lambda span: _elapsed(span, LAST)),
    Rule("TIME", "DIGITS ^m ago", lambda count: Elapsed(duration(count, "minute"), LAST)),
    Rule("TIME", "SPAN from now", lambda span: _elapsed(span, NEXT)),
    Rule("TIME_AHEAD", "in SPAN", lambda span: _elapsed(span, NEXT)),
    Rule("BARE_HOUR", "POINT at HOUR|SPELLED_HOUR", lambda day, hour: _on(hour, day)),
    Rule("BARE_HOUR", "PART_OF_DAY at HOUR|SPELLED_HOUR", lambda t, hour: _clock_in(hour, t)),
    Rule("HOURS", "CLOCK - CLOCK", _hours),
    Rule("HOURS", "HOUR|SPELLED_HOUR -|to|until CLOCK", _hours),
    Rule("HOURS", "between HOUR|SPELLED_HOUR and CLOCK", _hours),
    Rule("TIME", "HOURS"),
    Rule("TIME", "HOURS ,|on? POINT", _range_on),
    Rule("TIME", "POINT ,|from? HOURS", lambda day, hours: _range_on(hours, day)),
]

RULES = [*_CLOCKS, *_TIMES]
