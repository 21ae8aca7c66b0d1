"""For each output format, how a record is written and what stands around the records."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from spacy.language import Language

from ...corpus.records.parsing import Record
from .markup import PAGE_END, PAGE_START, html_figure, json_line
from .options import TagFormat
from .tools import as_array, task_for


def writer_for(to: TagFormat, nlp: Language) -> Callable[[Record], str]:
    if to == "jsonl":
        return json_line
    if to == "html":
        return html_figure
    return lambda record: task_for(to, record, nlp)


def encoded(texts: Iterable[str], to: TagFormat | None) -> Iterator[bytes]:
    if to == "html":
        texts = chain([PAGE_START], texts, [PAGE_END])
    elif to == "label-studio":
        texts = as_array(texts)
    # A lone surrogate in a record's other fields goes out as the JSON escape that it came in as.
    return (text.encode(errors="backslashreplace") for text in texts)
