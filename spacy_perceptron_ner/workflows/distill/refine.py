"""Gold annotation with a coarser or partial label set, completed from a teacher's."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from spacy.tokens import Doc

from ...corpus.docs import entities_of, set_entities, unknown_tokens
from ...corpus.tags import Entity

# For each gold label, the teacher's labels that it may stand for. With none, it is ignored.
Meanings = Mapping[str, Sequence[str]]
# An entity without the words that only the teacher's conventions take in.
Trim = Callable[[Doc, Entity], Entity]


class Refiner:
    """Lets gold rule on the labels that it covers, and the teacher on the others.

    `taught` is a sample of the teacher's work, from which its choice of labels is learned.
    """

    def __init__(self, taught: Iterable[Doc], trim: Trim = lambda _, entity: entity) -> None:
        self._trim = trim
        self._by_last_word = Counter(
            (ent[-1].lower_, ent.label_) for doc in taught for ent in doc.ents
        )
        self.label_counts: Counter[str] = Counter()
        for (_, label), count in self._by_last_word.items():
            self.label_counts[label] += count

    def refine(self, taught: Doc, gold: Doc, meanings: Meanings) -> Doc:
        """Correct `taught`, in place, by `gold`, which has the same tokens."""
        certain = [entity for entity in entities_of(gold) if meanings[entity.label]]
        covered = {label for options in meanings.values() for label in options}
        unknown = set(unknown_tokens(gold))
        theirs = entities_of(taught)
        owners = {token: entity for entity in theirs for token in _tokens(entity)}
        taken = {token for entity in certain for token in _tokens(entity)}
        entities = [
            entity
            for entity in theirs
            if (entity.label not in covered or unknown.issuperset(_tokens(entity)))
            and taken.isdisjoint(_tokens(entity))
        ]
        for entity in certain:
            rivals = [owners[token] for token in _tokens(entity) if token in owners]
            label = self._choose(meanings[entity.label], rivals, taught[entity.end - 1].lower_)
            if rivals and self._trim(taught, rivals[0])[:2] == entity[:2]:
                margin = set(_tokens(rivals[0])).difference(_tokens(entity))
                entity = rivals[0] if taken.isdisjoint(margin) else entity
            entities.append(entity._replace(label=label))
        set_entities(taught, entities)
        return taught

    def _choose(self, options: Sequence[str], rivals: list[Entity], last_word: str) -> str:
        """What the teacher says here, or else of names that end alike, or else most often."""
        given = [rival.label for rival in rivals]
        return max(
            options,
            key=lambda label: (
                given.count(label),
                self._by_last_word[last_word, label],
                self.label_counts[label],
            ),
        )


def _tokens(entity: Entity) -> range:
    return range(entity.start, entity.end)
