"""Which tokens are HTML, Markdown, wiki markup, footnote marks or pictures."""

from ..chain.arrays import Integer
from ..kernel import kernel
from . import marks, roles
from .marks import ANGLE, CLOSE, CURLY, OPEN, ROUND, SQUARE
from .roles import Text, assign, attribute_at, has, has_all, is_capitalised, touches_next
from .spelling import CASE, LOWER, MARK, NUMBER, WIDTH
from .words import ARTICLE_TYPE, POSSESSIVE_TYPE

MARKS = marks.TAG | ANGLE | SQUARE | CURLY | marks.NOTE | marks.EMPHASIS | marks.PICTURE

# In tokens. With a limit, brackets that never close cost linear time.
_LONGEST_BRACKET, _LONGEST_ASIDE, _LONGEST_NOTE = 200, 2000, 8


@kernel
def _closer(text: Text, opener: Integer, kind: Integer) -> int:
    """The bracket that closes one, or 0."""
    depth = 0
    for token in range(opener, min(opener + _LONGEST_BRACKET, len(text.types))):
        depth += has_all(text, token, OPEN | kind) - has_all(text, token, CLOSE | kind)
        if depth <= 0 or has(text, token, marks.BLANK_LINE):
            return token if depth == 0 and token > opener else 0
    return 0


@kernel
def _last_with(text: Text, start: Integer, end: Integer, mark: Integer) -> int:
    """The last token between two that has a mark, or 0."""
    for token in range(end - 1, start, -1):
        if has(text, token, mark):
            return token
    return 0


@kernel
def _aside_end(text: Text, start: Integer) -> int:
    """The end tag of a script, comment or reference whose start tag ends here; else `start`."""
    for token in range(start + 1, min(start + _LONGEST_ASIDE, len(text.types))):
        if has(text, token, marks.ASIDE):
            return token if has(text, token, CLOSE) else start
    return start


@kernel
def _read_tag(text: Text, first: Integer) -> None:
    """A tag is one token, or runs from "<" or "<a" to ">"."""
    last = first
    if has(text, first, OPEN):
        last = _closer(text, first, ANGLE)
        is_named = has(text, first, marks.TAG)
        if not last or not (is_named or touches_next(text, first)):
            return
        if not is_named and has(text, first + 1, marks.ADDRESS):
            text.roles[first] = text.roles[last] = roles.FIELD
            return
        # "<b>" as spaCy splits it, or "<br />", or attributes; but not "<John Smith>".
        is_bare = last == first + 1 or (last == first + 2 and not is_capitalised(text, first + 1))
        if not is_bare and not _last_with(text, first, last, marks.EQUALS | marks.QUOTE):
            return
    if has(text, first, marks.ASIDE) and not has(text, first, CLOSE):
        last = _aside_end(text, last)
    assign(text, first, last, roles.TAG)
    follows_link = has_all(text, first - 1, marks.ANCHOR | CLOSE) and has(text, first, marks.ANCHOR)
    if has(text, first, marks.BLOCK) or follows_link:
        text.roles[first] = roles.BLOCK


@kernel
def _is_note(text: Text, first: Integer, last: Integer) -> bool:
    """Numbers in brackets, or a few small words that touch the text, as "[citation needed]"."""
    if last - first > _LONGEST_NOTE:
        return False
    is_attached = touches_next(text, first - 1)
    for token in range(first + 1, last):
        is_small = (
            attribute_at(text, CASE, token) <= NUMBER and attribute_at(text, WIDTH, token) < 4
        )
        if is_capitalised(text, token) or not (is_attached or is_small):
            return False
    return True


@kernel
def _read_brackets(text: Text, first: Integer) -> None:
    """Links keep their label: [label](target), [label][1], [[target|label]], [address label]."""
    last = _closer(text, first, SQUARE)
    if not last or not touches_next(text, first):
        return
    label, end = first + 1, last
    is_followed = touches_next(text, last)
    if has_all(text, label, OPEN | SQUARE) and has_all(text, last - 1, CLOSE | SQUARE):
        label, last = max(_last_with(text, label, last, marks.BAR), label) + 1, last - 1
    elif is_followed and has_all(text, last + 1, OPEN | ROUND):
        end = _closer(text, last + 1, ROUND) or last
    elif has(text, label, marks.ADDRESS) and label + 1 < last:
        label += 1
    elif _is_note(text, first, last):
        assign(text, first, last, roles.FOOTNOTE)
        return
    elif is_followed and has(text, last + 1, marks.NOTE | SQUARE):
        end = _closer(text, last + 1, SQUARE) or last
    else:
        return
    if has(text, first - 1, marks.STOP) and touches_next(text, first - 1):  # The "!" of an image.
        first -= not touches_next(text, first - 2)
    follows_link = first > 0 and text.roles[first - 1] == roles.LINK
    assign(text, first, label - 1, roles.LINK)
    assign(text, last, end, roles.LINK)
    if follows_link:
        text.roles[first] = roles.BLOCK


@kernel
def _read_emphasis(text: Text, token: Integer) -> None:
    """Emphasis leans on a word. A star between two numbers or two spaces multiplies."""
    before, after = touches_next(text, token - 1), touches_next(text, token)
    is_product = (
        attribute_at(text, CASE, token - 1) == attribute_at(text, CASE, token + 1) == NUMBER
    )
    if (before or after) and not (before and after and is_product):
        text.roles[token] = roles.EMPHASIS


@kernel
def _read_fringes(text: Text) -> None:
    lower = text.attributes[LOWER]
    article, possessive = lower[ARTICLE_TYPE], lower[POSSESSIVE_TYPE]
    for token in range(1, len(text.types)):
        is_markup = roles.FIRST_MARKUP <= text.roles[token] < roles.FIRST_BREAK
        if (
            is_markup
            and text.roles[token - 1] == roles.WORD
            and lower[text.types[token - 1]] == article
        ):
            text.roles[token - 1] = roles.FRINGE
        if is_markup and touches_next(text, token) and text.roles[token + 1] == roles.WORD:
            is_possessive = lower[text.types[token + 1]] == possessive
            if is_possessive or has(text, token + 1, marks.APOSTROPHE):
                text.roles[token + 1] = roles.FRINGE


@kernel
def read_markup(text: Text) -> None:
    for token in range(len(text.types)):
        mark = attribute_at(text, MARK, token)
        if not mark & MARKS or text.roles[token] != roles.WORD:
            continue
        if mark & marks.TAG or mark == OPEN | ANGLE:
            _read_tag(text, token)
        elif mark == OPEN | SQUARE:
            _read_brackets(text, token)
        elif mark == OPEN | CURLY and has_all(text, token + 1, mark):  # A wiki's template.
            assign(text, token, _closer(text, token, CURLY) or -1, roles.FOOTNOTE)
        elif mark & marks.NOTE:
            text.roles[token] = roles.FOOTNOTE
        elif mark & marks.EMPHASIS:
            _read_emphasis(text, token)
        elif mark & marks.PICTURE:
            is_repeat = token > 0 and has(text, token - 1, marks.PICTURE)
            after = token + 1
            while not is_repeat and has(text, after, marks.PICTURE):
                after += 1
            parts_names = is_capitalised(text, token - 1) and is_capitalised(text, after)
            text.roles[token] = roles.COLUMN if parts_names else roles.PICTURE
    _read_fringes(text)
