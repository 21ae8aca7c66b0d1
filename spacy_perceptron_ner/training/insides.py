"""Learning nested entities: the inside of an entity is one more example, with its inner ones."""

from collections.abc import Iterator, Sequence

from ..corpus.docs import IOB_OUTSIDE
from ..features.tokens import ENTITY_IOB, SENTENCE_START
from ..model.docs import given_column
from ..model.nesting import Nesting
from .gold import Gold, set_spans


def widened(nesting: Nesting, golds: Sequence[Gold]) -> Nesting:
    """With room for all the nesting in the examples."""
    depth, shortest = nesting.depth, dict(nesting.shortest)
    for gold in golds:
        for layer, (start, end, label), inner in gold.nests:
            if inner:
                depth = max(depth, layer + 2)
                shortest[label] = min(shortest.get(label, 2), end - start)
    return Nesting(depth, shortest)


def inside_golds(golds: Sequence[Gold], nesting: Nesting, given: Sequence[str]) -> Iterator[Gold]:
    """An example for each entity that the model would look into, whether it holds any or not."""
    for gold in golds if nesting.shortest else ():
        columns = {name: given_column(name, [gold.column(name)]) for name in given}
        for layer, outer, inner in gold.nests:
            start, end, label = outer
            if layer + 1 < nesting.depth and nesting.may_hold(label, end - start):
                rows = gold.rows[start:end].copy()
                rows[:, SENTENCE_START], rows[:, ENTITY_IOB] = 0, IOB_OUTSIDE
                set_spans(rows, inner, start)
                own = {name: column[start:end] for name, column in columns.items()}
                yield gold._replace(rows=rows, nests=(), outer=outer, outer_columns=own)
