"""Whether a sentence looks back or ahead, which decides what "on Friday" means."""

from .site import DETERMINERS, Site
from .words import is_attached, plain, word_set

PAST, UNKNOWN, FUTURE = -1, 0, 1

_REACH = 50  # Words searched on either side.
# What these put off is in the future ("delayed to May"), but their own date is not.
_DEFERRALS = word_set("postponed rescheduled delayed extended")
_BEFORE_NEW_DATES = word_set("to for through into by")
_FUTURE_CUES = _DEFERRALS | word_set(
    "will ll shall would scheduled expected expects planned plans planning slated upcoming"
    " forthcoming intends hopes aims begins starts opens ends expires resumes tomorrow deadline"
    " expect predict predicts forecast forecasts projected"
)
_COPULAS = word_set("is are was were")
_ALSO_NOUNS = word_set("plans hopes aims forecast forecasts")
_MODALS = word_set("may might could should must")
_BEFORE_PLANS = word_set("by on in for as before")
_BEFORE_PAST_DATES = ("as of", "year to", "months to")
_PRESENT_CUES = word_set("is are am i we you me us please let")
_PAST_AUXILIARIES = word_set("was were had has did been")
_PAST_CUES = word_set(
    "since yesterday said told began begun came went gone took taken gave given made met fell"
    " rose won lost left held saw seen found sent spoke wrote written broke became brought bought"
    " sold paid led struck shot ran flew got drew threw sank caught fought fled stood kept spent"
    " built beat hit swore sworn withdrew chose grew born shrank slid sought undertook overtook"
    " shook heard knew thought felt drove dealt laid blew tore wore froze rode overcame upheld"
    " oversaw lent sat swept slept stole hung fallen risen grown shown done flown chosen broken"
)
_UNINFLECTED = word_set("cut set put shut quit hurt bid split forecast")
_NOT_PAST = word_set("need speed feed seed indeed exceed proceed succeed red bed hundred")
# After these, a word in -ed is an adjective or a passive that is not past.
_BEFORE_PARTICIPLES = word_set("be being am is are the a an its their of in for with to will -")
_ADVERBS = word_set("not also then now first")
_BEFORE_FUTURE_TO = word_set(
    "is are set going plan plans hope hoped aim intend intended agreed promised pledged vowed"
    " committed likely want wants"
)
_TITLES = word_set("mr mrs ms dr st inc corp co gov sen gen")


def tense_at(site: Site) -> int:
    """Go by the nearest cue before the site in its sentence, or else the nearest after.

    A sentence with no cue has the tense of the one before, unless it is plainly in the present.
    """
    words, position, _ = site
    lead = site.preceding(5)
    if _cites_source(lead) or _precedes_past_verb(site):
        return PAST
    if site.before in ("until", "till"):
        return FUTURE
    if lead[-2:] in (["is", "on"], ["are", "on"]):  # "The vote is on Friday, she said."
        return UNKNOWN
    earlier = iter(range(position - 1, max(position - _REACH, -1), -1))
    later = iter(range(position + 1, min(position + _REACH, len(words) - 1)))
    may_be_plan = site.before in _BEFORE_PLANS
    may_be_new = site.before in _BEFORE_NEW_DATES or "until" in lead
    is_present = False
    for indices in (earlier, later):
        for index in indices:
            if ends_sentence(words, index):
                break
            is_earlier = index < position
            if is_earlier and may_be_plan and _is_prospect(site, index):
                return FUTURE
            if tense := _cue(words, index):
                is_past_act = plain(words[index]) in _DEFERRALS and not (is_earlier and may_be_new)
                return PAST if is_past_act else tense
            is_present = is_present or plain(words[index]) in _PRESENT_CUES
    if site.after == "'" or " ".join(lead[-2:]) in _BEFORE_PAST_DATES:  # "Monday's crash"
        return PAST
    if is_present:
        return UNKNOWN
    return next((tense for index in earlier if (tense := _cue(words, index))), UNKNOWN)


def _cites_source(lead: list[str]) -> bool:
    """Whether this is the date of the source: "it will close, according to a tweet on Monday"."""
    return lead[-4:-1] == ["in", "a", "statement"] or lead[:3] == ["according", "to", "a"]


def _precedes_past_verb(site: Site) -> bool:
    """Whether the date stands between subject and verb: "Venn, who may run, on Monday said"."""
    if site.before != "on" or not site.after or site.words[site.start - 2].islower():
        return False
    return site.after in _UNINFLECTED or _cue(site.words, site.end) == PAST


def ends_sentence(words: list[str], index: int) -> bool:
    word = plain(words[index])
    if word != ".":
        return word in ("", "!", "?")
    previous = plain(words[index - 1])
    is_abbreviation = previous in _TITLES or (len(previous) == 1 and previous.isalpha())
    return not is_abbreviation and not words[index + 1].lstrip()[:1].isdigit()


def _cue(words: list[str], index: int) -> int:
    word = plain(words[index])
    if word == "would" and plain(words[index + 1]) == "not":  # "would not comment on Monday"
        return PAST
    if word in _FUTURE_CUES:
        return UNKNOWN if _is_idle(words, index) else FUTURE
    if word == "to" and plain(words[index - 1]) in _BEFORE_FUTURE_TO:
        return FUTURE
    if word in ("take", "takes") and plain(words[index + 1]) == "effect":
        return FUTURE
    if word == "due":  # "is due on Friday", but not "due to the rain"
        is_cause = plain(words[index + 1]) == "to" and plain(words[index - 1]) not in _COPULAS
        return UNKNOWN if is_cause else FUTURE
    if word == "won" and plain(words[index + 1]) == "'":
        return FUTURE
    if word in _PAST_AUXILIARIES:
        return PAST
    is_past_form = word in _PAST_CUES or (
        word.endswith("ed") and word not in _NOT_PAST and words[index].islower()
    )
    return PAST if is_past_form and not _is_participle(words, index) else UNKNOWN


def _is_idle(words: list[str], index: int) -> bool:
    """Whether a word of the future dates nothing: "more than expected", "unveiled plans Monday"."""
    word, previous, following = plain(words[index]), plain(words[index - 1]), words[index + 1]
    if word in _ALSO_NOUNS:
        is_noun = previous in DETERMINERS or previous.endswith("ed")
        return is_noun and (following == " on" or following.istitle())
    is_compound = previous == "-" and is_attached(words[index])
    return word.endswith("ed") and (previous in ("than", "as") or is_compound)


def _is_prospect(site: Site, index: int) -> bool:
    """As in "it could open in May" and "to open by May", but not in "if you could explain"."""
    word, following = site.words[index].lstrip(), plain(site.words[index + 1])
    if word == "to":
        is_verb = site.words[index + 1].islower() and following not in DETERMINERS
        return is_verb and site.before == "by" and site.preceding(2)[0] not in (",", "but", "and")
    is_modal = word in _MODALS and following != "have"
    return is_modal and plain(site.words[index - 1]) not in _PRESENT_CUES


def _is_participle(words: list[str], index: int) -> bool:
    previous = plain(words[index - 1])
    if previous.endswith("ly") or previous in _ADVERBS:  # "will be formally opened"
        return plain(words[index - 2]) in ("be", "being", "is", "are")
    is_prefixed = previous == "-" and plain(words[index - 2]) in ("re", "co")
    return previous in _BEFORE_PARTICIPLES and not is_prefixed
