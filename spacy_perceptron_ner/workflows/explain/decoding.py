"""Why the recogniser chose each entity over the next best reading of the text."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from spacy.language import Language
from spacy.strings import hash_string
from spacy.tokens import Doc, Span

from ...chain.arrays import Integer, Ints
from ...chain.encoding import ENCODINGS, span_roles
from ...chain.states import (
    FORBIDDEN,
    OUTSIDE,
    closes,
    label_of,
    opens,
    role_of,
    spans_of,
    state_of,
)
from ...chain.viterbi import SpanPenalty, best_path
from ...corpus import CHUNKS, tags
from ...corpus.docs import tokenize
from ...errors import InputError
from ...features.naming import FeatureNames
from ...features.tokens import Tokens
from ...model.docs import tokens_of
from ...model.model import Model
from ...model.nested_recognizer import insides_of
from ...model.nesting import within_names
from ...model.recognizer import Recognizer
from ...settings import Settings
from ..pipelines import recogniser_of
from .explanation import Contribution, Explanation, Reading

# A rival reading may differ this many tokens to each side, which keeps long texts linear.
_RIVAL_REACH = 50
# More than any entity can lose by, and small enough to keep float32 sums exact.
_FORCED = 2.0**22
_BANNED = float(FORBIDDEN)

_VOTES = "second pass: the labels of the word's other mentions"


def explain(
    nlp: Language, text: str | Doc, expected: tuple[int, int, str] | None = None
) -> list[Explanation]:
    """Explain each entity that the recogniser finds, against the best reading without it.

    Given the start and end character and the label of an `expected` entity, explain only that one:
    if it is not found, against the best reading that has it. Earlier components run first.
    """
    ner, doc = recogniser_of(nlp), doc_for_recogniser(nlp, text)
    if expected is None and not len(doc):
        return []
    model, settings = ner.current_model, ner.settings
    tokens = tokens_of([doc], model.features.given, presets=settings.keeps_presets)
    decoding = _Decoding(Recognizer(model), settings, tokens, [doc[:]])
    if expected is None:
        return list(decoding.explain_found())
    start, end, label = expected
    if label not in model.labels:
        raise InputError(f"The model has no label {label!r}, only {', '.join(model.labels)}")
    span = doc.char_span(start, end, label)
    if span is None or not span.text.strip():
        raise InputError(f"{doc.text[start:end]!r} does not begin and end where tokens do")
    return [decoding.explain_expected(span)]


def doc_for_recogniser(nlp: Language, text: str | Doc) -> Doc:
    """A new Doc, as the components before the recogniser leave it."""
    ner = recogniser_of(nlp)
    doc = tokenize(nlp, text, "text") if isinstance(text, str) else text.copy()
    for _, component in nlp.pipeline[: nlp.pipe_names.index(ner.name)]:
        doc = component(doc)
    return doc


def tag_of(model: Model, state: Integer) -> str:
    if state == OUTSIDE:
        return tags.O_TAG
    return f"{ENCODINGS[model.encoding].prefixes[role_of(state)]}-{model.labels[label_of(state)]}"


class _Decoding:
    """The lattice and best path of the last span in `nest`: a whole Doc, or an entity's inside."""

    def __init__(
        self, recognizer: Recognizer, settings: Settings, tokens: Tokens, nest: list[Span]
    ) -> None:
        self._recognizer, self._settings, self._tokens = recognizer, settings, tokens
        self._model, self._weights = recognizer.model, recognizer.model.weights
        self._nest, self._text, self._tag = nest, nest[-1], partial(tag_of, self._model)
        scored = recognizer.score(tokens)
        self._first_pass = scored.scores.copy()
        self._path = recognizer.decode(scored, settings)
        self._scores, self._layout = scored.scores, scored.layout
        self._outside = np.flatnonzero(self._path == OUTSIDE)
        self._names = self._feature_names()
        every = replace(settings, confidence=True, min_confidence=0)
        spans, confidences = recognizer.entities(scored, self._path, every)
        # Each entity of the path, with its start, end and label by place, and its confidence.
        self._found = {
            self._span(*span): (places, confidence)
            for span, places, confidence in zip(
                spans.tolist(), spans_of(self._path).tolist(), confidences.tolist(), strict=True
            )
        }

    def _span(self, start: int, end: int, label: int) -> Span:
        first = self._text.start
        return Span(self._text.doc, first + start, first + end, self._model.labels[label])

    def _feature_names(self) -> FeatureNames:
        text = self._text
        chunks = text.doc.user_data.get(CHUNKS, ())[text.start : text.end]
        given = {hash_string(tag) % 2**32: tag for tag in {*(each.tag_ for each in text), *chunks}}
        given |= within_names(text.label_) if text.label else {}
        words = [token.text for token in text]
        return FeatureNames(self._model.features, self._tokens, words, given)

    def _inside(self, span: Span) -> "_Decoding | None":
        """None if the component does not look for entities in this one."""
        nesting, first = self._model.nesting, self._text.start
        is_searched = self._settings.spans_key is not None and len(self._nest) < nesting.depth
        if not (is_searched and nesting.may_hold(span.label_, len(span))):
            return None
        rows = np.array([[span.start - first, span.end - first, 0]], np.int32)
        tokens, _ = insides_of(self._tokens, rows, [span.label_])
        return _Decoding(self._recognizer, self._settings, tokens, [*self._nest, span])

    def explain_found(self) -> Iterator[Explanation]:
        for span, (_, confidence) in self._found.items():
            if confidence >= self._settings.min_confidence and span not in self._nest:
                yield self.explain_expected(span)
            if inside := self._inside(span):
                yield from inside.explain_found()

    def explain_expected(self, span: Span) -> Explanation:
        if span in self._found:
            (start, end, label), confidence = self._found[span]
            return self._explain(span, SpanPenalty(start, end, label, _BANNED), confidence)
        for outer in self._found:
            holds = outer.start <= span.start and span.end <= outer.end
            inside = self._inside(outer) if holds else None
            # On the same words, a missing label is a rival to the one that was found.
            if inside and (len(span) < len(outer) or span in inside._found):
                return inside.explain_expected(span)
        tokens = np.arange(span.start, span.end) - self._text.start
        places = np.flatnonzero(np.isin(self._layout.origin, tokens))
        if not len(places):
            raise InputError(f"{span.text!r} is markup, which is never an entity")
        start, end = int(places[0]), int(places[-1]) + 1
        label = self._model.labels.index(span.label_)
        states = [state_of(label, role) for role in span_roles(end - start)]
        if np.isneginf(self._scores[range(start, end), states]).any():
            raise InputError(
                f"{span.text!r} crosses a sentence start or a break, or overlaps a preset entity"
            )
        if self._path[start:end].tolist() == states:  # It was found, but for white space or markup.
            return self.explain_expected(next(it for it in self._found if it.end > span.start))
        return self._explain(span, SpanPenalty(start, end, label, _FORCED), None)

    def _explain(self, span: Span, penalty: SpanPenalty, confidence: float | None) -> Explanation:
        """Compare the best path with the best under a penalty."""
        start, end = penalty.start, penalty.end
        # Between two outside states, a stretch of the lattice decodes as it does in the whole.
        before, after = np.searchsorted(self._outside, (start - _RIVAL_REACH, end + _RIVAL_REACH))
        low = int(self._outside[max(before - 1, 0)])
        high = int(self._outside[min(after, len(self._outside) - 1)])
        near = slice(low + 1, high)
        paths = np.tile(self._path[low : high + 1], (2, 1))
        moved = penalty._replace(start=start - near.start, end=end - near.start)
        paths[1, 1:-1] = best_path(self._scores[near], self._weights.transitions, [moved])
        first, last = _contested(paths, start - low, end - low)
        places, paths = range(low + first, low + last), paths[:, first - 1 : last + 1]
        contributions = [*self._features(places, paths), *self._transitions(places, paths)]
        return Explanation(
            span,
            confidence,
            [self._word(place) for place in places if self._layout.origin[place] >= 0],
            self._reading(places, paths[0]),
            self._reading(places, paths[1]),
            sorted(contributions, key=lambda each: -abs(each.difference)),
        )

    # From here on, a path has the states at `places` and one more on each side.

    def _reading(self, places: range, path: Ints) -> Reading:
        states, transitions = path[1:-1], self._weights.transitions
        terms = np.append(self._scores[places, states], transitions[path[:-1], path[1:]])
        written = [self._tag(state) for state in states[self._layout.origin[places] >= 0]]
        return Reading(written, float(terms.sum(dtype=np.float64)) * self._weights.unit)

    def _features(self, places: range, paths: Ints) -> Iterator[Contribution]:
        weights = self._weights
        for place, states in zip(places, paths.T[1:-1], strict=True):
            if not states.any():
                continue
            names, keys = self._names.at(place)
            # Weights are relative to the outside state, which has no column of its own.
            rows = np.pad(weights.rows[weights.index.find(keys)], ((0, 0), (1, 0)))
            votes = self._scores[place, states] - self._first_pass[place, states]
            pairs, word = [*rows[:, states].tolist(), votes.tolist()], self._word(place)
            for name, pair in zip([*names, _VOTES], pairs, strict=True):
                if any(pair):
                    yield Contribution(word, name, *(each * weights.unit for each in pair))

    def _transitions(self, places: range, paths: Ints) -> Iterator[Contribution]:
        for step, place in enumerate(range(places.start, places.stop + 1)):
            moves = paths[:, step : step + 2]
            chosen, rival = (" → ".join(map(self._tag, move)) for move in moves)
            name = chosen if chosen == rival else f"{chosen}, against {rival}"
            pair = self._weights.transitions[moves[:, 0], moves[:, 1]].tolist()
            yield Contribution(
                self._word(place),
                f"transition {name}",
                *(each * self._weights.unit for each in pair),
            )

    def _word(self, place: int) -> str:
        token = self._layout.origin[place]
        return "" if token < 0 else self._text[int(token)].text


def _contested(paths: Ints, start: int, end: int) -> tuple[int, int]:
    """The shortest stretch of whole entities that holds a span and all that two paths differ in."""
    differing = np.flatnonzero(paths[0] != paths[1]).tolist()
    start, end = min(start, differing[0]), max(end, differing[-1] + 1)
    while not opens(paths[:, start]).all():
        start -= 1
    while not closes(paths[:, end - 1]).all():
        end += 1
    return start, end
