"""Learning from spans that are known to be wrong."""

from collections.abc import Sequence

import numpy as np

from ..chain.states import FORBIDDEN, spans_of
from ..chain.viterbi import SpanPenalty, best_path
from ..chain.weights import TrainingWeights
from ..learners.batch import Batch


def rule_out(
    spans: Sequence[tuple[int, int, int]], weights: TrainingWeights, batch: Batch, margin: float
) -> None:
    """Where the model leans towards a wrong span, make its best alternative the gold there."""
    firsts = np.array([start for start, _, _ in spans])
    for piece_start, piece_end in batch.pieces.tolist():
        starting = np.flatnonzero((firsts >= piece_start) & (firsts < piece_end))
        wrong = [
            (start - piece_start, end - piece_start, label)
            for start, end, label in map(spans.__getitem__, starting.tolist())
            if end <= piece_end
        ]
        if not wrong:
            continue
        gold, offsets = batch.gold[piece_start:piece_end], batch.offsets[piece_start:]
        keys = batch.keys[offsets[0] :]
        scores, transitions = weights.lattice(keys, offsets[: len(gold) + 1] - offsets[0])
        scores[~batch.allowed[gold]] = FORBIDDEN
        tempted, avoiding = (
            best_path(scores, transitions, [SpanPenalty(*span, score) for span in wrong])
            for score in (max(margin, 1), float(FORBIDDEN))
        )
        if any(tuple(span) in wrong for span in spans_of(tempted).tolist()):
            # Beyond the span too, or a longer alternative would be learned without a margin.
            np.copyto(gold, avoiding, where=tempted != avoiding)
