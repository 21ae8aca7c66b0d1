"""Scoring any spaCy pipeline against annotated documents."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.attrs import SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc, Span

from ...corpus import CHUNKS, MISALIGNED, Entity, encode
from ...corpus.docs import bare_doc, unknown_tokens
from ...corpus.nesting import outermost
from ...errors import InputError
from ...training.gold import ANNOTATED_LABELS
from ..pipelines import recognisers_of
from ..score import Tally
from .labels import LabelMap


class Outcome(NamedTuple):
    """A gold document's entities beside the pipeline's, by character offsets."""

    doc: Doc
    gold: set[Entity]
    found: dict[Entity, float | None]  # With its confidence, if the pipeline gives one.
    excused: int = 0  # Predictions left out of `found`, because the gold cannot judge them.

    def on_tokens(self, entities: Iterable[Entity]) -> list[Entity]:
        """Entities by the gold tokens that they touch, in order."""
        return sorted(
            Entity(span.start, span.end, entity.label)
            for entity in entities
            if (span := _touched(self.doc, entity))
        )

    def tags(self, entities: Iterable[Entity]) -> list[str]:
        return encode(outermost(self.on_tokens(entities)), len(self.doc))


class TestSet:
    """Gold documents, prepared once so that a pipeline can be scored after every epoch.

    A document from a column file keeps its tokens, sentences and columns. One that came with its
    text is tokenized by the pipeline. A prediction where the gold is unknown is neither right nor
    wrong, unless the test is `strict`. Predictions are read from `doc.spans[spans_key]` if that
    is given or the recogniser writes there, and otherwise from `doc.ents`. With `trim`, they lose
    a leading "the" and a trailing "'s", which OntoNotes counts as part of a name and few others do.
    """

    __test__ = False

    def __init__(
        self,
        nlp: Language,
        golds: Iterable[Doc],
        *,
        sentences: bool = True,
        strict: bool = False,
        labels: LabelMap | None = None,
        trim: bool = False,
        spans_key: str | None = None,
    ) -> None:
        self._nlp, self.golds, self._strict = nlp, list(golds), strict
        self._labels, self._trim = labels or LabelMap(), trim
        settings = [ner.settings for ner in recognisers_of(nlp)]
        self.spans_key = spans_key or (settings[-1].spans_key if settings else None)
        self._has_confidence = any(each.confidence for each in settings)
        self._inputs = [self._input(gold, sentences) for gold in self.golds]
        self._entities = [self._gold_entities(gold) for gold in self.golds]
        self._unknown = [
            set()
            if self.spans_key in gold.spans and not gold.has_annotation("ENT_IOB")
            else set(unknown_tokens(gold))
            for gold in self.golds
        ]

    def _input(self, gold: Doc, sentences: bool) -> Doc:
        doc = bare_doc(self._nlp, gold)
        if not gold.has_unknown_spaces:
            return doc
        columns = [TAG, SENT_START] if sentences else [TAG]
        doc.from_array(columns, gold.to_array(columns))
        if CHUNKS in gold.user_data:
            # Copying a Doc goes through a tuple far faster than through a list.
            doc.user_data[CHUNKS] = tuple(gold.user_data[CHUNKS])
        return doc

    def _gold_entities(self, gold: Doc) -> set[Entity]:
        spans = gold.spans.get(self.spans_key, gold.ents)
        entities = [*map(_entity, spans), *gold.user_data.get(MISALIGNED, ())]
        return {
            Entity(start, end, scored)
            for start, end, label in entities
            if (scored := self._labels(label))
        }

    def predictions(self) -> Iterator[Doc]:
        return self._nlp.pipe(doc.copy() for doc in self._inputs)

    def outcomes(self) -> Iterator[Outcome]:
        each = zip(self.golds, self._entities, self._unknown, self.predictions(), strict=True)
        for gold, entities, unknown, doc in each:
            found = self._found(doc)
            excused = [] if self._strict else self._unjudged(found.keys() - entities, gold, unknown)
            for entity in excused:
                del found[entity]
            yield Outcome(gold, entities, found, len(excused))

    def _found(self, doc: Doc) -> dict[Entity, float | None]:
        key = self.spans_key
        if key is not None and key not in doc.spans:
            raise InputError(f"`spans_key`: the pipeline sets no doc.spans[{key!r}]")
        return {
            _entity(_trimmed(span) if self._trim else span)._replace(label=label): (
                span._.confidence if self._has_confidence else None
            )
            for span in (doc.ents if key is None else doc.spans[key])
            if (label := self._labels(span.label_))
        }

    def _unjudged(self, wrong: set[Entity], gold: Doc, unknown: set[int]) -> list[Entity]:
        """The predictions that lie on unknown tokens, or whose label was not annotated."""
        annotated = gold.user_data.get(ANNOTATED_LABELS)
        judged = None if annotated is None else set(map(self._labels, annotated))
        return [
            entity
            for entity in wrong
            if (judged is not None and entity.label not in judged)
            or (unknown and all(token.i in unknown for token in _touched(gold, entity) or ()))
        ]

    def tally(self, *, with_tokens: bool = True) -> Tally:
        tally = Tally()
        for outcome in self.outcomes():
            tally.add_entities(outcome.gold, outcome.found)
            if with_tokens:
                tally.add_tags(outcome.tags(outcome.gold), outcome.tags(outcome.found))
        return tally


def _entity(span: Span) -> Entity:
    return Entity(span.start_char, span.end_char, span.label_)


def _trimmed(span: Span) -> Span:
    span = span[1:] if len(span) > 1 and span[0].lower_ == "the" else span
    return span[:-1] if len(span) > 1 and span[-1].lower_ in ("'s", "’s") else span


def _touched(doc: Doc, entity: Entity) -> Span | None:
    return doc.char_span(entity.start, entity.end, alignment_mode="expand")
