"""Which tokens are the punctuation of JSON, CSV or key=value pairs."""

from ..chain.arrays import Integer, as_int
from ..kernel import kernel
from . import marks
from .marks import APOSTROPHE, CLOSE, COLON, COMMA, CURLY, EQUALS, NEWLINE, OPEN, QUOTE, SQUARE
from .roles import FIELD, Text, attribute_at, has, has_all, touches_next
from .spelling import CASE, MARK, UNCASED
from .tokens import SPACE_AFTER

# In tokens. A comma that first lacks its space later in a line is a slip in prose.
_LONGEST_FIRST_FIELD = 8


@kernel
def _string_end(text: Text, opener: Integer, is_nested: bool) -> int:
    """The quotation mark that ends a field on this line, or 0."""
    quote, is_inside = attribute_at(text, MARK, opener), False
    for token in range(opener + 1, len(text.types)):
        if has(text, token, NEWLINE) and not is_nested:
            break
        if has(text, token, quote):
            is_last = token + 1 == len(text.types) or has(text, token + 1, NEWLINE)
            is_spaced = not is_nested and not touches_next(text, token)
            may_end = is_spaced or has(text, token + 1, COMMA | COLON | CLOSE)
            if is_last or (may_end and not is_inside):
                return token
            # Quotation marks within a field come in pairs, and apostrophes do not.
            is_inside = not is_inside and quote == QUOTE
    return 0


@kernel
def _is_delimiter(text: Text, token: Integer) -> bool:
    """Whether a comma or an equals sign has the next field right after it."""
    if not touches_next(text, token) or attribute_at(text, CASE, token + 1) == UNCASED:
        return False
    if has(text, token + 1, QUOTE | APOSTROPHE):
        return touches_next(text, token + 1) and not has(text, token + 2, marks.TAG | marks.NOTE)
    return not has(text, token + 1, ~(marks.ADDRESS | COMMA | marks.HYPHEN | marks.BULLET))


@kernel
def _opens_data(text: Text, token: Integer) -> bool:
    """Whether a bracket starts an object or a list of strings."""
    following = token + 1 + has(text, token + 1, marks.SPACE)
    if has(text, following, QUOTE | APOSTROPHE):
        return has(text, token, CURLY) or not touches_next(text, token - 1)
    return has(text, token, SQUARE) and has_all(text, following, OPEN | CURLY)


@kernel
def read_fields(text: Text) -> None:
    token: Integer = as_int(0)
    depth = line_start = token
    # Once a string has failed to end, looking again on the same line would take quadratic time.
    is_record, has_strings = False, True
    while token < len(text.types):
        mark = attribute_at(text, MARK, token)
        if mark & NEWLINE:
            line_start, is_record = token + 1, False
            has_strings |= depth == 0
            depth *= not mark & marks.BLANK_LINE
        elif mark & (CURLY | SQUARE):
            if depth or (mark & OPEN and _opens_data(text, token)):
                depth += 1 if mark & OPEN else -1
                text.roles[token] = FIELD
        elif mark & (COMMA | COLON) and depth:
            text.roles[token] = FIELD
        elif mark & (COMMA | EQUALS) and not text.rows[token, SPACE_AFTER]:
            is_early = token - line_start <= _LONGEST_FIRST_FIELD
            if (is_record or is_early or mark & EQUALS) and _is_delimiter(text, token):
                text.roles[token], is_record = FIELD, True
        elif mark & (QUOTE | APOSTROPHE) and has_strings:
            follows_delimiter = token > 0 and text.roles[token - 1] == FIELD
            if depth or follows_delimiter or token == line_start:
                end = _string_end(text, token, depth > 0)
                is_first = has(text, end + 1, COMMA) and _is_delimiter(text, end + 1)
                has_strings = end > 0
                if end and (depth or follows_delimiter or is_first):
                    text.roles[token] = text.roles[end] = FIELD
                    token, is_record = end, True
        token += 1
