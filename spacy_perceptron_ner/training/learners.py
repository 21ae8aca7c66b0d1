"""The trainer for each value of `learner`."""

from ..learners.crf import CRF
from ..learners.maxent import Maxent
from ..learners.perceptron import Perceptron
from ..model.decoders import DIRECTIONS
from ..model.model import Model
from ..settings import Settings
from .retokenizer import Retokenizer
from .trainer import Learner, Trainer

# The `margin` setting counts perceptron updates. This many are worth a natural logarithm.
_UPDATES_PER_NAT = 20


def trainer_for(start: Model, settings: Settings, retokenize: Retokenizer | None) -> Trainer:
    name, margin = start.learner, settings.margin / _UPDATES_PER_NAT
    learner: Learner
    if name == "perceptron":
        learner = Perceptron(settings.margin, settings.dropout)
    elif name == "crf":
        learner = CRF(margin, settings.dropout)
    elif name in DIRECTIONS:
        learner = Maxent(margin, settings.dropout, direction=DIRECTIONS[name])
    else:
        from .counting import CountingTrainer

        return CountingTrainer(start, settings)
    return Trainer(start, settings, learner, retokenize)
