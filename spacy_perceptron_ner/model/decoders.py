"""How the locally normalised learners decode."""

from ..chain.encoding import ENCODINGS
from ..chain.tagset import tagset_of
from ..learners.maxent import BACKWARDS, FORWARDS, INDEPENDENT, LocalDecoder
from .model import Model

DIRECTIONS = {
    "memm": FORWARDS,
    "maxent": FORWARDS,
    "maxent_backward": BACKWARDS,
    "maxent_independent": INDEPENDENT,
}


def decoder_for(model: Model) -> LocalDecoder | None:
    """None if Viterbi can take the scores as they are."""
    direction = DIRECTIONS.get(model.learner, INDEPENDENT)
    if direction == INDEPENDENT:
        return None
    tagset = tagset_of(ENCODINGS[model.encoding], len(model.labels))
    return LocalDecoder(tagset, model.weights, direction, is_greedy=model.learner != "memm")
