"""An encoding's tags, for models that share out probability among tags instead of states."""

from functools import cache

import numpy as np

from .arrays import Floats
from .encoding import Encoding
from .states import FORBIDDEN, legal_transitions, same_tag, state_of


class TagSet:
    """Tag 0 is outside. A legal sequence of tags is exactly one path of states."""

    def __init__(self, encoding: Encoding, label_count: int) -> None:
        tied, spare = same_tag(encoding, label_count), slice(state_of(label_count, 0), None)
        firsts = tied.argmax(axis=1)
        firsts[spare] = 0
        # The first state that has each tag, and the tag of each state: 0 for a spare one.
        states, of_state = np.unique(firsts, return_inverse=True)
        self.states, self.of_state = states.astype(np.int32), of_state.astype(np.int32)
        self.has_tag = tied[:, self.states]  # [state, tag]
        self._legal = legal_transitions(encoding, label_count)
        self._steps = np.nonzero(self._legal == 0)
        self.may_follow = self.between_tags(self._legal) == 0

    def between_tags(self, transitions: Floats) -> Floats:
        """The transitions between tags, from those between states."""
        narrowed = np.full((len(self.states),) * 2, FORBIDDEN)
        before, after = self._steps
        narrowed[self.of_state[before], self.of_state[after]] = transitions[before, after]
        return narrowed

    def between_states(self, transitions: Floats) -> Floats:
        """The reverse of `between_tags`."""
        return transitions[np.ix_(self.of_state, self.of_state)] + self._legal


tagset_of = cache(TagSet)
