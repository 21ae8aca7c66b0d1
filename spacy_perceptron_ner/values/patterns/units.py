"""Quantities. A unit is reported by its usual symbol, and never converted."""

from fractions import Fraction

from ..amounts import Amount, Number, quantity
from ..grammar import Rule, Terms

_PREFIXES = {"n": "nano", "μ": "micro", "m": "milli", "c": "centi", "d": "deci", "k": "kilo"}
_LARGE_PREFIXES = {"k": "kilo", "M": "mega", "G": "giga", "T": "tera"}


def _prefixed(symbol: str, names: str, prefixes: dict[str, str]) -> dict[str, str]:
    return {
        letter + symbol: "|".join(prefix + name for name in names.split("|"))
        for letter, prefix in {"": "", **prefixes}.items()
    }


# Each unit's names in the singular.
_LENGTHS = {
    **_prefixed("m", "metre|meter", _PREFIXES),
    "in": "inch",
    "ft": "foot|feet",
    "yd": "yard",
    "mi": "mile",
    "nmi": "nautical mile",
    "ly": "light year|light-year",
}
_OTHERS = {
    **_prefixed("g", "gram|gramme", _PREFIXES),
    **_prefixed("l", "litre|liter", {"m": "milli", "c": "centi", "d": "deci"}),
    **_prefixed("B", "byte", _LARGE_PREFIXES),
    **_prefixed("bit", "bit", _LARGE_PREFIXES),
    **_prefixed("Hz", "hertz", _LARGE_PREFIXES),
    **_prefixed("W", "watt", _LARGE_PREFIXES),
    **_prefixed("Wh", "watt hour|watt-hour", _LARGE_PREFIXES),
    **_prefixed("V", "volt", {"k": "kilo"}),
    **_prefixed("J", "joule", {"k": "kilo"}),
    **_prefixed("cal", "calorie", {"k": "kilo"}),
    "t": "tonne|metric ton|metric tonne",
    "ton": "ton",
    "lb": "pound",
    "oz": "ounce",
    "fl oz": "fluid ounce",
    "gal": "gallon",
    "pint": "pint",
    "bbl": "barrel",
    "cup": "cup",
    "tbsp": "tablespoon",
    "tsp": "teaspoon",
    "acre": "acre",
    "ha": "hectare",
    "knot": "knot",
    "hp": "horsepower",
    "dB": "decibel",
    "ms": "millisecond",
    "rad": "radian",
    "°": "degree",
}
_TOO_COMMON = {"in", "B", "W", "V", "J", "t", "l"}  # Words and initials, unless attached.
_ABBREVIATIONS = {
    "kg": "kilo|kilos|kgs|Kg|KG|Kgs|KGS",
    "km": "kms|Km|KM",
    "lb": "lbs",
    "l": "L",
    "ml": "mL",
    "μg": "mcg",
    "kB": "KB",
    "km/h": "kph|kmph|kmh",
    "mi/h": "mph|MPH",
    "Mbit/s": "Mbps",
    "Gbit/s": "Gbps",
    "cm3": "cc",
    "rpm": "rpm",
    "psi": "psi",
    "ppm": "ppm",
}
_TEMPERATURES = {"C|celsius|centigrade": "°C", "F|fahrenheit": "°F"}
_PER = {"h|hr|hour": "h", "min|minute": "min", "s|sec|second": "s", "ms|millisecond": "ms"}


def _names(units: dict[str, str]) -> dict[str, str]:
    return {f"{names}|{names.replace('|', 's|')}s": unit for unit, names in units.items()}


def _symbols(units: dict[str, str]) -> dict[str, str]:
    return {unit: unit for unit in units if unit not in _TOO_COMMON}


def _feet_and_inches(feet: Number, inches: Number) -> Amount | None:
    return quantity(feet + Fraction(inches, 12), "ft") if inches < 12 else None


RULES = [
    Terms("LENGTH", _names(_LENGTHS)),
    Terms("LENGTH", {"inches": "in"}),
    Terms("LENGTH", _symbols(_LENGTHS), cased=True),
    Terms("UNIT", _names(_OTHERS)),
    Terms("UNIT", _symbols(_OTHERS), cased=True),
    Terms("UNIT", {spellings: unit for unit, spellings in _ABBREVIATIONS.items()}, cased=True),
    Terms("UNIT", {"℃|celsius": "°C", "℉|fahrenheit": "°F", "kelvin": "K"}),
    Terms(
        "UNIT",
        {
            f"{unit}{sign}": f"{unit}{power}"
            for unit in _LENGTHS
            for sign, power in zip("²³23", "2323", strict=True)
        },
    ),
    Terms("ATTACHED_UNIT", {unit: unit for unit in _TOO_COMMON - {"B"}}, cased=True),
    Terms("TEMPERATURE", _TEMPERATURES),
    Terms("PER", _PER),
    Rule("UNIT", "LENGTH"),
    Rule("UNIT", "square|sq -|.? LENGTH", "{}2".format),
    Rule("UNIT", "cubic|cu -? LENGTH", "{}3".format),
    Rule("UNIT", "LENGTH -? /|per|an|a -? PER", "{}/{}".format),
    Rule("UNIT", "°|º|degree|degrees TEMPERATURE"),
    Rule("QUANTITY", "SIGNED ^-? UNIT", quantity),
    Rule("QUANTITY", "FRACTION of? a|an UNIT", quantity),
    Rule("QUANTITY", "COUNT feet|foot|ft and? NUMBER inches|inch|in", _feet_and_inches),
    Rule("QUANTITY", "NUMBER -? TIME_UNIT|TIME_UNITS -? old|olds", quantity),
    Rule("QUANTITY", "COUNT years of age", lambda count: quantity(count, "year")),
    Rule("QUANTITY", "DIGITS ^m UNIT", lambda n, unit: quantity(n * 10**6, unit)),
    Rule("METRES", "DIGITS ^m", lambda n: quantity(n, "m", rival=Amount(n * 10**6))),
    Rule("ATTACHED_QUANTITY", "DIGITS ATTACHED_UNIT", quantity),
]
