"""Mistakes of the teacher's that can be seen without gold."""

import re
from bisect import bisect_right

from spacy.tokens import Doc, Span

from spacy_perceptron_ner.corpus import Entity
from spacy_perceptron_ner.corpus.docs import set_entities, unknown_tokens
from spacy_perceptron_ner.values import Expression, find_values

_NUMERIC = {"CARDINAL", "DATE", "MONEY", "PERCENT", "QUANTITY", "TIME"}
# For a label of the rules in `values`, the teacher's labels that it overrules. A DATE that they
# call a number stays, because it is usually an age.
_OVERRULES = {
    "PERCENT": _NUMERIC - {"PERCENT"},
    "MONEY": _NUMERIC - {"MONEY"},
    "DATE": {"CARDINAL", "MONEY"},
    "TIME": {"CARDINAL", "MONEY"},
    "CARDINAL": {"MONEY"},
}
_FIGURES = re.compile(r"\d+")
_DANGLING = {"of", "the", "and", "for", "a", "-", ","}


def clean(doc: Doc) -> Doc:
    """Check figures against the rules, and make spans that are cut wrongly unknown."""
    expressions = find_values(doc.text)
    ends = [expression.end for expression in expressions]
    entities, unknown = [], unknown_tokens(doc)
    for ent in doc.ents:
        checked = ent
        if ent.label_ in _NUMERIC and _FIGURES.search(ent.text):
            first = bisect_right(ends, ent.start_char)
            nearby = expressions[first : first + len(ent)]
            checked = _checked(ent, [each for each in nearby if each.start < ent.end_char])
        if checked and _is_cut_wrongly(checked):
            unknown += range(ent.start, ent.end)
        elif checked:
            entities.append(Entity(checked.start, checked.end, checked.label_))
    set_entities(doc, entities, unknown)
    return doc


def _checked(ent: Span, touched: list[Expression]) -> Span | None:
    """Telephone numbers, codes and scores: the rules see nothing there, or a run of numbers."""
    is_run = len(_FIGURES.findall(ent.text)) > 1 and {it.label for it in touched} == {"CARDINAL"}
    if not touched or (is_run and ent.label_ == "DATE"):
        return None
    start, end, label, _ = touched[0]
    if len(touched) > 1 or ent.label_ not in _OVERRULES.get(label, ()):
        return ent
    start, end = max(start, ent.start_char), min(end, ent.end_char)
    return ent.doc.char_span(start, end, label, alignment_mode="expand")


def _is_cut_wrongly(ent: Span) -> bool:
    text = ent.text
    is_unbalanced = text.count("(") != text.count(")") or text.count('"') % 2 == 1
    return is_unbalanced or "\n" in text or ent[-1].text in _DANGLING
