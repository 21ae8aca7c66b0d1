"""Numbers, alone or with a unit, and how they are written out."""

from decimal import Context as DecimalContext
from fractions import Fraction
from typing import NamedTuple

from .context import Context, Value, either

Number = int | Fraction

_EXACT = DecimalContext(prec=1000)  # More digits than the patterns can produce.
_ROUNDED = DecimalContext(prec=15)


class Amount(NamedTuple):
    """`number` is None in "thousands of euros". `kind` is the key under which `unit` is given."""

    number: Number | None
    kind: str | None = None
    unit: str | None = None
    rival: "Amount | None" = None  # Another reading of the same words.

    def describe(self, context: Context) -> Value:
        value: Value = {"value": None if self.number is None else decimal_string(self.number)}
        if self.number is not None and not _terminates(self.number):
            value["fraction"] = str(self.number)
        if self.kind:
            value[self.kind] = self.unit
        return either([value, self.rival.describe(context)]) if self.rival else value


class Position(NamedTuple):
    """An ordinal that counts from the "end" of a series or from its "current" member."""

    relative_to: str
    offset: int

    def describe(self, context: Context) -> Value:
        return {"value": None, "relative_to": self.relative_to, "offset": self.offset}


def money(number: Number | None, currency: str) -> Amount:
    """An empty `currency` is one that the text leaves open, as "pesos" does."""
    return Amount(number, "currency", currency or None)


def quantity(number: Number, unit: str, rival: Amount | None = None) -> Amount:
    return Amount(number, "unit", unit, rival)


def decimal_string(number: Number) -> str:
    """Exact and without an exponent; 15 significant digits where no decimal is exact."""
    if number.denominator == 1:
        return str(number.numerator)
    arithmetic = _EXACT if _terminates(number) else _ROUNDED
    return format(arithmetic.divide(number.numerator, number.denominator), "f")


def _terminates(number: Number) -> bool:
    return pow(10, number.denominator.bit_length(), number.denominator) == 0
