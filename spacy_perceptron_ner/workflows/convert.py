"""Writing a corpus in another format or tag scheme."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import get_args

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from ..corpus import ReadOptions, Summary, read_docs
from ..corpus.options import DEFAULTS, OutputFormat
from ..corpus.sources import suffix_of
from ..corpus.tags import SCHEMES, Scheme
from ..corpus.writing import column_text, json_lines
from ..errors import InputError, check_choice
from ..files import STANDARD_STREAM, check_outputs, write_file

_FORMATS: dict[str, OutputFormat] = {
    **dict.fromkeys(
        [".conll", ".iob", ".iob2", ".bio", ".bilou", ".bmes", ".tsv", ".txt"], "conll"
    ),
    ".jsonl": "jsonl",
    ".spacy": "spacy",
}


def convert(
    source: Path,
    destination: Path,
    nlp: Language,
    options: ReadOptions = DEFAULTS,
    *,
    to: OutputFormat | None = None,
    encoding: Scheme = "iob",
) -> Summary:
    """Either path may be `-`. The destination appears only once it is complete."""
    check_choice("`encoding`", encoding, SCHEMES)
    to = to or _format_for(destination)
    check_choice("`to`", to, get_args(OutputFormat))
    check_outputs([destination], [source])
    summary = Summary()
    docs = read_docs(source, nlp, options, summary)
    progress = tqdm(docs, unit=" docs", delay=2, disable=None)
    pieces = _serialize(progress, to, encoding, options.spans_key, summary)
    write_file(destination, pieces)
    return summary


def _format_for(destination: Path) -> OutputFormat:
    if str(destination) == STANDARD_STREAM:
        return "conll"
    if suffix_of(destination) not in _FORMATS:
        raise InputError(f"{destination}: end it in .conll, .jsonl or .spacy, or give `to`")
    return _FORMATS[suffix_of(destination)]


def _serialize(
    docs: Iterable[Doc], to: OutputFormat, scheme: Scheme, spans_key: str | None, summary: Summary
) -> Iterator[bytes]:
    if to == "spacy":
        yield DocBin(docs=docs, store_user_data=True).to_bytes()
    elif to == "jsonl":
        yield from map(str.encode, json_lines(docs, spans_key))
    else:
        yield from map(str.encode, column_text(docs, scheme, summary, spans_key))
