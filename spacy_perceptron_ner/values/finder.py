"""From a text to its expressions and their values."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from .amounts import Amount
from .context import Ambiguous, Context, Meaning, Value, either
from .dates import Point, Yearly
from .grammar import Terms
from .matching import Match, find_matches
from .patterns.numbers import INDIAN_SCALE_LETTERS, SCALE_LETTERS, SCALES
from .ranges import Range, share_measure, with_year_of
from .site import Site
from .times import Time
from .words import plain, split_words

_SCALES = {
    word.lower(): scale
    for word, scale in Terms("SCALE", SCALES | SCALE_LETTERS | INDIAN_SCALE_LETTERS).phrases()
}
_RANGE_LINKS = ("-", "to", "until", "till", "through", "thru", "-to-", "-through-")
_LIST_LINKS = (",", "and", "or", "&", "/", ",and", ",or")
_LONGEST_LIST = 12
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
    context = Context(Site(words, 0, 0), reference, day_first)
    return [
        Expression(ends[start] - len(words[start].lstrip()), ends[end - 1], label, value)
        for (start, end, label, _), value in _resolve(matches, context)
    ]


def _resolve(matches: list[Match], context: Context) -> Iterator[tuple[Match, Value]]:
    index = 0
    while index < len(matches):
        first, second = matches[index], matches[min(index + 1, len(matches) - 1)]
        link = _link(first, second, context.site.words)
        context.move_to(first.start, first.end)
        if link and (ends := _range_ends(first, link, second, context)):
            yield from ends
            index += 2
            continue
        if isinstance(first.meaning, Time) and not first.meaning.day:
            first = _with_later_day(first, matches[index + 1 : index + 3], context.site.words)
        elif link in _LIST_LINKS and isinstance(first.meaning, Yearly):
            first = _with_later_year(matches[index : index + _LONGEST_LIST], context)
        yield first, either(_readings(first.meaning, context))
        index += 1


def _readings(meaning: Meaning, context: Context) -> list[Value]:
    try:
        return [meaning.describe(context)]
    except Ambiguous as doubt:
        assumptions: list[dict[str, Any]] = [{doubt.setting: each} for each in doubt.choices]
        readings = [_readings(meaning, replace(context, **each)) for each in assumptions]
        resolved = [value for values in readings for value in values if value["value"]]
        return resolved or [{"value": None}]
    except (ValueError, OverflowError):  # Unresolved, impossible, or off the calendar.
        return [{"value": None}]


def _link(first: Match, second: Match, words: list[str]) -> str:
    """The words between two close neighbours, run together."""
    is_close = 0 < second.start - first.end <= 3
    return "".join(map(plain, words[first.end : second.start])) if is_close else ""


def _with_later_day(time: Match, following: list[Match], words: list[str]) -> Match:
    """Give both times their day in "at 2am local time (0100 UTC) on Friday"."""
    for start, _, _, day in following:
        day = day.day if isinstance(day, Time) else day  # "on Friday morning"
        is_near = start - time.end <= _DAY_REACH and plain(words[start - 1]) in ("on", ")")
        if is_near and isinstance(day, Point) and day.unit == "day":
            return time._replace(meaning=time.meaning._replace(day=day))
    return time


def _with_later_year(listed: list[Match], context: Context) -> Match:
    """Give the first month its year in "April, May and June 2007"."""
    first = listed[0]
    for previous, following in pairwise(listed):
        last, link = following.meaning, _link(previous, following, context.site.words)
        if link not in _LIST_LINKS or not isinstance(last, Yearly):
            break
        if last.year and (link != "," or last.unit == first.meaning.unit):
            with suppress(ValueError, OverflowError):
                return first._replace(meaning=with_year_of(first.meaning, last, context))
    return first


def _range_ends(
    first: Match, link: str, second: Match, context: Context
) -> list[tuple[Match, Value]]:
    """Resolve two neighbours together, if the link between them makes them a range."""
    if link not in _RANGE_LINKS and (context.site.before, link) != ("between", "and"):
        return []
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


def _is_price(first: Match, second: Match, context: Context) -> bool:
    """Whether a number after "$500 to" is money, unlike in "gave $500 to 3 charities"."""
    if second.label != "CARDINAL":
        return False
    if context.site.before in ("from", "between"):
        return True
    site = Site(context.site.words, second.start, second.end)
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
    words = [plain(word) for word in context.site.words[second.start : second.end]]
    # The last word of a quantity is its unit, as in "5 to 10 m", and a scale only to its rival.
    scales = [_SCALES.get(word, 1) for word in words]
    scale = max(scales[:-1], default=1) if second.label == "QUANTITY" else max(scales)
    amounts = share_measure(first.meaning, second.meaning, scale)
    if (rival := second.meaning.rival) and first.label == "CARDINAL":
        low, _ = share_measure(first.meaning, rival, max(scales))
        amounts = amounts[0]._replace(rival=low), amounts[1]
    return [
        (match._replace(label=label), amount.describe(context))
        for match, amount in zip((first, second), amounts, strict=True)
    ]
