"""The stretches of a chunk that we make tokens of before the language's own rules see the rest.

Each named group is a token. A pattern that can run on is tried only at the start of a run, so a
scan takes linear time.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from . import english


@dataclass(frozen=True)
class Conventions:
    """The choices on which users disagree: whether each of these is one token."""

    join_dates: bool = True  # 2031-09-11, 9/11/2031
    join_ranges: bool = False  # 31-47
    join_compounds: bool = False  # 3-year-old


def either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def any_of(words: Iterable[str]) -> str:
    return either(*map(re.escape, sorted(words, key=lambda word: (-len(word), word))))


NEVER = "(?!)"
LETTER = r"[^\W\d_]"
APOSTROPHE = "['’]"
DASH = "[-–]"
CURRENCY = "[$£€¥]"
#: Not inside a word, a number, a file name or a unit such as °C.
START = r"(?<![\w°])(?<!\w[-/.'’&])(?<!\d[,:])"
END = r"(?!\w|[.&]\w|[-,/:]\d)"

NUMBER = r"\d+(?:[.,]\d+)*"
DAY = r"(?:[12]\d|3[01]|0?[1-9])"
YEAR = r"(?:\d{4}|\d\d)"
MONTH_NAME = any_of(english.MONTHS)
CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?"
TIME_ZONE = r"(?:Z|[-+]\d\d:?\d\d)"
DATE = either(
    rf"\d{{4}}-{DAY}-{DAY}T{CLOCK}{TIME_ZONE}?",
    *(rf"\d{{4}}{mark}{DAY}{mark}{DAY}" for mark in "-/"),
    *(rf"{DAY}{mark}(?:{DAY}|{MONTH_NAME}){mark}{YEAR}" for mark in "-/"),
)
#: 555-0142, but neither 500-2500 nor 962-1806, which are ranges.
LOCAL_PHONE = r"(?!\d\d0-\d\d[05]0)\d{3}-(?!1\d|20)\d{4}"
PHONE = either(
    r"(?:\+?\d{1,3}[-.])?(?:\d{3}[-./]|\(\d{3}\)-?)\d{3}-\d{4}",
    r"\+\d{1,3}(?:-\d{1,8}){2,5}",
    LOCAL_PHONE,
)
#: Postal codes, extensions, and groups of digits that are too many for a range, as in an ISBN.
SERIAL = either(
    r"\d{5}-\d{4}",
    r"x?\d-(?!\d\d00)\d{4}",
    rf"(?!{DATE}{END})(?=[\d-]{{10}})\d{{1,7}}(?:-\d{{1,8}}){{2,5}}",
)
MIXED_FRACTION = r"\d{1,3}-\d\d?/\d\d?"
VERSION = r"v?\d{1,4}(?:\.\d{1,4}){1,3}-(?:alpha|beta|rc|dev)(?:\.?\d{1,3})?"
DECADE = either(
    rf"{APOSTROPHE}\d0{APOSTROPHE}?s",
    rf"{APOSTROPHE}\d\d(?![^\s,.;:!?)])",
    rf"(?:\d\d)?\d0{APOSTROPHE}s",
)
NAME = either(
    r"\d{1,4}(?:\([a-z\d]\)){1,3}",  # 401(k)
    rf"(?<!{CURRENCY})\d[GKMT]",  # 3M, which spaCy would read as an amount
    rf"{LETTER}+\d[^\W_]*(?![-–/'’`#%])",  # x4g
    r"[A-G][#+](?![#+])",  # C#
)
UNIT = any_of(english.UNITS)
#: "b" is billions only after a currency sign.
AMOUNT = rf"{CLOCK}|{NUMBER}(?!b\b)|(?<={CURRENCY}){NUMBER}"
RANGE = rf"{NUMBER}{DASH}{NUMBER}"
COMPOUND = rf"{NUMBER}(?:st|nd|rd|th)?(?:-{LETTER}+)+"

#: Where "3." is an ordinal, "1987." still ends a sentence, except in these languages.
FINAL_YEAR = r"(?:\d\d?\.\d\d?\.)?\d{4}(?=\.(?![\w.]))"
ORDINAL_YEARS = ("bs", "hr", "hu", "lv", "sr")

#: Whether this is an abbreviation is for `periods` to say.
DOTTED = rf"(?:{LETTER}{{1,20}}\.){{1,8}}(?!\w|\.\.)"

PUNCTUATION_RUN = either(
    r"(?<!\.)\.?[!?]{2,}", r"(?<!\.)\.[!?]", r"[-=*_~+#]{3,}", "<{2,}", ">{2,}", r"\${2,}"
)
RANGE_DASH = either(
    rf"(?<=\w)–(?=\d|{CURRENCY})", rf"(?<=\d)-(?={CURRENCY})", r"(?<=\d[s%])-(?=\d)"
)
#: Marks that lack the space which would have set them apart.
GLUED_MARK = either(
    r"(?<=[\w.])[(\[](?=\w)",
    r"(?<=\w)[)\]](?=[\w(])",
    r"(?<=\w)--?$",
    rf"^--?(?={LETTER}{{2}})",
    rf"(?<=[.)\"”])--?(?={LETTER})",
)


def compile_patterns(conventions: Conventions, lang: str) -> re.Pattern[str]:
    """Join the patterns that apply into one, in order of precedence."""
    numbers = {
        "date": DATE,
        "phone": PHONE,
        "serial": SERIAL,
        "fraction": MIXED_FRACTION,
        "version": VERSION,
        "compound": COMPOUND if conventions.join_compounds else NEVER,
        "range": RANGE if conventions.join_ranges else NEVER,
    }
    words = [f"(?P<{name}>{pattern}){END}" for name, pattern in numbers.items()]
    words.append(f"(?P<abbreviation>{DOTTED})")
    if lang != "en":  # Whether a hyphen splits a word is for the language to say.
        words.append(f"(?P<year>{NEVER if lang in ORDINAL_YEARS else FINAL_YEAR})")
        return re.compile(rf"{START}{either(*words)}(?!-\w)")
    words += [
        f"(?P<decade>{DECADE}){END}",
        rf"(?P<currency>{any_of(english.CURRENCY_CODES)})(?=\d)",
        rf"(?P<amount>{AMOUNT})(?P<unit>{UNIT})(?!\w|[./]\w)",
        f"(?P<name>{NAME}){END}",
    ]
    return re.compile(
        either(
            rf"{START}{either(*words)}(?P<hyphen>-(?=\w))?",
            # The look-aheads save trying each alternative at each letter.
            rf"(?=[\W_])(?P<punctuation>{PUNCTUATION_RUN}|{GLUED_MARK})",
            f"(?={DASH})(?P<dash>{NEVER if conventions.join_ranges else RANGE_DASH})",
        )
    )
