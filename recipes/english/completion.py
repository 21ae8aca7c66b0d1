"""Labels that are partial or weak, completed and checked by a first model, the draft."""

from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner.corpus import Entity, entities_of
from spacy_perceptron_ner.corpus.docs import set_entities, unknown_tokens
from spacy_perceptron_ner.model.bundled import LABELS
from spacy_perceptron_ner.training.gold import ANNOTATED_LABELS
from spacy_perceptron_ner.workflows.distill.refine import Refiner

from .conventions import FIGURES, MEANINGS
from .marked import UNKNOWN, Marked

# Some corpora call "German" a place.
_ADJECTIVES = {"NORP", "LANGUAGE"}


def complete(
    golds: Sequence[Marked], draft: Language, refiner: Refiner, *, is_partial: bool
) -> Iterator[Marked]:
    """A corpus that `is_partial` leaves many names unmarked, even of the kinds that it has."""
    used = {entity.label for gold in golds for entity in gold.entities}
    meanings = {label: options for label, options in MEANINGS.items() if label in used}
    for gold in golds:
        doc = gold.to_doc(draft)
        guess = draft(draft.make_doc(gold.text))
        _leave_to_draft(doc, guess, is_partial)
        refined = Marked.of(refiner.refine(guess, doc, meanings))
        yield _without_guessed_names(refined, gold) if is_partial else refined


def _leave_to_draft(gold: Doc, guess: Doc, is_partial: bool) -> None:
    adjectives = {(ent.start, ent.end) for ent in guess.ents if ent.label_ in _ADJECTIVES}
    kept = [it for it in entities_of(gold) if it[:2] not in adjectives or it.label == "PER"]
    unknown = [token.i for token in gold if is_partial or not token.ent_iob]
    set_entities(gold, kept, unknown)


def _without_guessed_names(refined: Marked, gold: Marked) -> Marked:
    ends = {entity.end for entity in gold.entities if entity.label != UNKNOWN}

    def checked(entity: Entity) -> Entity:
        is_in_gold = not ends.isdisjoint(range(entity.start + 1, entity.end + 1))
        is_kept = is_in_gold or entity.label in _ADJECTIVES | FIGURES
        return entity if is_kept else entity._replace(label=UNKNOWN)

    return Marked(refined.text, list(map(checked, refined.entities)))


def names_only(doc: Doc) -> Doc:
    """Leave the figures open, or the model would learn the draft's mistakes many times over."""
    names = [entity for entity in entities_of(doc) if entity.label not in FIGURES]
    set_entities(doc, names, unknown_tokens(doc))
    doc.user_data[ANNOTATED_LABELS] = sorted(set(LABELS) - FIGURES)
    return doc


def seconded(taught: Marked, draft: Language) -> Marked:
    """The second teacher's figures, and those of its names on which the draft agrees."""
    theirs, ours = set(taught.entities), set(Marked.of(draft(taught.text)).entities)
    kept = {it for it in theirs if it.label in FIGURES or it in ours}
    disputed = {
        Entity(*it[:2], UNKNOWN) for it in (theirs | ours) - kept if it.label not in FIGURES
    }
    return Marked(taught.text, sorted(kept | disputed))
