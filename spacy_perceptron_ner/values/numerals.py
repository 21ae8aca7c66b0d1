"""What a word made of digits can stand for: a number, a year, a clock time, a date."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from math import gcd
from typing import Any

from .amounts import Number
from .dates import Fixed, NumericDate, full_year
from .times import Clock, Dial

MAX_LENGTH = 40  # Anything longer is an identifier.
YEARS = range(1000, 2200)
_USUAL_DENOMINATORS = (2, 3, 4, 5, 8, 10, 100)

_POINT_DECIMAL = re.compile(r"(\d+|[1-9]\d{0,2}(,\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?")
_COMMA_DECIMAL = re.compile(r"(\d+|\d{1,3}(\.\d{3})+),\d\d?|[1-9]\d{0,2}(\.\d{3}){2,}")
_GROUP = re.compile(r"\d{3}([.,]\d\d?)?")
_RATIO = re.compile(r"(\d{1,3})/(\d{1,3})")
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?")
_YEAR_AND_CLOCK = re.compile(r"(\d{4}):(\d\d):(\d\d):(\d\d)")  # In a web server's log.
_DOTTED_CLOCK = re.compile(r"([01]?\d|2[0-3])\.?([0-5]\d)")
_YEAR_FIRST = re.compile(r"([12]\d{3})([-/.])(\d\d?)\2(\d\d?)")
_YEAR_LAST = re.compile(r"([0-3]?\d)([-/]|\.(?=\d+\.\d{4}))([0-3]?\d)\2([12]\d{3}|\d\d)")
_MONTH_YEAR = re.compile(r"(0?[1-9]|1[0-2])/((?:19|20)\d\d)")
_TWO_YEARS = re.compile(r"((?:19|20)\d\d)/((?:19|20)?\d\d)")


def read_numeral(word: str) -> Iterator[tuple[str, Any]]:
    """Yield each symbol that the word can be, with its value."""
    if len(word) > MAX_LENGTH:
        return
    if word.isdecimal():
        yield from _read_integer(word)
    elif (number := _read_decimal(word)) is not None:
        yield "DIGITS", number
    elif len(word) == 1 and "fraction" in unicodedata.decomposition(word):
        yield "RATIO", Fraction(unicodedata.numeric(word)).limit_denominator(10)
    else:
        yield from _read_compound(word)
    if _GROUP.fullmatch(word):
        yield "GROUP", _read_decimal(word)
    if match := _DOTTED_CLOCK.fullmatch(word):
        yield "LOOSE_CLOCK", _read_clock(match[1], match[2])


def _read_integer(word: str) -> Iterator[tuple[str, Any]]:
    number = int(word)
    if word[0] != "0" or len(word) < 3:  # 02134 is a code.
        yield "DIGITS", number
    yield "FIGURES", word
    if len(word) == 4 and number in YEARS:
        yield "YEAR", number
    if len(word) <= 2 and 1 <= number <= 31:
        yield "DAY", number
    if len(word) <= 2 and number <= 24:
        yield "HOUR", _read_clock(word)


def _read_clock(hour: str, minute: str | None = None, second: str | None = None) -> Clock:
    if second or hour[0] == "0" or int(hour) > 12:
        dial = Dial.FULL_DAY
    else:
        dial = Dial.LIKELY if minute and len(hour) == 2 else Dial.OPEN
    return Clock(int(hour), int(minute or 0), int(second) if second else None, dial=dial)


def _read_decimal(word: str) -> Number | None:
    word = word.replace("'", ",").replace("’", ",")
    if _POINT_DECIMAL.fullmatch(word):
        word = word.replace(",", "")
    elif _COMMA_DECIMAL.fullmatch(word):
        word = word.replace(".", "").replace(",", ".")
    else:
        return None
    whole, _, decimals = word.partition(".")
    return Fraction(int(whole + decimals), 10 ** len(decimals)) if decimals else int(whole)


def _read_compound(word: str) -> Iterator[tuple[str, Any]]:
    if match := _CLOCK.fullmatch(word):
        yield "DIGITAL_CLOCK", _read_clock(*match.groups())
    elif match := _YEAR_AND_CLOCK.fullmatch(word):
        yield "YEAR_AND_CLOCK", (int(match[1]), _read_clock(*match.groups()[1:]))
    elif match := _YEAR_FIRST.fullmatch(word):
        yield "CALENDAR_DAY", Fixed("day", int(match[1]), int(match[3]), int(match[4]))
    elif match := _YEAR_LAST.fullmatch(word):
        yield "CALENDAR_DAY", NumericDate(int(match[1]), int(match[3]), full_year(match[4]))
    elif match := _MONTH_YEAR.fullmatch(word):
        yield "POINT", Fixed("month", int(match[2]), int(match[1]))
    elif match := _TWO_YEARS.fullmatch(word):
        yield "TWO_YEARS", (int(match[1]), match[2])
    elif (match := _RATIO.fullmatch(word)) and word not in ("24/7", "9/11"):
        yield from _read_slashed(match[1], match[2])


def _read_slashed(left: str, right: str) -> Iterator[tuple[str, Any]]:
    first, second = int(left), int(right)
    is_usual = second in _USUAL_DENOMINATORS  # Unlike in 12/28, or the scores 199/7 and 50/50.
    is_in_lowest_terms = gcd(first, second) == 1 and (first < second or first < 10)
    if second and "0" not in (left[0], right[0]) and (is_usual or is_in_lowest_terms):
        yield "RATIO", Fraction(first, second)
    if second == first + 1 <= 31:
        yield "TWO_DAYS", first
    if max(first, second) <= 31 and 1 <= min(first, second) <= 12:
        yield "SLASHED_DAY", NumericDate(first, second, None)
