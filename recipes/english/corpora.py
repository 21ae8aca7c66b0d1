"""The open gold corpora, brought to one set of labels."""

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_perceptron_ner.corpus import Entity, read_gold
from spacy_perceptron_ner.corpus.docs import set_entities
from spacy_perceptron_ner.errors import InputError

FILES = (
    "btc/*.conll",
    "wnut17/[ew]*",
    "crossner/[!l]*/*.txt",
    "multiner_en/*.txt",
    "sec_filings/FIN*.txt",
    "uner_en_ewt/*-dev.iob2",
)
DEV_FILES = "crossner/literature/*.txt"

_LABELS = {
    "PER": "PER person politician writer musicalartist scientist researcher",
    "ORG": "ORG corporation group organisation politicalparty band university magazine",
    "LOC": "LOC location country astronomicalobject",
    "WORK": "creative-work album song book poem award",
    "EVENT": "event conference",
    "PRODUCT": "product",
}
_LABEL_OF = {theirs: ours for ours, listed in _LABELS.items() for theirs in listed.split()}

# The contracts label these roles as people and firms; spaCy's scheme labels only names.
_PARTIES = {"borrower", "lender", "bank"}


def read(corpora: Path, pattern: str, nlp: Language) -> list[Doc]:
    """A corpus with the labels of `conventions.MEANINGS`, or some of them."""
    files = sorted(corpora.glob(pattern))
    if not files:
        raise InputError(f"{corpora}: has no {pattern}")
    docs = [doc for file in files for doc in read_gold(file, nlp)]
    for doc in docs:
        names = [ent for ent in doc.ents if _is_name(ent)]
        set_entities(doc, [Entity(ent.start, ent.end, _LABEL_OF[ent.label_]) for ent in names])
    return docs


def _is_name(ent: Span) -> bool:
    label, text = _LABEL_OF.get(ent.label_), ent.text
    is_handle = text.startswith("@") or (ent.start > 0 and ent.doc[ent.start - 1].text == "@")
    is_kind_of_thing = label == "PRODUCT" and text.islower()
    return label is not None and not (is_handle or is_kind_of_thing or text.lower() in _PARTIES)
