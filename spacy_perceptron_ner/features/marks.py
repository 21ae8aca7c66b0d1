"""What a word could be besides language, as bits. Its neighbours decide what it is."""

import re

import numpy as np

from .plain import SOFT_HYPHEN, plain

# Numba would compile a kernel anew for each Python integer that it is called with.
_BITS = 1 << np.arange(32, dtype=np.int64)
# White space. An invisible token parts two words, or stands inside one.
SPACE, NEWLINE, BLANK_LINE, TAB, INVISIBLE = _BITS[:5]
# Punctuation. A comma may be a semicolon, and a word that ends in a hyphen has that bit too.
STOP, COLON, COMMA, EQUALS, QUOTE, APOSTROPHE, HYPHEN, BAR = _BITS[5:13]
# A bracket has one bit for its side and one for its kind.
OPEN, CLOSE, ROUND, SQUARE, CURLY, ANGLE = _BITS[13:19]
# An end tag has CLOSE too, and a tag whose attributes follow has OPEN and ANGLE. An element may
# part the text around it, hold something other than the text, or be a link.
TAG, BLOCK, ASIDE, ANCHOR = _BITS[19:23]
NOTE, EMPHASIS, BULLET, HEADING, RULE, ADDRESS, PICTURE = _BITS[23:30]

_INLINE_ELEMENTS = """abbr b bdi bdo big cite code color data del dfn em font i img ins kbd mark
    nobr nowiki q s samp size small span strike strong sub time tt u var wbr"""
_ELEMENTS = (
    dict.fromkeys(_INLINE_ELEMENTS.split(), 0)
    | dict.fromkeys(["ref", "script", "style", "sup"], ASIDE)
    | dict.fromkeys(["a", "url"], ANCHOR)
)

TAG_NAME = r"[A-Za-z][A-Za-z\d]{0,30}(?:[-_:][A-Za-z\d]{1,30}){0,4}"
FORUM_TAG = r"\[/?(?:[biu]|url|quote|code|color|size)(?:=[^\]\s]{1,200})?\]"
NOTE_MARK = r"\[(?:\d{1,3}(?:[-–,]\d{1,3}){0,9}|\^\w{1,20})\]"
NOTE_SIGNS = "[¹²³⁰⁴-⁹†‡]+"
PICTURES = "[™®\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
BULLETS = "[•‣⁃∙▪▫■□●○◦▶►▸◆◇→⇒\uf0a7\uf0b7]"
LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"

_TAG = re.compile(rf"<(?P<end>/?)(?P<name>{TAG_NAME})(?P<rest>/?>)?")
_EXACT = {
    ":": COLON,
    ",": COMMA,
    ";": COMMA,
    '"': QUOTE,
    "'": APOSTROPHE,
    "=": EQUALS,
    "-": HYPHEN | BULLET,
    "*": EMPHASIS | BULLET,
    "==": EMPHASIS | HEADING,
    "===": EMPHASIS | HEADING | RULE,
    "(": OPEN | ROUND,
    ")": CLOSE | ROUND,
    "[": OPEN | SQUARE,
    "]": CLOSE | SQUARE,
    "{": OPEN | CURLY,
    "}": CLOSE | CURLY,
    "<": OPEN | ANGLE,
    "<!--": TAG | ASIDE,
    "-->": TAG | ASIDE | BLOCK | CLOSE,
}
_PATTERNS = {
    r"[.!?。…]+": STOP,
    r"/?>+": CLOSE | ANGLE,
    r"[|¦│┃║]+": BAR,
    rf"{NOTE_MARK}|{NOTE_SIGNS}": NOTE,
    r"\*{2,3}|_{1,3}|`+|~~|'{2,5}": EMPHASIS,
    r":?[-=*_~+─━═]{3,}:?": RULE,
    BULLETS: BULLET | BAR,
    r"[+·–—]": BULLET,
    r"#{1,6}": HEADING,
    rf"{PICTURES}+": PICTURE,
    r"(?:\w+://|www\.|mailto:|[\w.+-]+@\w).*": ADDRESS,
    r"\w+-": HYPHEN,
}
_ANY_PATTERN = re.compile("|".join(f"({pattern})" for pattern in _PATTERNS))
_MARKS_BY_GROUP = [0, *_PATTERNS.values()]


def may_mark(character: str) -> bool:
    """Whether a word that has letters or digits can owe a mark to this character."""
    return character in "<[@:" or bool(re.match(NOTE_SIGNS, character))


def mark_of(word: str) -> int:
    text = plain(word)
    if not text.strip():
        return _mark_of_space(text)
    if word.endswith(SOFT_HYPHEN):
        return HYPHEN
    if text in _EXACT:
        return _EXACT[text]
    if re.fullmatch(FORUM_TAG, text):
        text = f"<{text[1:-1].partition('=')[0]}>"
    if tag := _TAG.fullmatch(text):
        kind = _ELEMENTS.get(tag["name"].lower(), BLOCK)
        return TAG | kind | (CLOSE if tag["end"] else 0 if tag["rest"] else OPEN | ANGLE)
    match = _ANY_PATTERN.fullmatch(text)
    return _MARKS_BY_GROUP[match.lastindex or 0] if match else 0


def _mark_of_space(space: str) -> int:
    breaks = sum(map(space.count, LINE_BREAKS)) - space.count("\r\n")
    is_blank = breaks > 1 or "\u2029" in space
    kinds = {INVISIBLE: not space, NEWLINE: breaks, BLANK_LINE: is_blank, TAB: "\t" in space}
    return SPACE + sum(kind for kind, holds in kinds.items() if holds)
