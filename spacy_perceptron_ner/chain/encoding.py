"""Tag encodings, stated once for reading files, writing them and decoding."""

from typing import Literal, NamedTuple

# A token's role in its entity.
BEGIN, INSIDE, LAST, UNIT = ROLES = range(4)
OPENING_ROLES = (BEGIN, UNIT)
CLOSING_ROLES = (LAST, UNIT)

EncodingName = Literal["io", "iob", "bilou"]


class Encoding(NamedTuple):
    """The prefix that an encoding gives to each of the four roles."""

    prefixes: str

    @property
    def separates_neighbours(self) -> bool:
        """Whether two adjacent entities with one label can be told from a single entity."""
        return self.prefixes[BEGIN] != self.prefixes[INSIDE]

    def roles(self, prefix: str) -> tuple[int, ...]:
        """The roles that a prefix can stand for."""
        return tuple(role for role in ROLES if self.prefixes[role] == prefix)


ENCODINGS = {
    "io": Encoding("IIII"),
    "iob": Encoding("BIIB"),
    "bilou": Encoding("BILU"),
    "iobes": Encoding("BIES"),
    "bmes": Encoding("BMES"),
}


def span_roles(length: int) -> list[int]:
    """The role of each token in an entity of this length."""
    return [UNIT] if length == 1 else [BEGIN, *[INSIDE] * (length - 2), LAST]
