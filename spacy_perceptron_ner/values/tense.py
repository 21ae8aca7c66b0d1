"""Whether a sentence looks back or ahead, which decides what "on Friday" means."""

from .words import plain

PAST, UNKNOWN, FUTURE = -1, 0, 1

_REACH = 30  # Words searched on either side.
_FUTURE_CUES = frozenset(
    """will ll shall won't would scheduled expected expects due planned plans planning slated
    upcoming forthcoming postponed rescheduled delayed extended intends hopes aims begins starts
    opens ends expires resumes tomorrow deadline""".split()
)
_PAST_CUES = frozenset(
    """was were had has did been since yesterday said told began begun came went gone took
    taken gave given made met fell rose won lost left held saw seen found sent spoke wrote written
    broke became brought bought sold paid led struck shot ran flew got drew threw sank caught
    fought fled stood kept spent built beat hit swore sworn withdrew chose grew born""".split()
)
# After these, a word in -ed is an adjective or a passive that is not past.
_BEFORE_PARTICIPLES = frozenset(["be", "being", "is", "are", "the", "a", "an", "of", "-"])
_BEFORE_FUTURE_TO = frozenset(["is", "are", "set", "going", "plan"])
_TITLES = frozenset(["mr", "mrs", "ms", "dr", "st", "inc", "corp", "co", "gov", "sen", "gen"])


def tense_at(words: list[str], position: int) -> int:
    """Go by the nearest cue before the position in its sentence, or else the nearest after."""
    if position and plain(words[position - 1]) in ("until", "till"):
        return FUTURE
    before = range(position - 1, max(position - _REACH, -1), -1)
    after = range(position + 1, min(position + _REACH, len(words) - 1))
    for indices in (before, after):
        for index in indices:
            if ends_sentence(words, index):
                break
            if tense := _cue(words, index):
                return tense
    return UNKNOWN


def ends_sentence(words: list[str], index: int) -> bool:
    word = plain(words[index])
    if word != ".":
        return word in ("", "!", "?")
    previous = plain(words[index - 1])
    is_abbreviation = previous in _TITLES or (len(previous) == 1 and previous.isalpha())
    return not is_abbreviation and not words[index + 1].lstrip()[:1].isdigit()


def _cue(words: list[str], index: int) -> int:
    word = plain(words[index])
    if word in _FUTURE_CUES or (word == "to" and plain(words[index - 1]) in _BEFORE_FUTURE_TO):
        return FUTURE
    is_past_form = word in _PAST_CUES or (
        word.endswith("ed") and not word.endswith("eed") and words[index].islower()
    )
    if is_past_form and plain(words[index - 1]) not in _BEFORE_PARTICIPLES:
        return PAST
    return UNKNOWN
