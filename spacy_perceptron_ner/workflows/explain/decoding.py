"""Why the recogniser chose each entity over the next best reading of the text."""

from collections.abc import Iterator
from dataclasses import replace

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
from ...corpus import CHUNKS, Entity, tags
from ...corpus.docs import strings_of, tokenize
from ...errors import InputError
from ...features.naming import FeatureNames
from ...features.tokens import Tokens
from ...model.docs import tokens_of
from ...model.recognizer import Recognizer
from ...pipeline.ner.component import PerceptronNER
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
    ner = recogniser_of(nlp)
    doc = tokenize(nlp, text, "text") if isinstance(text, str) else text.copy()
    for _, component in nlp.pipeline[: nlp.pipe_names.index(ner.name)]:
        doc = component(doc)
    if expected is not None:
        return [_Decoding(ner, doc).explain_expected(Entity(*expected))]
    return list(_Decoding(ner, doc).explain_found()) if len(doc) else []


class _Decoding:
    """One Doc's lattice and best path. Entities here are by place in the layout."""

    def __init__(self, ner: PerceptronNER, doc: Doc) -> None:
        model, settings = ner.current_model, ner.settings
        self._doc, self._model, self._weights = doc, model, model.weights
        tokens = tokens_of([doc], model.features.given, presets=settings.keeps_presets)
        recognizer = Recognizer(model)
        scored = recognizer.score(tokens)
        self._first_pass = scored.scores.copy()
        self._path = recognizer.decode(scored, settings)
        self._scores, self._layout = scored.scores, scored.layout
        self._outside = np.flatnonzero(self._path == OUTSIDE)
        self._names = self._feature_names(tokens)
        every = replace(settings, confidence=True, min_confidence=0)
        spans, confidences = recognizer.entities(scored, self._path, every)
        self._confidences = dict(zip(spans[:, 0].tolist(), confidences.tolist(), strict=True))
        self._reported = set(recognizer.entities(scored, self._path, settings).spans[:, 0].tolist())

    def _feature_names(self, tokens: Tokens) -> FeatureNames:
        doc = self._doc
        texts = {
            *(strings_of(doc, "TAG") if "pos" in tokens.given else ()),
            *doc.user_data.get(CHUNKS, ()),
        }
        by_value = {hash_string(text) % 2**32: text for text in texts}
        return FeatureNames(self._model.features, tokens, strings_of(doc, "ORTH"), by_value)

    def explain_found(self) -> Iterator[Explanation]:
        for start, end, label in spans_of(self._path).tolist():
            if self._layout.origin[start] in self._reported:
                yield self._explain(SpanPenalty(start, end, label, _BANNED))

    def explain_expected(self, entity: Entity) -> Explanation:
        labels, span = self._model.labels, self._doc.char_span(entity.start, entity.end)
        if entity.label not in labels:
            raise InputError(f"The model has no label {entity.label!r}, only {', '.join(labels)}")
        places = np.flatnonzero(np.isin(self._layout.origin, [token.i for token in span or ()]))
        if not len(places):
            shown = self._doc.text[entity.start : entity.end]
            raise InputError(f"{shown!r} does not begin and end where tokens do")
        start, end, label = int(places[0]), int(places[-1]) + 1, labels.index(entity.label)
        states = [state_of(label, role) for role in span_roles(end - start)]
        if np.isneginf(self._scores[range(start, end), states]).any():
            raise InputError(f"{span.text!r} crosses a sentence start, or overlaps a preset entity")
        is_found = self._path[start:end].tolist() == states
        return self._explain(SpanPenalty(start, end, label, _BANNED if is_found else _FORCED))

    def _explain(self, penalty: SpanPenalty) -> Explanation:
        """Compare the best path with the best under a penalty."""
        start, end, label, score = penalty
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
        origin, doc = self._layout.origin, self._doc
        contributions = [*self._features(places, paths), *self._transitions(places, paths)]
        return Explanation(
            Span(doc, origin[start], origin[end - 1] + 1, self._model.labels[label]),
            self._confidences[origin[start]] if score < 0 else None,
            [self._word(place) for place in places if origin[place] >= 0],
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
        return "" if token < 0 else self._doc[token].text

    def _tag(self, state: Integer) -> str:
        if state == OUTSIDE:
            return tags.O_TAG
        role, label = role_of(state), label_of(state)
        return f"{ENCODINGS[self._model.encoding].prefixes[role]}-{self._model.labels[label]}"


def _contested(paths: Ints, start: int, end: int) -> tuple[int, int]:
    """The shortest stretch of whole entities that holds a span and all that two paths differ in."""
    differing = np.flatnonzero(paths[0] != paths[1]).tolist()
    start, end = min(start, differing[0]), max(end, differing[-1] + 1)
    while not opens(paths[:, start]).all():
        start -= 1
    while not closes(paths[:, end - 1]).all():
        end += 1
    return start, end
