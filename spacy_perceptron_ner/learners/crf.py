"""The linear-chain conditional random field (Lafferty, McCallum and Pereira 2001)."""

from ..chain.expectations import ForwardBackward
from ..chain.weights import TrainingWeights
from .descent import Descent, Gradient, Step


class CRF(Descent):
    def gradient(self, weights: TrainingWeights, step: Step) -> Gradient:
        """What the paths that the annotation allows expect, less what all paths expect."""
        expect = ForwardBackward(weights.transitions)
        allowed, free = expect(step.scores + step.masks), expect(step.scores + step.costs)
        return Gradient(
            free.log_total - allowed.log_total,
            allowed.states - free.states,
            allowed.transitions - free.transitions,
        )
