"""Likely mistakes in annotation, judged by models that have not seen the document."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...chain.encoding import BEGIN, INSIDE, LAST, UNIT
from ...chain.states import OUTSIDE, state_of
from ...corpus import Entity, entities_of, place_of
from ...corpus.docs import unknown_tokens
from ...model.docs import tokens_of
from ...model.recognizer import Recognizer
from ...settings import Settings
from ...training.gold import ANNOTATED_LABELS
from ..evaluate.mistakes import kind_of, overlapping
from ..pipelines import recogniser_of
from .folds import held_out, split
from .mentions import UNMARKED, Mentions

FOLDS, EPOCHS = 10, 6
INCONSISTENT = "inconsistent"
# The score of an entity that the model cannot give at all, in log-odds against none.
_IMPOSSIBLE = -10.0
_CONTEXT_TOKENS = 8


class Flag(NamedTuple):
    """A stretch of a document as it is annotated, and a likelier reading. Entities count tokens."""

    score: float  # Above 0, the evidence is for the suggestion.
    kind: str
    doc: Doc
    annotated: list[Entity]
    suggested: list[Entity]
    elsewhere: Counter[str]

    @property
    def tokens(self) -> range:
        return _extent(self.annotated + self.suggested)

    def in_characters(self, entities: list[Entity]) -> list[Entity]:
        spans = [self.doc[start:end] for start, end, _ in entities]
        return [
            Entity(span.start_char, span.end_char, entity.label)
            for span, entity in zip(spans, entities, strict=True)
        ]

    def to_json(self) -> dict[str, Any]:
        doc, tokens, shown = self.doc, self.tokens, self.annotated or self.suggested
        span, place = doc[shown[0].start : shown[-1].end], place_of(doc[shown[0].start])
        context = doc[max(tokens.start - _CONTEXT_TOKENS, 0) : tokens.stop + _CONTEXT_TOKENS]
        return {
            "file": place and place.file,
            "line": place and place.line,
            **({"record": place.record} if place and place.record else {}),
            "text": span.text,
            "label": self.annotated[0].label if self.annotated else None,
            "suggested": self.suggested[0].label if self.suggested else None,
            "kind": self.kind,
            "score": round(self.score, 2),
            "start": span.start_char,
            "end": span.end_char,
            "suggested_spans": [
                entity._asdict() | {"text": doc[start:end].text}
                for entity, (start, end, _) in zip(
                    self.in_characters(self.suggested), self.suggested, strict=True
                )
            ],
            "elsewhere": {label or "O": count for label, count in self.elsewhere.most_common()},
            "context": context.text,
        }


def _extent(entities: list[Entity]) -> range:
    return range(min(each.start for each in entities), max(each.end for each in entities))


def audit(
    nlp: Language, docs: Sequence[Doc], *, folds: int = FOLDS, epochs: int = EPOCHS
) -> list[Flag]:
    """The doubtful places in documents that were read with `nlp`, the most doubtful first."""
    parts = split(docs, folds, recogniser_of(nlp).settings.seed)
    flags = held_out(nlp, parts, partial(_examine, Mentions(docs)), epochs)
    return sorted(chain(*flags), key=lambda flag: -flag.score)


class _Opinion:
    """What a model finds in a document, and what it thinks of any other entity there."""

    def __init__(self, recognizer: Recognizer, settings: Settings, doc: Doc) -> None:
        self._model = model = recognizer.model
        scored = recognizer.score(tokens_of([doc], model.features.given, presets=False))
        spans = recognizer.entities(scored, recognizer.decode(scored, settings), settings).spans
        self.found = {Entity(start, end, model.labels[n]) for start, end, n in spans.tolist()}
        is_token = scored.layout.origin >= 0
        self._tokens, self._scores = scored.layout.origin[is_token], scored.scores[is_token]

    def log_odds(self, entity: Entity) -> float:
        """For the entity, against its tokens being outside."""
        model = self._model
        scores = self._scores[slice(*self._tokens.searchsorted(entity[:2]))]
        if entity.label not in model.labels or not len(scores):
            return _IMPOSSIBLE
        roles = [BEGIN, *[INSIDE] * (len(scores) - 2), LAST] if len(scores) > 1 else [UNIT]
        states = state_of(model.labels.index(entity.label), np.array(roles))
        path, transitions = np.array([OUTSIDE, *states, OUTSIDE]), model.weights.transitions
        score = (scores[np.arange(len(scores)), states] - scores[:, OUTSIDE]).sum()
        score += (transitions[path[:-1], path[1:]] - transitions[OUTSIDE, OUTSIDE]).sum()
        log_odds = float(score) * model.weights.unit / model.temperature
        return log_odds if np.isfinite(log_odds) else _IMPOSSIBLE


def _examine(mentions: Mentions, nlp: Language, docs: list[Doc]) -> list[Flag]:
    ner = recogniser_of(nlp)
    recognizer, flags = Recognizer(ner.current_model), []
    for doc in docs:
        # Of flags that overlap only the strongest stays, and none is raised on unknown tokens.
        taken = set(unknown_tokens(doc))
        candidates = _flags(doc, _Opinion(recognizer, ner.settings, doc), mentions)
        for flag in sorted(candidates, key=lambda flag: -flag.score):
            if taken.isdisjoint(flag.tokens):
                taken.update(flag.tokens)
                flags.append(flag)
    return flags


def _flags(doc: Doc, opinion: _Opinion, mentions: Mentions) -> Iterator[Flag]:
    def flag(kind: str, annotated: list[Entity], suggested: list[Entity]) -> Flag:
        def lead(merit: Callable[[Entity], float]) -> float:
            return sum(map(merit, suggested)) - sum(map(merit, annotated))

        # Odds pile up over long names, which a model often cuts into the pieces that it knows.
        size = len(_extent(annotated + suggested)) * max(len(suggested), 1)
        score = lead(opinion.log_odds) / math.sqrt(size) + lead(partial(mentions.support, doc))
        elsewhere = mentions.elsewhere(doc, (annotated or suggested)[0])
        return Flag(score, kind, doc, annotated, suggested, elsewhere)

    gold, covered = set(entities_of(doc)), doc.user_data.get(ANNOTATED_LABELS)
    found = {entity for entity in opinion.found if covered is None or entity.label in covered}
    for group in overlapping(gold ^ found):
        annotated, suggested = ([each for each in group if each in side] for side in (gold, found))
        yield flag(kind_of(suggested, annotated), annotated, suggested)
    for pair in mentions.outvoted(doc):
        yield flag(INCONSISTENT, *([] if each.label == UNMARKED else [each] for each in pair))
