"""The markup and the punctuation of data that a chunk is cut at first, in any language."""

import re
from collections.abc import Iterator

from ..features.marks import BULLETS, FORUM_TAG, NOTE_MARK, NOTE_SIGNS, PICTURES, TAG_NAME
from .patterns import LETTER, any_of, either

#: Elements whose start tag is known by its name, before the space and the attributes.
_ELEMENTS = """a abbr article aside b blockquote body br button code dd div dl dt em figure font
    footer form header hr html i img input label li link meta nav ol option p pre
    ref script section span strong style sup table tbody td th thead time tr ul"""
_QUOTE = "[\"']"

#: The rest of a web address, in which nothing is markup.
_ADDRESS = (
    r"(?:://|www\.|(?<=\w)\.[a-z]{2,6}[/?](?=\w))"
    r"(?:[^<>\"|\[\]*`']|\[\w{0,30}\](?=[=\[])|[*'](?=[\w/]))*"
)
_LINK_TARGET = r"(?:[^()]|\([^()]{0,200}\)){1,2000}"
_TAG = either(
    rf"</?{TAG_NAME}/?>|<!--|-->|{FORUM_TAG}",
    rf"(?<!\b\w)(?<!\b\w\w)<(?:h\d|{any_of(_ELEMENTS.split())})$",  # Not a<b.
    rf"<(?={LETTER})|/>|(?<={_QUOTE})>|(?<=\w)(?<!_)>(?![=>\d])",
)
_NOTE = rf"{NOTE_MARK}(?!\()|(?:(?<={LETTER}{{3}})|(?<=[.,;:)\"])){NOTE_SIGNS}"
#: Not within a word, as in f**k, snake_case and don`t.
_EMPHASIS = either(
    r"(?<![A-Za-z\d*])\*+|(?<!\*)\*+(?![A-Za-z\d*])",
    r"(?<![A-Za-z`])`+|(?<!`)`+(?![A-Za-z`])",
    r"(?<![\w@#/.-])_+(?=[^\W_]|[\"'(\[*$])|(?<=[^\W_]|[.,!?)\"'\]*%])_+(?![\w@]|\.\w)",
    r"(?<!~)~~(?!~)|'{2,}|^={2,}(?=\w|$)|(?<=\w)={2,}$",
)
#: Not the comma of 1,000, nor the quotation marks of prose, which the language's rules know.
_FIELD_MARK = either(
    r"[\[\]{}]|\|+",
    rf"{_QUOTE}(?=[:,;][^)]|[}}\]>/])|(?<=[:,;=\[{{]){_QUOTE}(?=.)",
    rf"(?<={_QUOTE})[:,;](?=[^)])|[:,;=](?={_QUOTE}.)",
    rf"(?<=\D)[,;](?=[\w,;$£€+-])|(?<=\d)[,;](?={LETTER}|[,;$£€+])|(?<=\d);(?=\d)",
    r"(?<=\d),(?=\d{4}-\d\d-\d)|(?<=-\d\d-\d\d),(?=\d)",
    rf"(?<={LETTER})=(?=[\w/#])|(?<=\d)=(?={LETTER})",
)
#: Saves trying every alternative at each letter.
_START = rf"(?=[\W_w]|{NOTE_SIGNS})"
MARKUP = re.compile(
    _START
    + either(
        _ADDRESS,
        rf"(?P<link>\])(?P<bracket>\()(?P<target>{_LINK_TARGET})?(?P<closing>\))?",
        f"(?P<tag>{_TAG})",
        f"(?P<footnote>{_NOTE})",
        f"(?P<emphasis>{_EMPHASIS})",
        f"(?P<field>{_FIELD_MARK})",
        f"(?P<picture>{PICTURES}|{BULLETS})",
    )
)


def cut_at_markup(chunk: str) -> Iterator[tuple[str, str]]:
    """Pair each part with the name of its rule, which is empty for the text between the marks."""
    position = 0
    for match in MARKUP.finditer(chunk):
        if match.lastgroup:
            yield chunk[position : match.start()], ""
            yield from ((text, rule) for rule, text in match.groupdict().items() if text)
            position = match.end()
    yield chunk[position:], ""
