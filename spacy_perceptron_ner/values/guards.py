"""What the neighbouring words say against a match: "Theresa May", "the one who", "2000 people"."""

import re
from collections.abc import Callable

from .patterns.dates import MONTHS, WEEKDAYS
from .senses import PRICE_CUES
from .site import DETERMINERS, POSSESSIVES, Site
from .tense import PAST, ends_sentence, tense_at
from .words import is_attached, plain, word_set

# The symbols that are whole expressions. Of two with the same words, the earlier is tried first.
LABELS = {
    "MONEY": "MONEY",
    "FOREIGN_DOLLARS": "MONEY",
    "IMPLIED_CENTS": "MONEY",
    "PERCENT": "PERCENT",
    "SOME_PERCENTAGE": "PERCENT",
    "LATER_SUM": "CARDINAL",
    "LATER_RUPEES": "CARDINAL",
    "POUNDS": "QUANTITY",
    "METRES": "QUANTITY",
    "QUANTITY": "QUANTITY",
    "ATTACHED_QUANTITY": "QUANTITY",
    "DOUBTFUL_MONEY": "MONEY",
    "RACE_TIME": "DURATION",
    "TIME": "TIME",
    "TIME_AHEAD": "TIME",
    "BARE_HOUR": "TIME",
    "MILITARY_TIME": "TIME",
    "WINDOW": "DURATION",
    "DATE": "DATE",
    "DATE_AHEAD": "DATE",
    "SHORT_DATED": "DATE",
    "BARE_YEAR": "DATE",
    "BARE_DAY": "DATE",
    "SLASHED_DAY": "DATE",
    "SET": "SET",
    "RATE": "SET",
    "DURATION": "DURATION",
    "ORDINAL": "ORDINAL",
    "POSITION": "ORDINAL",
    "CARDINAL": "CARDINAL",
}

_BEFORE_TIMES = word_set(
    "in on since until till by from to through during before after of for between and or"
    " early late mid last next -"
)
_BEFORE_YEARS = word_set("in since until till during year circa")
_BEFORE_WINDOWS = word_set("in over for within during throughout")
_PREFIXES = word_set("mid pre post top under over sub to")
_MEASURES = word_set(
    "hundred thousand million billion trillion lakh crore dozen bn % percent"
    " seconds minutes hours days weeks months years times points"
)
_OTHER_MEANINGS = word_set("may march mar jan sun sat wed mon fall spring")
_CALENDAR_NAMES = frozenset([*MONTHS, *WEEKDAYS])
_BEFORE_COUNTS = word_set("about around some than least over nearly almost only all were")
_BEFORE_IDENTIFIERS = word_set(
    "# no number flight room page version resolution suite unit apt box ext extension route"
    " invoice error port zip iso id"
)
_STREETS = word_set(
    "street st avenue ave road rd boulevard blvd lane ln drive dr way parkway highway court place"
    " terrace circle plaza"
)
_BEFORE_SLASHED_DAYS = word_set("on until till since due through thru dated")
_PRICES = dict.fromkeys(PRICE_CUES, True)
_NEWSPAPERS = word_set("times telegraph herald mirror express mail post independent")
_AROUND_PLURAL_UNITS = word_set(
    "of within over just only mere take takes took taken spend spent last lasted later earlier"
    " after before away behind ahead about back"
)
_BEFORE_RACE_TIMES = [[noun, "of"] for noun in ("time", "times", "record", "best")]
_RANKING_CUES = word_set("most least worst best first time high low")


def is_credible(symbol: str, site: Site) -> bool:
    guard = _GUARDS.get(symbol)
    return _starts_cleanly(site) and _ends_cleanly(site) and (guard is None or guard(site))


def _starts_cleanly(site: Site) -> bool:
    words, start, _ = site
    if words[start][0] == " " and words[start][-1].isalnum():  # Most matches, the quick way.
        return True
    first = site.first
    if first in ("-", ".") and not is_attached(words[start + 1]):
        return False  # A dash or a full stop, not a sign or a decimal point.
    before = site.before
    if not start or not is_attached(words[start]):
        return not (first == "-" and before[-1:].isdigit())  # "75 -300mm"
    if first in ("-", ".", "'"):
        return before in ("", "(", "[", "=", ":", "~", '"', "“")
    if before == "-" and first[0].isdigit() and is_attached(words[start - 1]):
        name = words[start - 2].lstrip()  # COVID-19, F-16
        if name.isdigit() and start > 2 and is_attached(words[start - 2]):
            name = words[start - 3].lstrip()  # A350-1000
        return not name[:1].isupper() or name.lower() in _CALENDAR_NAMES | _PREFIXES
    return not (first[0].isalnum() and (before[-1:].isalnum() or before == "@"))


def _ends_cleanly(site: Site) -> bool:
    last, after = site.last, site.after
    if last[-1].isalnum() and is_attached(site.words[site.end]):
        return not (after[:1].isalnum() or after == "@")
    if last[-1].isdigit() and not site.is_one_word and len(last) != 4:
        return after not in _MEASURES  # "In May 20 million voted"
    return True


def _date(site: Site) -> bool:
    first, last, after = site.first, site.last, site.after
    if last == "time" and first == "at":
        return after not in ("of", "when", "that")
    if after == "than" and last in ("earlier", "later"):
        return False
    if after == "-" and site.following(2)[-1].startswith("final"):  # "the quarter-final"
        return False
    if after[:1].isdigit() and (first == "that" or last == "week"):
        return False  # "that May 1 is too soon", "Friday week 3"
    if last in MONTHS and after in _STREETS and site.is_in_name:
        return False  # "12 May Street"
    if last[-1].isdigit():
        is_verb = site.words[site.start].lstrip() in ("may", "march") and site.precedes_plural
        return not is_verb and after != "%"
    if site.end - site.start == 2 and last == ".":
        return site.before in _BEFORE_TIMES  # Not "orbits the Sun."
    if site.is_one_word or (first == "the" and site.end - site.start == 2):
        return _lone_word(site)
    if last in ("may", "march") and site.words[site.end - 1].islower():
        previous = plain(site.words[site.end - 2])  # Not "this may be" or "these 5 may fail".
        is_day = previous[-1].isdigit() or previous in ("st", "nd", "rd", "th")
        return site.ends_phrase if is_day else previous in _BEFORE_TIMES
    if last in ("first", "second", "third", "fourth", "fifth", "last"):
        return site.ends_phrase  # "on Tuesday the first flight left"
    if last == "s":  # "in their 20s", "in her early 20s", "Boeing 737s"
        if site.before in POSSESSIVES and len(plain(site.words[site.end - 2])) == 2:
            return False
        follows_decade = site.preceding(2)[:1] == ["s"] and len(site.preceding(3)[0]) == 4
        return not first.isdigit() or len(first) == 4 or follows_decade
    return last != "before" or not after.isalnum()  # "the day before the vote"


def _lone_word(site: Site) -> bool:
    """A single word of time, with or without "the"."""
    word = site.last
    if word in WEEKDAYS:
        return not (site.after in _NEWSPAPERS and site.is_in_name)
    if word == "soon":  # Not "as soon as", "was soon over" or "Park Won-soon".
        is_past = site.before in ("was", "were", "had") or site.after.endswith("ed")
        return not is_past and site.before not in ("-", "too") and site.after not in ("as", "after")
    if word in MONTHS and site.words[site.start - 1].isupper() and site.precedes_plural:
        return True  # "US January sales"
    if word in _CALENDAR_NAMES and word not in _OTHER_MEANINGS:
        return site.before in _BEFORE_TIMES or not site.is_in_name
    if word in ("may", "march") and site.words[site.start].istitle():
        is_plain = not (site.is_in_name or ends_sentence(site.words, site.start - 1))
        is_listed = site.following(2)[-1] in MONTHS  # "May and June were dry."
        return site.before in _BEFORE_TIMES or is_plain or is_listed
    if word in _OTHER_MEANINGS:
        is_licensed = site.before in _BEFORE_TIMES - {"to", "and", "or", "of", "-", "for"}
        is_name = len(word) == 3 and (site.first == "the" or site.is_in_name)  # "in Sun Valley"
        return is_licensed and site.after != "of" and not is_name
    if site.first == "the":
        if site.after == "to" and not _CALENDAR_NAMES.isdisjoint(site.following(3)):
            return False  # "the year to 31 March"
        return site.after not in ("of", "before", "after", "-") and not site.is_title
    return not site.is_in_name and (site.before, word) != ("most", "recent")


def _year(site: Site) -> bool:
    before, first = site.before, site.first
    if not site.is_one_word and site.after in MONTHS and len(site.last) < 4:
        return False  # "1806 - 14 March 1873"
    if before in _BEFORE_YEARS:
        return site.words[site.start - 1] != " in" or not _counts_things(site) or first == "2000"
    noun = site.preceding(2)[0] if before == "." else before
    if noun in _BEFORE_IDENTIFIERS or _starts_address(site):
        return False
    if first.isdigit() and not 1700 <= int(first) < 2100:
        return before in _BEFORE_TIMES and site.ends_phrase
    if first.endswith("00") and (site.follows_name or site.after == "of") and not site.ends_phrase:
        return False  # "the Russell 2000 Index", "1800 of them"
    return not _counts_things(site)


def _starts_address(site: Site) -> bool:
    """As "1980 N. Elm Street" and "2001 5th Ave" do, and "the 1987 Wall Street crash" does not."""
    for index, word in enumerate(site.words[site.end : site.end + 7]):
        if index and plain(word) in _STREETS and not is_attached(word):
            return site.before not in DETERMINERS | {"s", "by", "before", "after", "early", "late"}
        is_in_name = word.lstrip()[:1].isupper() or word.lstrip().isdigit()
        if not (is_in_name or word in (".", "st", "nd", "rd", "th")):
            break
    return False


def _counts_things(site: Site) -> bool:
    """Before a plural, "2009 models" is a year, and "some 2009 people" or "2000 people" a count."""
    if not site.precedes_plural or site.before in DETERMINERS - _BEFORE_COUNTS:
        return False
    is_old = site.first.isdigit() and int(site.first) < 1900 and site.before not in _BEFORE_TIMES
    return is_old or site.first.endswith("00") or site.before in _BEFORE_COUNTS


def _time(site: Site) -> bool:
    words, _, end = site
    if site.last.isdigit() and plain(words[end - 2]) == "-" and not is_attached(words[end - 1]):
        return plain(words[end - 3]) in ("utc", "gmt")  # No offset in "10:15:30 - 1200 rows".
    return not site.is_title


def _ahead(site: Site) -> bool:
    """Accept "leaves in a week", but not "the worst in a week" or "was built in a week"."""
    is_ranked = any(word in _RANKING_CUES or word.endswith("est") for word in site.clause_before)
    return not is_ranked and tense_at(site) != PAST


def _duration(site: Site) -> bool:
    if site.last == "second" and site.first in ("a", "another"):
        return not site.after.isalpha() and site.after not in ("-", '"', "“")  # "a second attempt"
    if site.last == "second":
        return not any(plain(word).endswith("ty") for word in site.words[site.start : site.end])
    if not site.is_one_word:
        return True
    # A bare plural: "for hours" and "days after", but not "working hours" or "the winter months".
    is_measure = not _AROUND_PLURAL_UNITS.isdisjoint((site.before, site.after))
    return (is_measure or site.follows_function_word) and not site.is_in_name


def _rate(site: Site) -> bool:
    """Accept "$28 an hour" and "500 cars a month", but not "500 cars in a month"."""
    is_counted = any(word[-1:].isdigit() or word in _MEASURES for word in site.preceding(2))
    is_adjacent = site.before[-1:].isdigit() or not site.follows_function_word
    return is_counted and is_adjacent and site.after not in ("after", "before", "of")


def _cardinal(site: Site) -> bool:
    first, last = site.first, site.last
    if site.is_one_word and first == "one":
        is_pronoun = site.ends_phrase if site.before == "that" else site.before in DETERMINERS
        return (
            not is_pronoun
            and site.after not in ("another", "'")
            and site.preceding(2) != ["no", "-"]
        )
    if site.is_one_word and first in _MEASURES:
        return not site.before[-1:].isdigit()  # Not the scale alone in "Y500 billion".
    if last == "half" and site.is_one_word:
        is_noun = site.before in ("first", "second", "other", "-")
        return not is_noun and site.after not in ("-", "way")
    if first in ("a", "an") and last.endswith(("th", "third", "first")):
        return site.ends_phrase or site.after == "of"  # "a third attempt"
    return site.is_one_word or site.after not in _MEASURES


def _doubtful_money(site: Site) -> bool:
    """Accept "ALL 5,000" and "costs PHP 7", but not "PHP 7" or "the TOP 10" in running text."""
    figures = site.first if site.first[0].isdigit() else site.last
    is_small_or_year = re.fullmatch(r"\d\d?(\.\d)?|(19|20)\d\d", figures)
    is_in_name = figures.isdigit() and (site.before in DETERMINERS or not site.ends_phrase)
    is_whole_text = site.start == 0 and site.end == len(site.words) - 1
    return not is_in_name and bool(not is_small_or_year or is_whole_text or site.cue(_PRICES))


def _follows_sum(site: Site, signs: tuple[str, ...]) -> bool:
    """Whether this ends a range of sums, as in "$5-10m"."""
    is_linked = site.before in ("-", "to") or "between" in site.preceding(5)
    return is_linked and any(word in signs for word in site.preceding(4))


def _money(site: Site) -> bool:
    if site.last in ("b", "k", "m", "t") and site.after in ("-", "&"):
        is_initial = not is_attached(site.words[site.end - 1])
        return not (is_initial and site.following(2)[-1].isalpha())  # "$5 T-shirts"
    # A sign between two numbers belongs to the second: "in 2019 $5 bought more".
    is_contested = site.after[:1].isdigit() and not site.last[-1].isdigit()
    return not (is_contested and (site.last in "$£€¥" or is_attached(site.words[site.end])))


def _implied_cents(site: Site) -> bool:
    """Accept "two dollars fifty", but not "between two dollars and fifty" or "2 $ 50"."""
    has_sign = plain(site.words[site.end - 2]) in "$£€¥"
    return site.ends_phrase and site.before != "between" and not has_sign


def _position(site: Site) -> bool:
    is_verb = site.before in ("to", "will", "would", "could", "may", "can", "not", "at")
    return not (site.first == "last" and is_verb) and site.after not in ("to", "-", "door")


_GUARDS: dict[str, Callable[[Site], bool]] = {
    "MONEY": _money,
    "DOUBTFUL_MONEY": _doubtful_money,
    "FOREIGN_DOLLARS": lambda site: site.ends_phrase and site.after not in ("-", "'"),
    "IMPLIED_CENTS": _implied_cents,
    "SOME_PERCENTAGE": lambda site: not DETERMINERS.isdisjoint(site.preceding(2)),
    "LATER_SUM": lambda site: _follows_sum(site, ("$", "£", "€", "¥", "usd", "gbp", "eur")),
    "LATER_RUPEES": lambda site: site.last != "l" or _follows_sum(site, ("₹", "rs", "inr")),
    "METRES": lambda site: site.words[site.end - 1] == "m",
    "QUANTITY": lambda site: site.last != "in" or not site.after.isalnum(),
    "ATTACHED_QUANTITY": lambda site: is_attached(site.words[site.end - 1]),
    "RACE_TIME": lambda site: site.before == "in" or site.preceding(2) in _BEFORE_RACE_TIMES,
    "TIME": _time,
    "TIME_AHEAD": _ahead,
    "BARE_HOUR": lambda site: site.ends_phrase and site.after != "-",
    "MILITARY_TIME": lambda site: (
        len(site.first) == 4 and (site.before == "at" or site.first < "1")
    ),
    "WINDOW": lambda site: site.before in _BEFORE_WINDOWS and site.after != "of",
    "DATE": _date,
    "DATE_AHEAD": _ahead,
    "SHORT_DATED": lambda site: site.ends_phrase and site.after not in ("%", "-", "to"),
    "BARE_YEAR": _year,
    "BARE_DAY": lambda site: site.before in ("on", "until") and site.ends_phrase,
    "SLASHED_DAY": lambda site: site.before in _BEFORE_SLASHED_DAYS and site.after != "of",
    "SET": lambda site: not (site.is_one_word and site.is_in_name),
    "RATE": _rate,
    "DURATION": _duration,
    "POSITION": _position,
    "CARDINAL": _cardinal,
}
