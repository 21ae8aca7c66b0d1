"""An evaluation as one HTML page, which needs no script and no other file."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...corpus import Entity
from ...corpus.nesting import outer_first
from ...errors import InputError
from ...files import write_file
from .analysis import Evaluation, figures_of
from .mistakes import KINDS, Mistake, confusion_of

_MOST_CONFIDENT, _PER_KIND = 25, 200
_CONTEXT_CHARACTERS = 40


class Piece(NamedTuple):
    """A stretch of text, which is an entity if it has a label."""

    text: str
    label: str | None = None
    inner: Sequence["Piece"] = ()  # An entity's text again, with the entities within it.


class Excerpt(NamedTuple):
    mistake: Mistake
    gold: list[Piece]
    found: list[Piece]


def check_destination(path: Path) -> None:
    """Refuse, before any long work, a name that could be a corpus's or a folder's."""
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise InputError(f"`report` {path}: name a file that ends in .html")


def write_report(evaluation: Evaluation, path: Path, model: str, test: str) -> None:
    check_destination(path)
    write_page(path, render_report(evaluation, model, test))


def write_page(path: Path, page: str) -> None:
    write_file(path, [page.encode(errors="replace")])  # A file's name may hold stray bytes.


def render(template: str, **values: object) -> str:
    """Fill in a template, which is named from the folder of the workflows."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(values)


def render_report(evaluation: Evaluation, model: str, test: str) -> str:
    """`model` and `test` are the names to show."""
    text_of = cache(lambda document: evaluation.outcomes[document].doc.text)

    def excerpts(mistakes: Sequence[Mistake]) -> list[Excerpt]:
        return [
            Excerpt(each, *in_context(text_of(each.document), each.gold, each.found))
            for each in mistakes
        ]

    tally = evaluation.tally
    ranked = sorted(evaluation.mistakes, key=lambda mistake: -(mistake.confidence or 0))
    confident = [mistake for mistake in ranked if mistake.confidence is not None]
    return render(
        "evaluate/report.html",
        model=model,
        test=test,
        evaluation=evaluation,
        overall=figures_of(tally),
        by_label={label: figures_of(tally, label) for label in tally.labels},
        by_novelty={name: figures_of(part) for name, part in evaluation.by_novelty.items()},
        confusion=confusion_of(evaluation.outcomes),
        most_confident=excerpts(confident[:_MOST_CONFIDENT]),
        by_kind={
            kind: excerpts([mistake for mistake in ranked if mistake.kind == kind][:_PER_KIND])
            for kind in KINDS
        },
    )


def in_context(text: str, *sides: list[Entity]) -> list[list[Piece]]:
    """The same stretch of a text for each side, with that side's entities."""
    entities = [entity for side in sides for entity in side]
    start, end = min(each.start for each in entities), max(each.end for each in entities)
    before = text[max(start - _CONTEXT_CHARACTERS, 0) : start]
    after = text[end : end + _CONTEXT_CHARACTERS]
    if start > _CONTEXT_CHARACTERS:
        before = "… " + before.split(" ", 1)[-1]
    if end + _CONTEXT_CHARACTERS < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    middles = [_pieces(text, start, end, deque(outer_first(side))) for side in sides]
    return [[Piece(before), *middle, Piece(after)] for middle in middles]


def _pieces(text: str, start: int, end: int, waiting: deque[Entity]) -> Iterator[Piece]:
    """Of entities that cross, each shows the part that no earlier one has."""
    while waiting and waiting[0].end <= end:
        entity = waiting.popleft()
        yield Piece(text[start : entity.start])
        start = max(start, entity.start)
        inner = list(_pieces(text, start, entity.end, waiting))
        yield Piece(text[start : entity.end], entity.label, inner)
        start = max(start, entity.end)
    yield Piece(text[start:end])
