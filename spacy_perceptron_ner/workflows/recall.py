"""Trading precision for recall, where a dev set shows that it pays."""

from collections.abc import Callable

from ..pipeline.ner.component import PerceptronNER
from .score import Tally

# Bonuses for starting an entity, in log-odds, and what a dev set must show for one to be kept.
_BONUSES = (0.5, 1.0, 1.5, 2.0, 3.0, 4.0)
_ENOUGH_ENTITIES, _CLEAR_GAIN = 100, 1.0


def favour_recall(ner: PerceptronNER, score: Callable[[], Tally]) -> Tally:
    """Make entities cheaper to start, if the dev set clearly gains. Return its tally.

    A model that learned from sparse labels, or from names that repeat, is too shy on new text.
    """
    plain, tally = ner.current_model, score()
    chosen, best = plain, tally
    precision, recall, plain_f1 = tally.scores()
    if precision > recall + _CLEAR_GAIN and tally.gold.total() >= _ENOUGH_ENTITIES:
        for bonus in _BONUSES:
            ner.current_model = plain.with_bias(bonus, ner.marked_labels or plain.labels)
            tally = score()
            precision, recall, f1 = tally.scores()
            if f1 > max(best.scores().f1, plain_f1 + _CLEAR_GAIN):
                chosen, best = ner.current_model, tally
            if recall > precision:
                break
    ner.current_model = chosen
    return best
