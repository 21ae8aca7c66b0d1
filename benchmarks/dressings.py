"""Ways to dress a text. Its names stand between OPEN and CLOSE, which every way keeps."""

import html
import json
import re
import textwrap
import unicodedata
from collections.abc import Callable
from itertools import count, cycle

OPEN, CLOSE = "\ue000", "\ue001"
NAME = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
_LIGATURES = {"ffi": "ﬃ", "fi": "ﬁ", "fl": "ﬂ", "ff": "ﬀ"}
_SYLLABLE = r"(?<=[A-Za-z]{2}[aeiou])(?=[b-df-hj-np-tv-z][a-z]{2})"

Dress = Callable[[str], str]


def names(*forms: str) -> Dress:
    """Set the names in the forms by turns, where @ is the name and % a number."""

    def dress(text: str) -> str:
        turns = zip(cycle(forms), count(1))

        def one(name: re.Match[str]) -> str:
            form, number = next(turns)
            return form.replace("%", str(number)).replace("@", name[0], 1)

        return NAME.sub(one, text)

    return dress


def paragraphs(change: Dress, between: str = "\n\n", around: str = "{}") -> Dress:
    return lambda text: around.format(between.join(map(change, text.split("\n\n"))))


def replaced(pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Dress:
    return lambda text: re.sub(pattern, replacement, text)


def chained(*dresses: Dress) -> Dress:
    def dress(text: str) -> str:
        for each in dresses:
            text = each(text)
        return text

    return dress


def wrapped(width: int, prefix: str = "", *, hyphenate: bool = False, end: str = "\n") -> Dress:
    def wrap(paragraph: str) -> str:
        # `textwrap` breaks at spaces, so each syllable gets one that is taken out later.
        text = re.sub(_SYLLABLE, "\0 ", paragraph) if hyphenate else paragraph
        lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
        return end.join(prefix + line.replace("\0 ", "").replace("\0", "-") for line in lines)

    return paragraphs(wrap, end + prefix.rstrip() + end)


def _padded(text: str) -> str:
    gaps = cycle([" ", "  ", " ", " ", "  "])
    return re.sub(" ", lambda _: next(gaps), text)


def _json(paragraph: str, **options: bool) -> str:
    line = json.dumps({"id": "a1", "text": paragraph, "done": True}, **options)
    return line.replace("\\ue000", OPEN).replace("\\ue001", CLOSE)


_LINK = '<a href="https://example.org/wiki?id=%&amp;s=1" class="ref link">@</a>'

PROSE: dict[str, Dress] = {
    "Wrapped at 72": wrapped(72),
    "Wrapped at 45, CRLF": wrapped(45, end="\r\n"),
    "Wrapped at 32": wrapped(32),
    "Wrapped and justified": chained(
        wrapped(60), replaced(".+\n(?=.)", lambda line: _padded(line[0]))
    ),
    "Stray double spaces": _padded,
    "Quoted mail": wrapped(66, "> > "),
    "Hyphenated": wrapped(60, hyphenate=True),
    "A paragraph a line": paragraphs(str, "\n"),
    "Bulleted paragraphs": paragraphs(
        lambda text: textwrap.fill(text, 72, initial_indent="* ", subsequent_indent="  "), "\n"
    ),
    "Footnote marks": replaced(f"(?<=[a-z{CLOSE}][,.])(?= |$)", "[12]"),
    "Footnotes on names": names("@[%]", "@[^%]", "@<sup>%</sup>", "@[citation needed]", "@†"),
    "Markdown emphasis": names("**@**", "*@*", "_@_", "`@`", "__@__"),
    "Markdown links": names("[@](https://example.org/a_(%))", '[@](/p/% "a title")', "[@][%]"),
    "Markdown headings": paragraphs("## {}".format),
    "Wiki markup": names("[[@]]", "'''@'''", "[[Page %|@]]", "@<ref>{{cite web|id=%}}</ref>"),
    "HTML emphasis": chained(
        html.escape, names("<b>@</b>", "<em>@</em>", '<span id="n%">@</span>')
    ),
    "HTML page": chained(
        html.escape, names(_LINK), paragraphs('<p class="a">{}</p>'.format, "", "<div>{}</div>")
    ),
    "JSON lines": paragraphs(_json, "\n"),
    "CSV": paragraphs(lambda text: 'a1,"{}",true'.format(text.replace('"', '""')), "\n"),
    "Log lines": paragraphs(
        lambda text: f"level=info msg={json.dumps(text, ensure_ascii=False)}", "\n"
    ),
    "Decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "Soft hyphens": replaced(_SYLLABLE, "\xad"),
    "Ligatures": replaced("|".join(_LIGATURES), lambda match: _LIGATURES[match[0]]),
    "Zero-width spaces": chained(
        names("\u200b@", "@\u200b", "\u200e@\ufeff"), replaced("(?<=[a-z]{3})(?=on)", "\u200b")
    ),
    "No-break spaces": chained(replaced(" (?=[A-Z])", "\xa0"), replaced(" (?=[a-f])", "&nbsp;")),
    "Curly quotes": chained(replaced(r'(?<!\S)"', "“"), replaced('"', "”"), replaced("'", "’")),
    "Full-width names": replaced(NAME.pattern, lambda name: name[0].translate(_FULL_WIDTH)),
    "Emoji": names("@ 🎉", "👉@", "@", "@™", "@ ❤️"),
}


def _rows(row: str, between: str = "\n", around: str = "{}") -> Callable[[list[str]], str]:
    """Set the names in rows, each with as many as it has @. % is the row's number."""

    def dress(items: list[str]) -> str:
        size, form = row.count("@"), row.replace("{", "{{").replace("}", "}}").replace("@", "{}")
        rows = [
            form.replace("%", str(1 + first // size)).format(*items[first : first + size])
            for first in range(0, len(items), size)
        ]
        return around.format(between.join(rows))

    return dress


# Each takes a number of names that is a multiple of 3.
COMMAS = _rows("@", ", ")
LISTS = {
    "A name a line": _rows("@"),
    "Blank lines": _rows("@", "\r\n\r\n"),
    "Tabs": _rows("@\t@\t@"),
    "Two spaces": _rows("@", "  "),
    "Columns": _rows("@     @    @"),
    "Bullets": _rows("  • @"),
    "Dashes": _rows("- @"),
    "Numbered": _rows("%. @"),
    "Form": _rows("name: @"),
    "Markdown table": _rows("| @ | @ | @ |", around="| a | b | c |\n|---|:-:|---|\n{}"),
    "HTML list": _rows("<li>@</li>", "", "<ul>{}</ul>"),
    "HTML table": _rows('<tr><td class="a">@</td><td>@</td><td>@</td></tr>'),
    "CSV": _rows("%,@,@,@"),
    "Quoted CSV": _rows('"@";"@";"@"'),
    "JSON list": _rows('  "@"', ",\n", "[\n{}\n]"),
    "JSON objects": _rows('{"id":%,"value":"@"}'),
    "Key and value": _rows('id=% value="@"'),
}
