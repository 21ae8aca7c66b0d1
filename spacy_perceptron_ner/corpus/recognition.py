"""The marks by which a file of annotation gives itself away, whether or not we read it."""

import re

from ..errors import InputError
from .options import Format

_TAGGED_WORD = re.compile(r".\|(?:O|[BILUES]-[^|]+)$")
_ENTITIES_KEY = re.compile(r"""["']entities["']\s*:\s*\[\s*[(\[]""")
_LINES_EXAMINED = 30

_READ: dict[Format, re.Pattern[str]] = {
    "webanno": re.compile(r"\A\s*#FORMAT=WebAnno TSV 3|\A(?:\s*#Text=.*\n)*\s*1-1\t\d+-\d+\t"),
    "brat": re.compile(r"\A(?:[TREAMN#*]\d*\t.*\n){0,99}T\d+\t\S+ \d+ \d+[;\t]"),
    "pubtator": re.compile(r"\A\s*\w+\|t\|.*\n\w+\|a\|"),
    "opennlp": re.compile(r"<START:[^\s<>]+> [^<\n]+ <END>"),
    # A list of (text, {"entities": ...}), after any comments, imports and name.
    "python": re.compile(
        r"""\A(?:\s*(?:#|import |from ).*\n)*\s*(?:\w+ *= *\[\s*[(\[]|\[\s*\(|\[\s*\[(?=\s*'))"""
        r"""\s*u?["'](?s:.*?)["']entities["']\s*:"""
    ),
}
_UNREAD = {
    "WebAnno TSV 1 or 2; export it as WebAnno TSV 3": r"\A\s*# [\w.]+\.(?:custom|type)\.\w+ \|",
    "UIMA CAS XMI; export it as WebAnno TSV 3": r"<xmi:XMI\b",
    "BioC XML; convert it to PubTator or brat": r'BioC\.dtd|<annotation id="[^"]*">\s*<infon\b',
    "GATE XML; convert it to brat or CoNLL": r"<GateDocument\b",
    "MUC's ENAMEX markup; convert it to brat or CoNLL": r"(?i)<(?:b_)?enamex type=",
    "CoNLL-2012, with brackets for tags; convert them to IOB": r"\A\s*#begin document \(",
    "Rasa's YAML or Markdown; convert it to Rasa's JSON": (
        r"\n *- intent: .*\n +examples: *\||(?:\A|\n)## intent:"
    ),
}


def annotation_format(sample: str, suffix: str) -> Format | None:
    """The format that the opening of a file declares, which counts for more than its extension."""
    for format, marks in _READ.items():
        if marks.search(sample):
            return format
    if suffix == ".py" and _ENTITIES_KEY.search(sample):
        return "python"
    lines = map(str.split, sample.split("\n", _LINES_EXAMINED)[:_LINES_EXAMINED])
    words = [word for line in lines if len(line) > 1 for word in line[:_LINES_EXAMINED]]
    is_tagged = 3 * sum(bool(_TAGGED_WORD.search(word)) for word in words) > 2 * len(words)
    return "iob" if is_tagged else None


def refuse_unread_annotation(sample: str, name: str) -> None:
    for kind, marks in _UNREAD.items():
        if re.search(marks, sample):
            raise InputError(
                f"{name}: seems to be {kind}, or give `format` text to take its markup as text"
            )
