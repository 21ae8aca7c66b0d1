"""The likeliest taggings of each sentence."""

from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...chain.ranking import best_paths
from ...corpus.tags import O_TAG
from ...errors import InputError
from ...features.words import GAP_TYPE
from ...model.docs import tokens_of
from ...model.recognizer import Recognizer
from ..pipelines import recogniser_of
from .decoding import doc_for_recogniser, tag_of

MAX_TAGGINGS = 1000


class Tagging(NamedTuple):
    tags: list[str]
    probability: float


class RankedSentence(NamedTuple):
    """The words that the recogniser reads, and their taggings, likeliest first."""

    words: list[str]
    taggings: list[Tagging]

    def to_json(self) -> dict[str, Any]:
        return {"words": self.words, "taggings": [each._asdict() for each in self.taggings]}

    def __str__(self) -> str:
        def marked(word: str, tag: str) -> str:
            shown = repr(word) if word.isspace() else word
            return shown if tag == O_TAG else f"{shown}/{tag}"

        return "\n".join(
            f"{probability:9.3g}  {' '.join(map(marked, self.words, tags))}"
            for tags, probability in self.taggings
        )


def best_taggings(nlp: Language, text: str | Doc, best: int = 5) -> list[RankedSentence]:
    """For each sentence, its `best` likeliest taggings. Earlier components run first."""
    if not 1 <= best <= MAX_TAGGINGS:
        raise InputError(f"`best` must be from 1 to {MAX_TAGGINGS}, not {best}")
    ner, doc = recogniser_of(nlp), doc_for_recogniser(nlp, text)
    model, settings = ner.current_model, ner.settings
    recognizer, weights = Recognizer(model), model.weights
    tokens = tokens_of([doc], model.features.given, presets=settings.keeps_presets)
    scored = recognizer.score(tokens)
    recognizer.decode(scored, settings)  # For the votes of the second pass.
    sentences, temperature = [], model.temperature / weights.unit
    edges = np.flatnonzero(np.diff(scored.layout.types == GAP_TYPE)) + 1
    for start, end in edges.reshape(-1, 2):
        origin = scored.layout.origin[start:end]
        paths = best_paths(scored.scores[start:end], weights.transitions, temperature, best)
        taggings = [
            Tagging([tag_of(model, state) for state in path[origin >= 0]], probability)
            for path, probability in paths
        ]
        sentences.append(RankedSentence([doc[i].text for i in origin[origin >= 0]], taggings))
    return sentences
