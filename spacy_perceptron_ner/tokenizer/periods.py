"""Whether the period after an abbreviation ends the sentence."""

from ..chain.arrays import Integer, Wide
from ..kernel import inline_kernel, kernel
from . import traits as has


@inline_kernel
def at(traits: Wide, token: Integer) -> Integer:
    return traits[token] if 0 <= token < len(traits) else 0


@kernel
def ends_sentence(traits: Wide, word_token: int, period_token: int) -> bool:
    """Judge an abbreviation by its neighbours. Its period may be a token of its own."""
    previous, word, token = at(traits, word_token - 1), traits[word_token], period_token + 1
    if at(traits, token) & has.PARAGRAPH_BREAK:
        return True
    token += at(traits, token) & has.SPACE != 0
    following, after = at(traits, token), at(traits, token + 1)
    if not following:
        return True
    if word & has.LEADING or following & has.CONTINUES_ABBREVIATION:
        return False
    if word & has.NUMBERED:
        is_mid_sentence = previous & has.ALPHA and word & has.TITLE and following & has.LOWER
        return not (following & has.REFERENCE or is_mid_sentence)
    if word & has.INITIAL and not following & has.LOWER:
        is_pronoun = word & has.LETTER_I and previous & has.LOWER and not previous & has.LINKING
        if is_pronoun or previous & has.LETTERED:
            return not following & has.ENDS_IN_PERIOD
    if not following & has.STARTS_ALNUM:  # A quotation mark or a bracket: look beyond it.
        return not after or after & (has.SPACE | has.OPENER) != 0
    is_label = following & has.SINGLE and not after & has.LOWER  # Vol. I, not "I left".
    return following & has.OPENER != 0 and not is_label
