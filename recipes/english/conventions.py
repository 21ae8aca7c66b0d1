"""How the labels and boundaries of spaCy's English pipelines relate to the gold corpora's."""

from spacy.tokens import Doc

from spacy_perceptron_ner.corpus import Entity, entities_of

# Nearly every corpus has these three.
NAMES = {"PER": ["PERSON"], "ORG": ["ORG"], "LOC": ["GPE", "LOC", "FAC"]}
MEANINGS = NAMES | {
    "STATE": ["GPE", "LOC"],
    "LANDFORM": ["LOC", "GPE"],
    "ROAD": ["FAC"],
    "BUILDING": ["FAC", "ORG"],
    "WORK": ["WORK_OF_ART"],
    "EVENT": ["EVENT"],
    "PRODUCT": ["PRODUCT"],
    "LAW": ["LAW"],
}

FIGURES = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}

_COARSE = {fine: coarse for coarse, options in NAMES.items() for fine in options}


def trim(doc: Doc, entity: Entity) -> Entity:
    """Leave out a leading "the" and a trailing "'s"."""
    start, end, label = entity
    start += end - start > 1 and doc[start].lower_ == "the"
    end -= end - start > 1 and doc[end - 1].lower_ in ("'s", "’s")
    return Entity(start, end, label)


def names_in(doc: Doc) -> list[Entity]:
    """A prediction as a corpus with the labels PER, ORG and LOC would have it."""
    return [
        trim(doc, entity._replace(label=_COARSE[entity.label]))
        for entity in entities_of(doc)
        if entity.label in _COARSE
    ]
