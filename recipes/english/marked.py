"""Text with entities at character offsets, which any tokenizer can then split."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.corpus import Entity, Summary
from spacy_perceptron_ner.corpus.docs import unknown_tokens
from spacy_perceptron_ner.corpus.offsets import SpanFitter

# The label of a span that may be an entity or not.
UNKNOWN = "?"

_ENTITY = re.compile(r"\[([A-Z_]+|\?) (.*?)\]")


class Marked(NamedTuple):
    text: str
    entities: list[Entity]

    @classmethod
    def of(cls, doc: Doc) -> "Marked":
        entities = [Entity(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]
        unknown = (doc[at : at + 1] for at in unknown_tokens(doc))
        entities += [Entity(span.start_char, span.end_char, UNKNOWN) for span in unknown]
        return cls(doc.text, sorted(entities))

    @classmethod
    def parse(cls, line: str) -> "Marked":
        """From text such as `to [GPE Lima]`."""
        plain, *rest = _ENTITY.split(line)
        parts = [cls(plain, [])]
        for label, name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            parts += [named(name, label), cls(after, [])]
        return joined(parts)

    def to_doc(self, nlp: Language) -> Doc:
        """An entity that does not fit the tokens is unknown."""
        doc = nlp.make_doc(self.text)
        known = [entity for entity in self.entities if entity.label != UNKNOWN]
        unknown = [entity for entity in self.entities if entity.label == UNKNOWN]
        SpanFitter(doc, self.text, "", Summary()).annotate(known, unknown, "strict")
        return doc

    def between(self, start: int, end: int) -> "Marked":
        inside = (it for it in self.entities if start <= it.start and it.end <= end)
        return Marked(
            self.text[start:end],
            [Entity(at - start, to - start, label) for at, to, label in inside],
        )


def named(text: str, label: str) -> Marked:
    return Marked(text, [Entity(0, len(text), label)])


def joined(parts: Iterable[Marked], separator: str = "") -> Marked:
    texts, entities, offset = [], [], 0
    for text, own in parts:
        entities += [Entity(start + offset, end + offset, label) for start, end, label in own]
        texts.append(text)
        offset += len(text) + len(separator)
    return Marked(separator.join(texts), entities)
