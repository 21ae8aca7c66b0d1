"""Compute `data/currencies.json` from the Unicode CLDR: `python -m recipes.currencies`.

It needs `pip install babel`, for the CLDR's data. `values/patterns/money.py` reads the result.
"""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from babel import Locale, localedata
from babel.core import get_cldr_version, get_global
from babel.languages import get_official_languages
from babel.numbers import get_currency_name

OUTPUT = Path(__file__).parents[1] / "spacy_perceptron_ner" / "data" / "currencies.json"
SINCE = 2001  # Keeps all that ISO 4217 lists as current, and those that the euro replaced.
NO_CURRENCY = {"XTS", "XXX"}
ENGLISH = Locale("en")


def last_years() -> dict[str, int]:
    """The last year in which each ISO 4217 code was in use anywhere."""
    years: dict[str, int] = defaultdict(int)
    for uses in get_global("territory_currencies").values():
        for code, _, end, _ in uses:
            years[code] = max(years[code], end[0] if end else 9999)
    return {code: year for code, year in years.items() if year >= SINCE and code not in NO_CURRENCY}


def names(code: str) -> set[str]:
    """The singular and the plural, with and without accents: "costa rican colón"."""
    given = {get_currency_name(code, count, ENGLISH).lower() for count in (1, 2)} - {code.lower()}
    given = {re.sub(r" \([\d–—]+\)", "", name).replace("&", "and") for name in given}
    bare = {
        unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode() for name in given
    }
    return {name for name in given | bare if "(" not in name}


def signs(code: str) -> Iterator[str]:
    """How English and the languages of its country write the currency. A code starts with that."""
    country, english_name = code[:2], get_currency_name(code, locale=ENGLISH)
    languages = ("en", *get_official_languages(country, de_facto=True))
    for name in ("en", "en_001", *(f"{language}_{country}" for language in languages)):
        if localedata.exists(name):
            sign = Locale.parse(name).currency_symbols.get(code, code)
            sign = "".join(c for c in sign if unicodedata.category(c) != "Cf")
            yield sign
            if sign in ("$", "£"):  # Abroad they get the country's code: TT$.
                yield country + sign
            if sign == "$" and english_name.endswith("Dollar"):  # Or its initial: J$.
                yield english_name[0] + sign


def currencies() -> dict[str, dict[str, str]]:
    """Each name and sign of legal tender with its code, which is empty if several share it."""
    years = last_years()
    uses = get_global("territory_currencies").values()
    tender = {code for history in uses for code, _, _, is_tender in history if is_tender}
    full_names, nouns, all_signs = {}, defaultdict(set), defaultdict(set)
    for _, code in sorted((years[code], code) for code in tender & years.keys()):  # Newest last.
        country = ENGLISH.territories.get(code[:2], "").lower().replace("&", "and")
        for name in names(code):
            noun = name.split()[-1]
            nouns[noun].add(code)
            full_names[name] = code
            if country:
                full_names[f"{country} {noun}"] = code
        for sign in set(signs(code)) - {code, ""}:
            all_signs[sign].add(code)
    return {
        "names": full_names,
        "nouns": {noun: sole(codes, full_names) for noun, codes in nouns.items()},
        "signs": {sign: sole(codes, full_names) for sign, codes in all_signs.items()},
    }


def sole(codes: set[str], full_names: dict[str, str]) -> str:
    """The one code left once those that a revaluation replaced are set aside, if there is one."""
    current = codes.intersection(full_names.values())
    return current.pop() if len(current) == 1 else ""


if __name__ == "__main__":
    table = {
        "source": f"Unicode CLDR {get_cldr_version()}, https://cldr.unicode.org, through Babel",
        "licence": (files("babel") / "locale-data" / "LICENSE.unicode").read_text("utf-8"),
        "codes": sorted(last_years()),
        **currencies(),
    }
    text = json.dumps(table, ensure_ascii=False, indent=0, sort_keys=True)
    OUTPUT.write_text(text + "\n", "utf-8")
