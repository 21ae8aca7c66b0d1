"""What the neighbouring words say against a match: "Theresa May", "the one who", "2000 people"."""

from collections.abc import Callable
from typing import NamedTuple

from .patterns.dates import MONTHS, WEEKDAYS
from .patterns.numbers import SCALES
from .tense import FUTURE, PAST, ends_sentence, tense_at
from .words import is_attached, plain


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The symbols that are whole expressions. Of two with the same words, the earlier is tried first.
LABELS = {
    "POUNDS": "MONEY",
    "MONEY": "MONEY",
    "IMPLIED_CENTS": "MONEY",
    "PERCENT": "PERCENT",
    "MILLIONS": "CARDINAL",
    "QUANTITY": "QUANTITY",
    "ATTACHED_QUANTITY": "QUANTITY",
    "TIME": "TIME",
    "TIME_AHEAD": "TIME",
    "BARE_HOUR": "TIME",
    "DATE": "DATE",
    "DATE_AHEAD": "DATE",
    "BARE_YEAR": "DATE",
    "BARE_DAY": "DATE",
    "SLASHED_DAY": "DATE",
    "SET": "SET",
    "DURATION": "DURATION",
    "ORDINAL": "ORDINAL",
    "POSITION": "ORDINAL",
    "CARDINAL": "CARDINAL",
}

_BEFORE_TIMES = _set(
    "in on since until till by from to through during before after of for between and or"
    " early late mid last next this every -"
)
_BEFORE_YEARS = _set("in since until till during year circa")
_DETERMINERS = _set("the a an this that which no any each every some his her its their my our your")
_FUNCTION_WORDS = _set(
    "and or but to in on at by for from with as when while after before if so then the a an is"
    " was has had will would that which i we he she it they"
)
_MEASURES = _set(
    " ".join(SCALES).replace("|", " ")
    + " % percent seconds minutes hours days weeks months years times points"
)
_OTHER_MEANINGS = _set("may march mar jan sun sat wed mon fall spring")
_CALENDAR_NAMES = frozenset([*MONTHS, *WEEKDAYS])
_IRREGULAR_PLURALS = _set("people men women children staff police personnel feet more other")
_NOT_PLURALS = _set("was has is as his its this thus us says")
_YEAR_NOUNS = _set(
    "elections primaries attacks bombings protests riots games championships finals results"
    " earnings sales profits revenues figures levels series crisis census polls awards floods"
)
_WEIGHT_CUES = _set("weigh weighs weighed weighing weight lose lost gain gained drop baby heavy")
_PRICE_CUES = _set("cost costs paid pay pays worth fined fine price priced spent spend earn owe")
_RANKING_CUES = _set("first most least worst best time high low")


class _Site(NamedTuple):
    """A match among the words of its text. The last word is empty, so index -1 is safe."""

    words: list[str]
    start: int
    end: int

    @property
    def before(self) -> str:
        return plain(self.words[self.start - 1])

    @property
    def after(self) -> str:
        return plain(self.words[self.end])

    @property
    def first(self) -> str:
        return plain(self.words[self.start])

    @property
    def last(self) -> str:
        return plain(self.words[self.end - 1])

    @property
    def is_one_word(self) -> bool:
        return self.end - self.start == 1

    @property
    def ends_phrase(self) -> bool:
        return not self.after[:1].isalnum() or self.after in _FUNCTION_WORDS

    @property
    def precedes_plural(self) -> bool:
        word = self.after
        is_regular = word.endswith("s") and not word.endswith("ss") and word not in _NOT_PLURALS
        return self.words[self.end].islower() and (is_regular or word in _IRREGULAR_PLURALS)

    @property
    def is_in_name(self) -> bool:
        """Whether it is capitalised, and so is a neighbour that does not start the sentence."""
        words, start = self.words, self.start
        if not words[self.end - 1].istitle():
            return False
        follows_name = words[start - 1].istitle() and not ends_sentence(words, start - 2)
        return follows_name or (words[self.end].istitle() and "\n" not in words[self.end])

    def preceding(self, count: int) -> list[str]:
        return [plain(word) for word in self.words[max(self.start - count, 0) : self.start]]


def is_credible(symbol: str, words: list[str], start: int, end: int) -> bool:
    site = _Site(words, start, end)
    guard = _GUARDS.get(symbol)
    return _starts_cleanly(site) and _ends_cleanly(site) and (guard is None or guard(site))


def _starts_cleanly(site: _Site) -> bool:
    words, start, _ = site
    first = site.first
    if first in ("-", ".") and not is_attached(words[start + 1]):
        return False  # A dash or a full stop, not a sign or a decimal point.
    if not start or not is_attached(words[start]):
        return True
    before = site.before
    if first in ("-", ".", "'"):
        return before in ("", "(", "[", "=", ":", "~", '"', "“")
    if before == "-" and first[0].isdigit() and is_attached(words[start - 1]):
        name = words[start - 2].lstrip()  # COVID-19, F-16
        return not name[:1].isupper() or name.lower() in _CALENDAR_NAMES
    return not (first[0].isalnum() and (before[-1:].isalnum() or before == "@"))


def _ends_cleanly(site: _Site) -> bool:
    last, after = site.last, site.after
    if last[-1].isalnum() and is_attached(site.words[site.end]):
        return not (after[:1].isalnum() or after == "@")
    if last[-1].isdigit() and not site.is_one_word and len(last) != 4:
        return after not in _MEASURES  # "In May 20 million voted"
    return True


def _date(site: _Site) -> bool:
    first, last = site.first, site.last
    if last[-1].isdigit():
        is_verb = site.words[site.start].lstrip() in ("may", "march") and site.precedes_plural
        return not is_verb and site.after != "%"
    if site.is_one_word or (first == "the" and site.end - site.start == 2):
        return _lone_word(site)
    if last in ("may", "march") and site.words[site.end - 1].islower():
        return site.ends_phrase  # "these 5 may fail"
    if last == "s":  # "in their 20s", "Boeing 737s"
        return first in ("the", "'", "early", "late", "mid") or len(first) == 4
    return last not in ("before", "earlier") or not site.after.isalnum()


def _lone_word(site: _Site) -> bool:
    """A single word of time, with or without "the"."""
    word = site.last
    if word in _CALENDAR_NAMES and word not in _OTHER_MEANINGS:
        return word in WEEKDAYS or site.before in _BEFORE_TIMES or not site.is_in_name
    if word in ("may", "march") and site.words[site.start].istitle():
        is_plain = not (site.is_in_name or ends_sentence(site.words, site.start - 1))
        return site.before in _BEFORE_TIMES or is_plain
    if word in _OTHER_MEANINGS:
        is_licensed = site.before in _BEFORE_TIMES - {"to", "and", "or", "of", "-", "for"}
        return is_licensed and site.after != "of" and not (site.first == "the" and len(word) == 3)
    if site.first == "the":
        return site.after not in ("of", "after", "-") and not site.is_in_name
    return not site.is_in_name and not (word == "soon" and site.after in ("as", "after"))


def _year(site: _Site) -> bool:
    before, first = site.before, site.first
    if before in _BEFORE_YEARS:
        return True
    if before in ("#", "no", "number", "flight", "room", "page", "version", "resolution"):
        return False
    if first.isdigit() and not 1700 <= int(first) < 2100:
        return before in _BEFORE_TIMES and site.ends_phrase
    is_count = site.precedes_plural and site.after not in _YEAR_NOUNS
    return not is_count or before in _DETERMINERS


def _ahead(site: _Site) -> bool:
    """ "Leaves in two weeks", but not "the worst in two weeks" or "was built in two weeks"."""
    tense = tense_at(site.words, site.start)
    is_ranked = any(word in _RANKING_CUES or word.endswith("est") for word in site.preceding(6))
    return tense == FUTURE or (tense != PAST and not is_ranked)


def _duration(site: _Site) -> bool:
    if site.last == "second" and site.first in ("a", "another"):
        return not site.after.isalpha()  # "a second attempt"
    return site.after != "old" and not (site.is_one_word and site.is_in_name)


def _cardinal(site: _Site) -> bool:
    first, last = site.first, site.last
    if site.is_one_word and first == "one":
        is_pronoun = site.before in _DETERMINERS and site.before != "that"
        return not is_pronoun and site.after not in ("another", "'")
    if last == "half" and site.is_one_word:
        return site.before not in ("first", "second", "other") and site.after != "-"
    if first in ("a", "an") and last.endswith(("th", "third", "first")):
        return site.ends_phrase or site.after == "of"  # "a third attempt"
    return site.is_one_word or site.after not in _MEASURES


def _pounds(site: _Site) -> bool:
    """Sterling if the words before speak of a price, or if there are millions of them."""
    preceding = site.preceding(6)
    if not _PRICE_CUES.isdisjoint(preceding):
        return True
    is_large = plain(site.words[site.end - 2]) in ("million", "billion", "m", "bn")
    return is_large and site.after != "of" and _WEIGHT_CUES.isdisjoint(preceding)


def _money(site: _Site) -> bool:
    """A sign between two numbers belongs to the second: "in 2019 $5 bought more"."""
    is_contested = site.after[:1].isdigit() and not site.last[-1].isdigit()
    return not (is_contested and (site.last in "$£€¥" or is_attached(site.words[site.end])))


def _position(site: _Site) -> bool:
    is_verb = site.before in ("to", "will", "would", "could", "may", "can", "not", "at")
    return not (site.first == "last" and is_verb) and site.after not in ("to", "-", "door")


_GUARDS: dict[str, Callable[[_Site], bool]] = {
    "POUNDS": _pounds,
    "MONEY": _money,
    "IMPLIED_CENTS": lambda site: site.ends_phrase,
    "MILLIONS": lambda site: site.precedes_plural,
    "QUANTITY": lambda site: site.last != "in" or not site.after.isalnum(),
    "ATTACHED_QUANTITY": lambda site: is_attached(site.words[site.end - 1]),
    "TIME_AHEAD": _ahead,
    "BARE_HOUR": lambda site: site.ends_phrase and site.after != "-",
    "DATE": _date,
    "DATE_AHEAD": _ahead,
    "BARE_YEAR": _year,
    "BARE_DAY": lambda site: site.before in ("on", "until") and site.ends_phrase,
    "SLASHED_DAY": lambda site: site.before in ("on", "until", "since", "due"),
    "SET": lambda site: not (site.is_one_word and site.is_in_name),
    "DURATION": _duration,
    "POSITION": _position,
    "CARDINAL": _cardinal,
}
