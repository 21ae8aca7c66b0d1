"""An audit as one HTML page."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ..evaluate.report import in_context, render, write_page
from .audit import Flag

_MOST_SHOWN = 1_000


def write_report(flags: Sequence[Flag], path: Path, corpus: str) -> None:
    """`corpus` is the name to show."""
    text_of = cache(lambda doc: doc.text)
    shown = [
        (
            flag.to_json(),
            *in_context(
                text_of(flag.doc), *map(flag.in_characters, (flag.annotated, flag.suggested))
            ),
        )
        for flag in flags[:_MOST_SHOWN]
    ]
    kinds = Counter(flag.kind for flag in flags)
    write_page(path, render("annotation/report.html", corpus=corpus, shown=shown, kinds=kinds))
