"""Real sentences with other names in them, for the names that the text is too small to have."""

import random
from collections.abc import Iterable, Iterator

from .grammar import Grammar
from .marked import Marked, joined, named
from .texts import SENTENCE_BREAK

_OTHERS = {
    "PERSON": "{{given} {family}|{any_given} {any_family}|{any_given} {any_family}|{actor}}",
    "ORG": "{{company}|{company}|{company}|{large_company}|{large_company}|{brand}|{any_club}}",
    "GPE": "{{city}|{town}|{any_place}}",
    "PRODUCT": "{{device}|{software}|{software}|{branded_product}|{any_product}}",
    "WORK_OF_ART": "{{work}|{film}|{film}}",
    "FAC": "{landmark}",
    "LOC": "{landform}",
}
_ONE_WORD_PERSON = "{{given}|{family}|{any_given}|{any_family}}"
_SHARES = {"PERSON": 4, "ORG": 8, "GPE": 2, "PRODUCT": 3, "WORK_OF_ART": 1, "FAC": 1, "LOC": 1}
_LONGEST = 130  # In characters. More context teaches nothing about the name.


def swapped(documents: Iterable[Marked], grammar: Grammar, count: int) -> Iterator[Marked]:
    settings: dict[str, list[tuple[Marked, int, int]]] = {label: [] for label in _OTHERS}
    for sentence in (each for document in documents for each in _short_sentences(document)):
        for start, end, label in sentence.entities:
            before, name = sentence.text[:start], sentence.text[start:end]
            has_article = "the" in (name.lower().split()[0], *before.lower().split()[-1:])
            if label in settings and (label == "PRODUCT" or not has_article):
                settings[label].append((sentence, start, end))
    chance = random.Random(0)
    shares = {label: share for label, share in _SHARES.items() if settings[label]}
    for label in chance.choices(list(shares), list(shares.values()), k=count):
        sentence, start, end = chance.choice(settings[label])
        is_one_word = label == "PERSON" and " " not in sentence.text[start:end]
        name = grammar.expand(_ONE_WORD_PERSON if is_one_word else _OTHERS[label]).text
        rest = sentence.between(end, len(sentence.text))
        yield joined([sentence.between(0, start), named(name, label), rest])


def _short_sentences(document: Marked) -> Iterator[Marked]:
    start = 0
    for gap in [*SENTENCE_BREAK.finditer(document.text), None]:
        end = gap.start() if gap else len(document.text)
        if end - start <= _LONGEST:
            yield document.between(start, end)
        start = gap.end() if gap else end
