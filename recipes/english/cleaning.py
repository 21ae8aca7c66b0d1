"""Mistakes of the teachers' that can be seen without gold."""

import re
from bisect import bisect_right

from spacy_perceptron_ner.corpus import Entity
from spacy_perceptron_ner.values import Expression, find_values

from .conventions import FIGURES
from .marked import UNKNOWN, Marked

# For a label of the teacher's, those of the rules in `values` that cast doubt on it. The rules
# correct nothing, because their conventions differ: to OntoNotes, "20 basis points" is no PERCENT,
# an age is a DATE, and "3 million" is MONEY where dollars are meant.
_DOUBTED_BY = {
    "CARDINAL": {"DATE", "TIME", "MONEY"},
    "DATE": {"MONEY", "PERCENT"},
    "MONEY": {"DATE", "TIME", "PERCENT"},
    "PERCENT": {"MONEY"},
    "QUANTITY": {"MONEY", "PERCENT"},
    "TIME": {"MONEY", "PERCENT"},
}
_FIGURES = re.compile(r"\d+")
_DANGLING = re.compile(r"(?: (?:of|the|and|for|a)|[-,])$")


def clean(taught: Marked) -> Marked:
    """Make figures that the rules doubt, and spans that are cut wrongly, unknown."""
    expressions = find_values(taught.text)
    ends = [expression.end for expression in expressions]
    entities = []
    for entity in taught.entities:
        text, first = taught.text[entity.start : entity.end], bisect_right(ends, entity.start)
        touched = [it for it in expressions[first : first + len(text)] if it.start < entity.end]
        is_doubtful = _is_cut_wrongly(text) or _is_doubtful_figure(entity, text, touched)
        entities.append(entity._replace(label=UNKNOWN) if is_doubtful else entity)
    return Marked(taught.text, entities)


def with_whole_figures(taught: Marked, other: Marked) -> Marked:
    """At 8 bits the first teacher often drops the "about" of "about 80", which the second keeps."""
    theirs = {(it.end, it.label): it for it in other.entities if it.label in FIGURES}
    entities: list[Entity] = []
    for entity in taught.entities:
        rival, free = theirs.get((entity.end, entity.label)), entities[-1].end if entities else 0
        entities.append(rival if rival and free <= rival.start < entity.start else entity)
    return Marked(taught.text, entities)


def _is_doubtful_figure(entity: Entity, text: str, touched: list[Expression]) -> bool:
    figures, labels = _FIGURES.findall(text), {expression.label for expression in touched}
    if entity.label not in _DOUBTED_BY or not figures:
        return False
    if not touched:  # Such as a telephone number or a code.
        return len(figures) > 1
    runs_on = entity.label == "MONEY" and " " in text[touched[-1].end - entity.start + 1 :]
    return runs_on or labels <= _DOUBTED_BY[entity.label]


def _is_cut_wrongly(text: str) -> bool:
    is_unbalanced = text.count("(") != text.count(")") or text.count('"') % 2 == 1
    return is_unbalanced or bool(_DANGLING.search(text))
