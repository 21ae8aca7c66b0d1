"""From a text to its expressions and their values."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from .amounts import Amount
from .context import Context, Value
from .dates import Point, Yearly
from .grammar import Terms
from .matching import Match, find_matches
from .patterns.numbers import SCALE_LETTERS, SCALES
from .ranges import Range, share_measure, with_year_of
from .site import Site
from .times import Time
from .words import plain, split_words

_SCALES = dict(Terms("SCALE", SCALES | SCALE_LETTERS).phrases())
_RANGE_LINKS = ("-", "to", "until", "till", "through")
_DAY_REACH = 6  # Words between a time and its day.


class Expression(NamedTuple):
    """`start` and `end` count characters."""

    start: int
    end: int
    label: str
    value: Value


def find_values(
    text: str, reference: date | None = None, *, day_first: bool | None = None
) -> list[Expression]:
    """Find the temporal and numerical expressions of an English text, in order.

    Relative expressions are resolved against `reference`, a date or a datetime; without one
    their value is None. `day_first` says how to read 03/04/2021.
    """
    words = split_words(text)
    matches = list(find_matches(words))
    if not matches:
        return []
    ends = list(accumulate(map(len, words)))
    return [
        Expression(ends[start] - len(words[start].lstrip()), ends[end - 1], label, value)
        for (start, end, label, _), value in _resolve(matches, Context(words, reference, day_first))
    ]


def _resolve(matches: list[Match], context: Context) -> Iterator[tuple[Match, Value]]:
    index = 0
    while index < len(matches):
        first, second = matches[index], matches[min(index + 1, len(matches) - 1)]
        context.position = first.start
        if second.start == first.end + 1 and (ends := _range_ends(first, second, context)):
            yield from ends
            index += 2
        else:
            if isinstance(first.meaning, Time) and not first.meaning.day:
                first = _with_later_day(first, matches[index + 1 : index + 3], context.words)
            yield first, _describe(first, context)
            index += 1


def _describe(match: Match, context: Context) -> Value:
    try:
        return match.meaning.describe(context)
    except (ValueError, OverflowError):  # Ambiguous, impossible, or off the calendar.
        return {"value": None}


def _with_later_day(time: Match, following: list[Match], words: list[str]) -> Match:
    """Give both times their day in "at 2am local time (0100 UTC) on Friday"."""
    for start, _, _, day in following:
        day = day.day if isinstance(day, Time) else day  # "on Friday morning"
        is_near = start - time.end <= _DAY_REACH and plain(words[start - 1]) in ("on", ")")
        if is_near and isinstance(day, Point) and day.unit == "day":
            return time._replace(meaning=time.meaning._replace(day=day))
    return time


def _range_ends(first: Match, second: Match, context: Context) -> list[tuple[Match, Value]]:
    """Resolve two neighbours together, if the word between them makes them a range."""
    link = plain(context.words[first.end])
    if link not in _RANGE_LINKS and (context.word_before, link) != ("between", "and"):
        return _listed_dates(first, second, context) if link in ("and", "or") else []
    if isinstance(first.meaning, Amount) and isinstance(second.meaning, Amount):
        return _amount_ends(first, second, context)
    if first.label == second.label and all(
        isinstance(match.meaning, Point | Time) for match in (first, second)
    ):
        with suppress(ValueError, OverflowError):
            start, end = Range(first.meaning, second.meaning).ends(context)
            interval = {"range": f"{start['value']}/{end['value']}"}
            if start["value"] < end["value"]:  # Not "brought forward from June 2020 to May 2020".
                return [(first, start | interval), (second, end | interval)]
    return []


def _listed_dates(first: Match, second: Match, context: Context) -> list[tuple[Match, Value]]:
    """Give both months their year in "May and June 2007"."""
    start, end = first.meaning, second.meaning
    if isinstance(start, Yearly) and isinstance(end, Yearly) and end.year:
        with suppress(ValueError, OverflowError):
            first = first._replace(meaning=with_year_of(start, end, context))
            return [(match, _describe(match, context)) for match in (first, second)]
    return []


def _is_price(first: Match, second: Match, context: Context) -> bool:
    """Whether a number after "$500 to" is money, unlike in "gave $500 to 3 charities"."""
    if second.label != "CARDINAL":
        return False
    if context.word_before in ("from", "between"):
        return True
    site = Site(context.words, second.start, second.end)
    names_a_group = site.words[site.end].istitle() and site.after.endswith("s")
    is_rising = (first.meaning.number or 0) < (second.meaning.number or 0)
    return is_rising and not (site.precedes_plural or names_a_group)


def _amount_ends(first: Match, second: Match, context: Context) -> list[tuple[Match, Value]]:
    """Only a plain number borrows its label: from the second end, or from a leading "$"."""
    if first.label == "CARDINAL" and second.label != "ORDINAL":
        label = second.label
    elif first.label == "MONEY" and (second.label == "MONEY" or _is_price(first, second, context)):
        label = first.label
    else:
        return []
    words = context.words[second.start : second.end]
    scale = max(_SCALES.get(plain(word), 1) for word in words)
    if second.label == "QUANTITY" and plain(words[-1]) == "m":
        scale = 1  # Metres.
    amounts = share_measure(first.meaning, second.meaning, scale)
    return [
        (match._replace(label=label), amount.describe(context))
        for match, amount in zip((first, second), amounts, strict=True)
    ]
