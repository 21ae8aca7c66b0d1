"""One spelling for the words that look the same.

It is the spelling of clean text, so that word lists and models made from such text hold as they
are. That rules out NFKC as a whole, which also rewrites "nº", "m²", "…" and a Thai vowel.
"""

import html
import json
import re
import unicodedata

_REFERENCE = r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,30});"
# Half of a surrogate pair is no character, and stays as it is written.
_CODE_POINT = r"\\u(?ai:d[89ab][\da-f]{2})\\u(?ai:d[c-f][\da-f]{2})|\\u(?ai:(?!d[89a-f])[\da-f]{4})"
# Not the backslash of a Windows path, which a small letter would follow.
_JSON_ESCAPE = rf'{_CODE_POINT}|\\["/]|\\[nrt](?![a-z])'
ESCAPE = re.compile(f"{_REFERENCE}|{_JSON_ESCAPE}")

SOFT_HYPHEN = "\xad"
# Controls of line breaking, direction and glyphs. In the scripts from Arabic to Sinhala the two
# joiners are part of the spelling.
INVISIBLE = re.compile(
    "[\xad\u034f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
    "|(?<![\u0600-\u0dff])[\u200c\u200d]"
)
# Ligatures, positional and full-width forms, and the bold and italic letters of mathematics.
VARIANTS = re.compile("[Ĳĳ\ufb00-\uffef\U0001d400-\U0001d7ff]+")
TYPOGRAPHIC = dict.fromkeys("“”„‟«»", '"') | dict.fromkeys("‘’‚‛ʼ", "'") | dict.fromkeys("‐‑", "-")
_STRAIGHTENED = str.maketrans(TYPOGRAPHIC)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[0][0] == "\\":
        return json.loads(f'"{escape[0]}"')
    character = html.unescape(escape[0])
    # It would also take the "&not" of "&notes;".
    return character if len(character) <= 2 else escape[0]


def plain(text: str) -> str:
    """The text as it would be typed plainly; empty if none of it shows."""
    text = ESCAPE.sub(_unescaped, text)
    if text.isascii():
        return text
    text = VARIANTS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text)).translate(_STRAIGHTENED)


def may_change(character: str) -> bool:
    """Whether a word with this character can differ from its plain spelling."""
    # An accent composes with what it follows, and so do the vowels and finals of Hangul.
    composes = unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"
    return composes or character in "&\\" or plain(character) != character
