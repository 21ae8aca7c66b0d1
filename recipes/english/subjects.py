"""What an encyclopedia article says its subject is (Kazama and Torisawa 2007).

The teacher is at its worst on rare names, and "Vecbebri is a village" settles one for a whole
article.
"""

import re

from spacy.tokens import Doc

from spacy_perceptron_ner.corpus import Entity

_NOUNS = {
    "GPE": "village town city commune municipality settlement district county province township"
    " parish hamlet suburb locality community",
    "LOC": "river lake mountain island stream creek peak glacier bay valley tributary",
    "FAC": "station stadium airport bridge building castle road street highway arena",
    "ORG": "company band club team school university college party organization organisation"
    " agency association manufacturer firm newspaper magazine bank airline institute charity",
    "WORK_OF_ART": "film album song novel book single series painting play opera poem EP",
    "EVENT": "tournament competition festival championship battle",
}
MEANINGS = {label: [label] for label in ("PERSON", *_NOUNS)}
_LABEL_OF = {noun: label for label, nouns in _NOUNS.items() for noun in nouns.split()}

_DEFINITION = re.compile(
    r"(?:The )?\"?(?P<name>[^\W\d_a-z][^(),\"\n]{1,60}?)\"?(?: \((?P<aside>[^\n]{0,150}?)\))?"
    r" (?:is|was) (?:an?|the) (?P<kind>[^\n]{1,100}?)"
    r"(?:[,;(]|\.\s| (?:in|of|on|by|for|from|and|at|that|which|who|with|near|[a-z]{3,}ed) )"
)
_LIFE_DATES = re.compile(r"\bborn\b|\d{4}\s*[–-].*\d{4}")
_OPENING_TOKENS = 80


def mentions(article: Doc) -> list[Entity]:
    """The mentions of an article's subject, if its first sentence says what that is."""
    match = _DEFINITION.match(article[:_OPENING_TOKENS].text)
    name = match and article.char_span(*match.span("name"))
    if not (match and name and name[-1].text[0].isupper()):
        return []
    label = _LABEL_OF.get(match["kind"].rpartition(" ")[2])
    if label is None and _LIFE_DATES.search(match["aside"] or ""):
        label = "PERSON"
    if label is None:
        return []
    words = [token.text for token in name]
    forms = [words]
    if label == "PERSON" and len(words) > 1:
        forms += [[words[0], words[-1]], words[-1:]]
    return _occurrences(article, forms, label)


def _occurrences(article: Doc, forms: list[list[str]], label: str) -> list[Entity]:
    """Where one of the forms stands by itself, and so is not part of a longer name."""
    words = ["", *(token.text for token in article), ""]
    spans = {
        (start - 1, start - 1 + len(form))
        for form in forms
        for start, word in enumerate(words)
        if word == form[0]
        and words[start : start + len(form)] == form
        and not _may_extend_a_name(words[start - 1])
        and not _may_extend_a_name(words[start + len(form)])
    }
    entities: list[Entity] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not entities or entities[-1].end <= start:
            entities.append(Entity(start, end, label))
    return entities


def _may_extend_a_name(word: str) -> bool:
    return word == "-" or (word[:1].isupper() and word != "The")
