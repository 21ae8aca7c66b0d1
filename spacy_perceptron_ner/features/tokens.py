"""The core's input: the tokens of some documents, as arrays."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from ..chain.arrays import Hashes, Ints, Longs
from ..kernel import kernel
from .spelling import Spellings

# The columns of a token's row: any 64-bit id of its word, 1 at a sentence start, spaCy's IOB code
# for an entity that is set already, and 1 if a single space follows.
WORD, SENTENCE_START, ENTITY_IOB, SPACE_AFTER = range(4)
TOKEN_COLUMNS = 4

# Given for the inside of an entity, when that is read for the entities that it holds.
WITHIN = "within"

# Spells the tokens at some positions. It is asked only for words that are new.
Speller = Callable[[Ints], Spellings]


class Tokens(NamedTuple):
    rows: Longs  # [token, column]
    lengths: Ints  # The number of tokens in each document.
    spell: Speller
    given: Mapping[str, Hashes] = MappingProxyType({})  # "pos", "chunk" or WITHIN, by token.


@kernel
def is_preset(rows: Longs, token: int) -> bool:
    """Whether a token is blocked or part of an entity already: IOB codes 1 and 3."""
    return rows[token, ENTITY_IOB] & 1 != 0
