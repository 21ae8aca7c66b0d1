"""Learning which markup and which breaks a user's entities hold."""

import numpy as np

from ..chain.arrays import Longs
from ..corpus.docs import IOB_BEGIN, IOB_INSIDE
from ..features.layout import Layout
from ..features.roles import FIRST_BREAK, FIRST_MARKUP, ROLES, SPACING, WORD

# A role is literal once entities hold this share of its tokens. Less is an annotator's slip.
_SHARE = 0.01


class LiteralRoles:
    """Counts the tokens of each role, and those that a gold entity cannot do without."""

    def __init__(self, names: list[str]) -> None:
        self._given = names
        self._seen, self._held = np.zeros((2, len(ROLES)), np.int64)

    def count(self, iob: Longs, layout: Layout) -> None:
        """An entity passes over markup as it is, so that counts only at its ends."""
        roles = layout.roles
        self._seen += np.bincount(roles, minlength=len(ROLES))
        if roles.max(initial=WORD) <= SPACING:
            return
        goes_on = np.append(iob[1:] == IOB_INSIDE, False)
        is_inner = (iob == IOB_INSIDE) & goes_on
        is_end = ((iob == IOB_BEGIN) | (iob == IOB_INSIDE)) & ~is_inner
        is_held = np.where(roles >= FIRST_BREAK, is_inner, is_end)
        self._held += np.bincount(roles[is_held], minlength=len(ROLES))

    def names(self) -> list[str]:
        is_held = self._held > _SHARE * self._seen
        return [
            name
            for role, name in enumerate(ROLES)
            if role >= FIRST_MARKUP and (name in self._given or is_held[role])
        ]
