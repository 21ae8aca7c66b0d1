"""Which of an amount's two readings its clause supports: "20 pounds", "5m", "€1.500"."""

import re
from collections.abc import Callable

from .amounts import Amount
from .site import Site
from .words import word_set

PRICE_CUES = word_set(
    "cost costs costing pay pays paid paying payment payments worth fine fined fee fees price"
    " priced charge charged spend spent earn earns earned owe owes owed bought sold sells save"
    " saved salary rent refund profit profits revenue revenues sales debt budget cash total amount"
    " balance invoice raised donated fetch note coin deal bid takeover cheaper ticket prize"
)
_WEIGHT_CUES = word_set(
    "weigh weighs weighed weighing weight gained shed diet baby heavy heavier lighter overweight"
    " lift lifted kg kilos kilograms ounce ounces oz"
)
_LENGTH_CUES = word_set(
    "long wide high tall deep thick away apart above below across height depth length width"
    " distance altitude radius diameter wall jump jumped cleared throw threw ran swam walked"
    " climbed race final heats champion title titles gold silver bronze medal medallist runner"
    " runners sprint hurdles relay freestyle indoor indoors"
)
_WEIGHTS = dict.fromkeys(PRICE_CUES, False) | dict.fromkeys(_WEIGHT_CUES, True)
_LENGTHS = dict.fromkeys(PRICE_CUES | {"population"}, False) | dict.fromkeys(_LENGTH_CUES, True)
_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def settle(symbol: str, label: str, amount: Amount, site: Site) -> tuple[str, Amount]:
    """Keep the amount or take its rival. Where the words say nothing, both stay."""
    if label == "MONEY":
        return label, _money(amount, site)
    is_measure, rival_label = _SENSES[symbol]
    verdict = is_measure(amount, site)
    if verdict is None or amount.rival is None:
        return label, amount
    return (label, amount._replace(rival=None)) if verdict else (rival_label, amount.rival)


def _is_weight(amount: Amount, site: Site) -> bool | None:
    if site.after == "(" and site.following(2)[-1] in ("$", "€", "us"):  # A conversion.
        return False
    cue = site.cue(_WEIGHTS)
    if (amount.number or 0) >= 10**6:
        return None if cue is None and site.after == "of" else bool(cue)
    return site.after == "of" or cue


def _is_length(amount: Amount, site: Site) -> bool | None:
    if site.precedes_plural and site.after not in _LENGTH_CUES:
        return False
    if (cue := site.cue(_LENGTHS)) is not None:
        return cue
    is_event = site.before == "the" and site.ends_phrase  # "won the 100m"
    return is_event or (amount.number or 0) >= 1000 or None  # So many millions are written "bn".


def _money(amount: Amount, site: Site) -> Amount:
    prefix = site.words[site.start - 1].lstrip()
    if site.words[site.start] in ("$", "£") and prefix[:1].isupper() and len(prefix) <= 3:
        return amount._replace(unit=None)  # An unknown "BDS$".
    if amount.number and amount.unit not in ("USD", "GBP") and site.end - site.start <= 3:
        figures = [word for word in (site.first, site.last) if _THREE_DECIMALS.fullmatch(word)]
        if figures and -1000 < amount.number < 1000:  # Much of the world writes thousands so.
            return amount._replace(rival=amount._replace(number=1000 * amount.number))
    return amount


_SENSES: dict[str, tuple[Callable[[Amount, Site], bool | None], str]] = {
    "POUNDS": (_is_weight, "MONEY"),
    "METRES": (_is_length, "CARDINAL"),
}
SETTLED = frozenset(["MONEY", "DOUBTFUL_MONEY", *_SENSES])
