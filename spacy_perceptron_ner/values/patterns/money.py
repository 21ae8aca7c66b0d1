"""Amounts of money, with ISO 4217 codes. `recipes/currencies.py` computes the list of them."""

import json
from fractions import Fraction
from importlib.resources import files

from ..amounts import Amount, Number, money, quantity
from ..grammar import Rule, Terms
from ..words import word_set
from .numbers import INDIAN_SCALE_LETTERS

_CLDR = json.loads((files("spacy_perceptron_ner") / "data" / "currencies.json").read_bytes())
OPEN = ""  # Several currencies share the name or sign.

# What English means by a sign or noun that several currencies share, and what the CLDR lacks.
_USUAL_SIGNS = {
    "USD": "$|＄|US $|u$|u.s.$|u.s. $|u.s $|$US",
    "GBP": "£|uk£",
    "INR": "Rs|Rs.|rs|rs.|RS|RS.|₨",
    "AUD": "a$|$A",
    "CAD": "c$|c $|cad$|can$|cdn$",
    "NZD": "nz $|$NZ",
    "HKD": "hk $",
    "SGD": "s$",
    "MXN": "mex$",
    "MYR": "RM",
    "ILS": "NIS",
    "CHF": "SFr|SFr.",
    "BDT": "Tk",
    "JPY": "円",
    "CNY": "元",
    "XBT": "₿",
}
_USUAL_NAMES = {
    "USD": "dollar|dollars|u.s. dollar|u.s. dollars|american dollar|american dollars",
    "GBP": "pound sterling|pounds sterling|sterling|quid",
    "INR": "rupee|rupees",
    "RUB": "ruble|rubles|rouble|roubles|russian rouble|russian roubles",
    "BYN": "belarusian rouble|belarusian roubles",
    "CNY": "renminbi",
    "KRW": "korean won",
    "BRL": "reais|brazilian reais",
    "XOF": "cfa franc|cfa francs",
    "AED": "emirati dirham|emirati dirhams",
    "ILS": "israeli shekel|israeli shekels",
    "ESP": "peseta|pesetas",
    "ITL": "italian lire",
    "TRY": "turkish liras",
    "DEM": "deutschmark|deutschmarks|deutsche marks",
    "XBT": "bitcoin|bitcoins",
    OPEN: "lire|liras",
}
_UNOFFICIAL_CODES = {"rmb": "CNY", "btc": "XBT", "xbt": "XBT", "Cdn|CDN": "CAD"}
_RUPEES = ("INR", "PKR", "LKR", "NPR", "BDT")  # Counted in lakhs and crores, as the taka is.

# These are money only with their nationality.
_COMMON_NOUNS = word_set(
    "pound pounds mark marks gold won real sol soles som dong kip kips dram drams colon colons"
    " leone lats lei lev kina tala florin"
)
# These codes are also words that take a number, as in "TOP 10".
_OFTEN_NUMBERED = word_set("ADP ALL AMD AWG BSD COP CUP CVE IRR KGS LVL PHP SDG STD TOP TRY USS")
# Other codes need their capitals: "5 pen drives".
_IN_ANY_CASE = word_set(
    "AED AUD BDT BRL CHF CNY CZK DKK EGP EUR GBP HKD HUF IDR ILS INR JPY KES KRW LKR MXN MYR NGN"
    " NOK NZD PKR PLN SEK SGD THB TWD UAH USD VND ZAR"
)


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {text: code for code, texts in spellings.items() for text in texts.split("|")}


def _signs() -> tuple[dict[str, str], dict[str, str]]:
    """The signs that stand for money anywhere, and those like "Le" or "Ft" that may not."""
    sure, doubtful = {}, {}
    for sign, code in _CLDR["signs"].items():
        letters = sign.removesuffix(".")
        if not (letters.isascii() and letters.isalpha()) or letters == "kr":
            sure[sign.lower() if sign[-1] in "$£¥" else sign] = code
        elif len(letters) > 2 or not (letters.isupper() or letters.islower()):  # Not initials.
            doubtful[sign.lower() if len(letters) > 2 else sign] = code
    return sure | _by_spelling(_USUAL_SIGNS), doubtful


def _with_cents(amount: Amount, cents: Number) -> Amount | None:
    if not isinstance(amount.number, int) or amount.number < 0 or not 0 < cents < 100:
        return None
    return amount._replace(number=amount.number + Fraction(cents, 100))


def _named_twice(amount: Amount, by_name: str) -> Amount:
    """A shared sign yields to the name in "¥50 yuan", and a specific one not: "C$5 dollars"."""
    is_shared = amount.unit in (None, "USD", "GBP", "JPY", "INR")
    return amount._replace(unit=by_name or None) if is_shared else amount


def _in_rupees(code: str, number: Number) -> Amount | None:
    return money(number, code) if code in _RUPEES else None


def _negative(amount: Amount) -> Amount | None:
    return amount._replace(number=-amount.number) if amount.number and amount.number > 0 else None


_SIGNS, _DOUBTFUL_SIGNS = _signs()
_NOUNS = {noun: code for noun, code in _CLDR["nouns"].items() if noun not in _COMMON_NOUNS}
_DOLLARS = {
    name.removesuffix(" dollar"): code
    for name, code in _CLDR["names"].items()
    if name.endswith(" dollar")
}
_CODES = [code for code in _CLDR["codes"] if code not in _OFTEN_NUMBERED]

RULES = [
    Terms("CURRENCY_SIGN", _SIGNS),
    Terms("DOUBTFUL_SIGN", _DOUBTFUL_SIGNS),
    Terms("CURRENCY_NAME", _CLDR["names"] | _NOUNS | _by_spelling(_USUAL_NAMES)),
    Terms("CODE", {code.lower() if code in _IN_ANY_CASE else code: code for code in _CODES}),
    Terms("CODE", _UNOFFICIAL_CODES),
    Terms("DOUBTFUL_CODE", {code: code for code in _OFTEN_NUMBERED}),
    Terms("CODE_IN_MILLIONS", {f"M{code}": code for code in _CODES}),
    Terms("CENT", {"cent|cents|¢|us cents": "USD", "penny|pence": "GBP", "euro cents": "EUR"}),
    Terms("NATIONALITY", _DOLLARS | {"NZ": "NZD", "HK": "HKD"}),
    Terms("INDIAN_SCALE", INDIAN_SCALE_LETTERS),
    Rule("CURRENCY", "CURRENCY_SIGN|CODE"),
    Rule("CURRENCY", "CODE|DOUBTFUL_CODE $|£|€|¥|₹"),
    Rule("SUM", "SIGNED|LETTERED"),
    Rule("LETTERED", "DIGITS SCALE_LETTER", lambda number, scale: number * scale),
    Rule("INDIAN_SUM", "DIGITS|SPELLED INDIAN_SCALE", lambda number, scale: number * scale),
    Rule("PREFIXED", "CURRENCY SUM", lambda code, number: money(number, code)),
    Rule("PREFIXED", "CURRENCY INDIAN_SUM", _in_rupees),
    Rule("SUFFIXED", "SUM -? CURRENCY_NAME", money),
    Rule("SUFFIXED", "SUM CURRENCY", money),
    Rule("SUFFIXED", "INDIAN_SUM CURRENCY|CURRENCY_NAME", lambda n, code: _in_rupees(code, n)),
    Rule("MONEY", "PREFIXED|SUFFIXED"),
    Rule("MONEY", "-|minus PREFIXED", _negative),
    Rule("MONEY", "PREFIXED CURRENCY_NAME", _named_twice),
    Rule("MONEY", "CURRENCY_SIGN SUM CODE", lambda _, number, code: money(number, code)),
    Rule("MONEY", "CURRENCY_SIGN SUM ( CODE )", lambda _, number, code: money(number, code)),
    Rule("MONEY", "CURRENCY ( SUM )", lambda code, number: money(-number, code)),  # In accounts.
    Rule("MONEY", "£ DIGITS ^p", lambda number: money(number, "GBP")),
    Rule("FOREIGN_DOLLARS", "$ SUM NATIONALITY", money),
    Rule("FOREIGN_DOLLARS", "SUM dollar|dollars NATIONALITY", money),
    Rule("MONEY", "$ SUM cop", lambda number: money(number, "COP")),  # Not "$5 ALL INCLUSIVE".
    Rule(
        "MONEY",
        "CURRENCY_NAME ROUND",
        lambda code, head: money(head.number, code) if head.scale > 1000 else None,
    ),
    Rule("MONEY", "DIGITS CODE SCALE", lambda number, code, scale: money(number * scale, code)),
    Rule("MONEY", "NUMBER CODE_IN_MILLIONS", lambda number, code: money(number * 10**6, code)),
    Rule("MONEY", "CODE_IN_MILLIONS NUMBER", lambda code, number: money(number * 10**6, code)),
    Rule("MONEY", "NUMBER -? CENT", lambda cents, code: money(Fraction(cents, 100), code)),
    Rule("MONEY", "DIGITS ^p", lambda n: money(Fraction(n, 100), "GBP") if n < 240 else None),
    Rule(
        "MONEY",
        "PREFIXED|SUFFIXED and? COUNT CENT",
        lambda amount, cents, _: _with_cents(amount, cents),
    ),
    Rule("MONEY", "ROUND won", lambda head: money(head.number, "KRW")),
    Rule("MONEY", "MANY of|-? CURRENCY_NAME", lambda _, code: money(None, code)),
    Rule("DOUBTFUL_MONEY", "DOUBTFUL_CODE|DOUBTFUL_SIGN SUM", lambda code, n: money(n, code)),
    Rule("DOUBTFUL_MONEY", "SUM DOUBTFUL_CODE", money),
    Rule("LATER_SUM", "LETTERED", Amount),
    Rule("LATER_RUPEES", "INDIAN_SUM", Amount),
    Rule("IMPLIED_CENTS", "SUFFIXED and? COUNT", _with_cents),
    Rule("POUNDS", "SUM -? pound|pounds", lambda n: quantity(n, "lb", rival=money(n, "GBP"))),
]
