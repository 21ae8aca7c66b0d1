"""Cardinals, ordinals, fractions and percentages."""

from fractions import Fraction
from operator import add, mul, neg
from typing import NamedTuple

from ..amounts import Amount, Number, Position, quantity
from ..grammar import Rule, Terms

_MAX_EXPONENT = 99


def _counted(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + index * step for index, word in enumerate(words.split())}


_ONES = _counted("one two three four five six seven eight nine", 1)
_TEENS = _counted(
    "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10
)
_TENS = _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ONETHS = _counted("first second third fourth fifth sixth seventh eighth ninth", 1)
_TEENTHS = {
    **{f"{word}th": number for word, number in _TEENS.items() if number != 12},
    **{f"{word[:-1]}ieth": number for word, number in _TENS.items()},
    "twelfth": 12,
}
_POWERS = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_POWERTHS = {f"{word}th": number for word, number in _POWERS.items()}
_PARTS = {word: n for word, n in {**_ONETHS, **_TEENTHS, **_POWERTHS}.items() if n > 2}

SCALES = {
    **_POWERS,
    "dozen|dozens|doz": 12,
    "hundreds": 100,
    "thousands": 1000,
    "lakh|lakhs|lac|lacs": 10**5,
    "crore|crores": 10**7,
    "mn|mln|mil|mio|millions": 10**6,
    "bn|bln|bil|billions": 10**9,
    "tn|tr|tln|trn": 10**12,
}
SCALE_LETTERS = {"k": 10**3, "m|mm|mill": 10**6, "b|mrd": 10**9, "T": 10**12}
INDIAN_SCALE_LETTERS = {"l|lpa": 10**5, "cr|crs": 10**7}


class _Round(NamedTuple):
    """A number such as "two hundred", to which anything below its scale can be added."""

    number: Number
    scale: int
    least_rest: int = 1


def _multiply(count: Number, scale: int) -> _Round | None:
    return _Round(count * scale, scale) if count < max(scale, 100) else None


def _multiply_digits(count: Number, scale: int) -> _Round:
    """No small rest follows digits and a large scale: "$5 million and three years in prison"."""
    return _Round(count * scale, scale, least_rest=100 if scale > 100 else 1)


def _add_rest(head: _Round, rest: Number) -> Number | None:
    return head.number + rest if head.least_rest <= rest < head.scale and head.scale != 12 else None


def _add_part(head: _Round, part: Fraction) -> Number | None:
    """The half in "a million and a half" is of a million; after "a hundred" it is of one."""
    return head.number + part * (1 if head.scale == 100 else head.scale) if part < 1 else None


def _add_proper(whole: Number, part: Fraction) -> Number | None:
    return whole + part if part < 1 and whole.denominator == 1 and whole < 1000 else None


def _share(count: Number, total: Number) -> Fraction | None:
    """Accept "three out of four", but not "8 in 2019"."""
    is_plausible = total <= 100 or total % 500 == 0
    return Fraction(count, total) if 0 < count < total and is_plausible else None


def _decimal(whole: Number | None, digits: str) -> Number:
    return (whole or 0) + Fraction(int(digits), 10 ** len(digits))


def _power(base: Number, sign: int | None, digits: str) -> Number | None:
    if not base or int(digits) > _MAX_EXPONENT or len(str(base)) * int(digits) > 3 * _MAX_EXPONENT:
        return None
    return Fraction(base) ** ((sign or 1) * int(digits))


def _scientific(mantissa: Number, sign: int | None, digits: str) -> Number | None:
    power = _power(10, sign, digits)
    return power and mantissa * power


def _grouped(head: Number, group: Number) -> Number | None:
    """Join groups of digits that spaces divide: 1 234 567.89."""
    return 1000 * head + group if isinstance(head, int) and 0 < head < 10**12 else None


def _lettered(number: Number, scale: int) -> Number | None:
    """Accept "2.5M" and "10k"; "3M" and "4K" are more often names."""
    return None if isinstance(number, int) and number < 10 else number * scale


ANCHORS = [
    Terms("ONES", _ONES),
    Terms("TEEN", _TEENS),
    Terms("TENS", _TENS),
    Terms("ZERO", {"zero|nought|naught": 0}),
    Terms("SCALE", SCALES),
    Terms("ONETH", _ONETHS),
    Terms("TEENTH", _TEENTHS),
    Terms("POWERTH", _POWERTHS),
    Terms("PART", {**_PARTS, "half": 2, "quarter": 4}),
    Terms("PARTS", {**{f"{word}s": n for word, n in _PARTS.items()}, "halves": 2, "quarters": 4}),
    Terms("PER_CENT", {"%|％|percent|per cent|per-cent|pct|percentage": "%"}),
    Terms("MULTITUDE", {"dozens|hundreds|thousands|millions|billions|trillions": True}),
    Terms(
        "POSITION",
        {
            "last": Position("end", 0),
            "penultimate|next to last|next-to-last|last but one|the last but one": Position(
                "end", -1
            ),
            "antepenultimate": Position("end", -2),
            "next|next one": Position("current", 1),
            "previous|previous one": Position("current", -1),
        },
    ),
]

_INTEGERS = [
    Rule("SMALL", "ONES|TEEN|TENS"),
    Rule("SMALL", "TENS -? ONES", add),
    Rule("ROUND", "SPELLED|MIXED|FRACTION -? SCALE", _multiply),
    Rule("ROUND", "DIGITS -? SCALE", _multiply_digits),
    Rule("ROUND", "FRACTION of? a SCALE", _multiply),
    Rule("ROUND", "a? SCALE_WORD", lambda scale: _Round(scale, scale)),
    Terms("SCALE_WORD", {**_POWERS, "dozen": 12}),
    Rule("SPELLED", "SMALL"),
    Rule("SPELLED", "ROUND", lambda head: head.number),
    Rule("SPELLED", "ROUND and FRACTION", _add_part),
    Rule("SPELLED", "ROUND and|-? SPELLED", _add_rest),
    Rule("SPELLED", "ROUND and DIGITS", lambda a, b: _add_rest(a, b) if a.scale == 100 else None),
    Rule("COUNT", "SPELLED|DIGITS"),
]

_FRACTIONS = [
    Rule("FRACTION", "a|an|one -? PART", lambda part: Fraction(1, part)),
    Rule("FRACTION", "half", lambda: Fraction(1, 2)),
    Rule(
        "FRACTION",
        "SPELLED -? PARTS",
        lambda n, parts: Fraction(n, parts) if n < 1000 or n % 100 == 0 else None,
    ),
    Rule("FRACTION", "SMALL - PART", lambda n, part: Fraction(n, part) if n < part < 20 else None),
    Rule("PART", "TENS - ONETH", add),
    Rule("PART", "ROUND and? ONETH|TEENTH", _add_rest),
    Rule("PARTS", "TENS -? ONETHS", add),
    Terms("ONETHS", {f"{word}s": number for word, number in _ONETHS.items() if number != 2}),
    Rule("ROUND", "quarter -? SCALE", lambda scale: _multiply(Fraction(1, 4), scale)),
    Rule("MIXED", "COUNT -? and -? FRACTION", _add_proper),
    Rule("MIXED", "DIGITS -? RATIO", _add_proper),
    Rule("MIXED", "SPELLED|ZERO point DECIMALS", _decimal),
    Rule("DECIMALS", "SMALL|ZERO", str),
    Rule("DECIMALS", "ONES|ZERO DECIMALS", lambda a, b: f"{a}{b}" if len(b) < 12 else None),
    Rule("SHARE", "COUNT out of COUNT", _share),
    Rule("SHARE", "SMALL in every? COUNT", _share),
    Rule("SHARE", "1 in COUNT", lambda total: _share(1, total)),
    Rule(
        "SHARE",
        "COUNT over COUNT",
        lambda n, total: Fraction(n, total) if n < min(total, 10) else None,
    ),
]

_NUMBERS = [
    Terms("SIGN", {"-": -1, "+": 1}),
    Terms("SCALE_LETTER", SCALE_LETTERS),
    Terms("LOOSE_SCALE_LETTER", {"k|K": 10**3, "M|MM": 10**6, "B|b": 10**9}, cased=True),
    Rule("NUMBER", "COUNT|ZERO|MIXED|FRACTION|RATIO|GROUPED"),
    Rule("NUMBER", "DIGITS LOOSE_SCALE_LETTER", _lettered),
    Rule("NUMBER", ". FIGURES", lambda digits: _decimal(0, digits)),
    Rule("GROUPED", "FIGURES GROUP", lambda a, b: _grouped(int(a), b) if len(a) <= 3 else None),
    Rule("GROUPED", "GROUPED GROUP", _grouped),
    Rule("NUMBER", "DIGITS ^e SIGN? FIGURES", _scientific),
    Rule("NUMBER", "DIGITS x|×|* 10 ^^ SIGN? FIGURES", _scientific),
    Rule("NUMBER", "DIGITS ^^ SIGN? FIGURES", _power),
    Rule("SIGNED", "NUMBER"),
    Rule("SIGNED", "-|minus|negative NUMBER", neg),
    Rule("CARDINAL", "SIGNED|SHARE", Amount),
    Rule("CARDINAL", "minus|negative SHARE", lambda share: Amount(-share)),
    Rule("MANY", "MULTITUDE"),
    Rule("MANY", "tens|hundreds of MULTITUDE"),
    Rule("MANY", "several|few|many|multi -? SCALE_WORD"),
    Rule("MANY", "a few|couple of? SCALE_WORD"),
    Rule("MANY", "MANY thousand|million|billion", lambda scale: True if scale == 100 else None),
    Rule("CARDINAL", "MANY", lambda _: Amount(None)),
]

_ORDINALS = [
    Rule("NTH", "ONETH|TEENTH|POWERTH"),
    Rule("NTH", "TENS -? ONETH", add),
    Rule("NTH", "SPELLED -? POWERTH", mul),
    Rule("NTH", "ROUND and? NTH", _add_rest),
    Rule("NTH", "DIGITS ^st|^nd|^rd|^th", lambda n: n if isinstance(n, int) else None),
    Rule("ORDINAL", "NTH", Amount),
    Rule(
        "POSITION",
        "the? NTH -? to|from? -? last",
        lambda n: Position("end", 1 - n) if 1 < n < 11 else None,
    ),
]

_PERCENTAGES = [
    Rule("PERCENT_SIGN", "PER_CENT"),
    Terms("PERCENT_SIGN", {"percentage point|percentage points": "percentage point"}),
    Terms("PERCENT_SIGN", {"basis point|basis points": "basis point"}),
    Rule("PERCENT", "SIGNED -? PERCENT_SIGN", quantity),
    Rule("PERCENT", "FRACTION of? a PERCENT_SIGN", quantity),
    Rule("PERCENT", "DIGITS of a PERCENT_SIGN", lambda n, u: quantity(n, u) if n < 1 else None),
    Rule("PERCENT", "DIGITS ^pc", lambda number: quantity(number, "%")),
    Rule("SOME_PERCENTAGE", "PER_CENT", lambda unit: Amount(None, "unit", unit)),
]

RULES = [*_INTEGERS, *_FRACTIONS, *_NUMBERS, *_ORDINALS, *_PERCENTAGES]
