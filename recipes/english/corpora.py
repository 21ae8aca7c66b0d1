"""The open gold corpora, as running text with one set of labels."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_perceptron_ner.corpus import Entity, read_gold

from .marked import UNKNOWN, Marked, joined
from .texts import files_of, spaces_of

_FILES = {
    "ewt": "uner_en_ewt_train/*.iob2",
    "tweets": "btc/*.conll",
    "posts": "wnut17/[ew]*",
    "crossner": "crossner/[!l]*/*.txt",
    "contracts": "sec_filings/FIN*.txt",
    "redocred": "redocred/dev_revised.json",
    "fewnerd": "fewnerd/*.txt",
}
PARTIAL = "fewnerd"  # Each of its files marks only some types of person, place and so on.
# In these, a hyphen inside a word is a token.
_SPLIT_AT_HYPHENS = {"ewt", "redocred"}

# Few-NERD's types go by their whole name, or else by the part before the underscore.
_LABELS = {
    "PER": "PER person politician writer musicalartist scientist researcher",
    "ORG": "ORG corporation group organisation organization politicalparty band university"
    " magazine",
    "LOC": "LOC location country astronomicalobject other_astronomything",
    "STATE": "location_GPE",
    "LANDFORM": "location_bodiesofwater location_island location_mountain",
    "ROAD": "location_road/railway/highway/transit building_airport building_sportsfacility",
    "BUILDING": "building",
    "WORK": "creative-work album song book poem award art other_award",
    "EVENT": "event conference",
    "PRODUCT": "product",
    "LAW": "other_law",
    UNKNOWN: "MISC OTH O misc TIME NUM event_election other_god other_language"
    " product_food product_weapon",
}
_LABEL_OF = {theirs: ours for ours, listed in _LABELS.items() for theirs in listed.split()}

# The contracts label these roles as people and firms; spaCy's scheme labels only names.
_PARTIES = {"borrower", "lender", "bank"}


def read(corpora: Path, nlp: Language) -> Iterator[tuple[str, list[Marked]]]:
    """Each corpus by name, with the labels of `conventions.MEANINGS` or some of them."""
    for name, pattern in _FILES.items():
        docs = (doc for file in files_of(corpora, pattern) for doc in read_gold(file, nlp))
        yield name, [joined(_sentences(doc, name in _SPLIT_AT_HYPHENS), " ") for doc in docs]


def _sentences(doc: Doc, hyphens: bool) -> Iterator[Marked]:
    for sentence in doc.sents:
        words = ['"' if token.text in ("``", "''") else token.text for token in sentence]
        text, starts = "", []
        for word, space in zip(words, spaces_of(words, hyphens=hyphens), strict=True):
            starts.append(len(text))
            text += word + " " * space
        entities = []
        for ent in sentence.ents:
            first, last = ent.start - sentence.start, ent.end - 1 - sentence.start
            if label := _label_of(ent):
                entities.append(Entity(starts[first], starts[last] + len(words[last]), label))
        yield Marked(text.rstrip(), entities)


def _label_of(ent: Span) -> str | None:
    label, text = _LABEL_OF.get(ent.label_) or _LABEL_OF.get(ent.label_.split("_")[0]), ent.text
    is_handle = text.startswith("@") or (ent.start > 0 and ent.doc[ent.start - 1].text == "@")
    is_kind_of_thing = label in ("PRODUCT", "EVENT", "LAW", "WORK") and text.islower()
    return None if is_handle or is_kind_of_thing or text.lower() in _PARTIES else label
