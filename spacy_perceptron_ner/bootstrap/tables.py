"""Tables of scores, in which the name of a place may stand for its team."""

import re

import numpy as np

from ..chain.arrays import Flags
from .examples import Examples
from .matrix import Reals
from .text import BREAK

# The `between` of a name that follows a line break or a number, and comes before a number.
_CELL = re.compile(rf"[{BREAK}0]\S* 0\S*")
_FEWEST_ROWS = 3
# A table is one of teams if it has more than one organisation, and another for so many places.
_PLACES_PER_ORGANISATION = 10


class Tables:
    """Runs of names with a number after each. Their neighbours say nothing of their labels."""

    def __init__(self, examples: Examples) -> None:
        is_cell = [kind == "between" and bool(_CELL.fullmatch(v)) for kind, v in examples.features]
        is_row = np.diff(examples.matrix.only(np.array(is_cell, np.bool_)).offsets) > 0
        self._run = np.cumsum(~is_row)
        self.is_row: Flags = is_row & (self._totals(is_row) >= _FEWEST_ROWS)

    def _totals(self, values: Reals | Flags) -> Reals:
        return np.bincount(self._run, values).astype(float)[self._run]

    def teams(self, is_place: Reals, is_organisation: Reals) -> Flags:
        """The places that are listed with organisations, given each example's chance of either.

        A place lends its name to an organisation, and never the reverse, so a few are enough.
        """
        places, organisations = (self._totals(x * self.is_row) for x in (is_place, is_organisation))
        has_teams = organisations > 1 + places / _PLACES_PER_ORGANISATION
        return self.is_row & has_teams & (is_place + is_organisation > 0.5)
