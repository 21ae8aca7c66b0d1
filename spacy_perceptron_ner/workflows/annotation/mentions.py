"""How each annotated name is labelled wherever its words occur."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc

from ...corpus import Entity, entities_of
from ...corpus.docs import IOB_OUTSIDE

UNMARKED = ""  # Stands for the label of a mention that is outside every entity.
# In log-odds. However often a word is no name, it may be one here.
_MOST_SUPPORT = 3.0


class Mentions:
    """The documents share a vocabulary. Words that are part of a longer entity do not count."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        names = {_name(doc, entity) for doc in docs for entity in entities_of(doc)}
        matcher = PhraseMatcher(docs[0].vocab)
        matcher.add("name", [Doc(docs[0].vocab, list(name)) for name in names])
        self._in_doc: dict[Doc, dict[tuple[int, int], str]] = {}
        self._counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for doc in docs:
            is_outside = doc.to_array("ENT_IOB") == IOB_OUTSIDE
            found = [(start, end) for _, start, end in matcher(doc)]
            mentions = [Entity(*at, UNMARKED) for at in found if is_outside[slice(*at)].all()]
            mentions += entities_of(doc)
            self._in_doc[doc] = {(start, end): label for start, end, label in mentions}
            for mention in mentions:
                self._counts[_name(doc, mention)][mention.label] += 1

    def elsewhere(self, doc: Doc, entity: Entity) -> Counter[str]:
        """The labels of the other mentions of the same words."""
        own = self._in_doc[doc].get((entity.start, entity.end))
        counts = self._counts.get(_name(doc, entity), Counter())
        return counts - Counter([] if own is None else [own])

    def support(self, doc: Doc, entity: Entity) -> float:
        """The log-odds that another mention has this entity's label."""
        counts = self.elsewhere(doc, entity)
        odds = (counts[entity.label] + 1) / (counts.total() - counts[entity.label] + 1)
        return min(max(math.log(odds), -_MOST_SUPPORT), _MOST_SUPPORT)

    def outvoted(self, doc: Doc) -> Iterator[tuple[Entity, Entity]]:
        """Each mention whose name more often has another label elsewhere, and how it would be."""
        for (start, end), label in self._in_doc[doc].items():
            counts = self.elsewhere(doc, mention := Entity(start, end, label))
            for usual, count in counts.most_common(1):
                if count > counts[label]:
                    yield mention, mention._replace(label=usual)


def _name(doc: Doc, entity: Entity) -> tuple[str, ...]:
    return tuple(doc[token].text for token in range(entity.start, entity.end))
