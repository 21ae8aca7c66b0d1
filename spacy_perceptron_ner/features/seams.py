"""Words that a line break or an invisible space has cut in pieces."""

from collections.abc import Iterable
from itertools import accumulate, pairwise

import numpy as np
from spacy.strings import hash_string

from ..chain.arrays import Ints
from . import marks
from .plain import SOFT_HYPHEN
from .roles import SEAM, TAIL, WORD
from .spelling import ATTRIBUTES, CASE, LOWER_CASE, MARK, spellings_of
from .tokens import ENTITY_IOB, SPACE_AFTER, TOKEN_COLUMNS, Tokens
from .tokens import WORD as WORD_ID
from .words import WordTable


def joined(pieces: Iterable[str]) -> str:
    return "".join(piece.rstrip("-") for piece in pieces)


def mend(tokens: Tokens, words: WordTable, types: Ints, roles: Ints) -> None:
    """Give the first piece of each cut word the type of the whole, and the others the role TAIL.

    The lexicon tells "Luxem-bourg" from "London-based". Of a word that it lacks, the pieces are
    one word if they go on in lower case.
    """
    cut_words = _cut_words(tokens, words, types, roles)
    if not cut_words:
        return
    spelt = tokens.spell(np.array([piece for pieces in cut_words for piece in pieces], np.int32))
    texts = [spelt.text(piece) for piece in range(len(spelt.starts))]
    bounds = pairwise(accumulate(map(len, cut_words), initial=0))
    wholes = [joined(texts[start:end]) for start, end in bounds]
    whole_types = _types_of(wholes, words)
    cases, classes = words.attributes[CASE], words.attributes[len(ATTRIBUTES) :]
    for pieces, whole, whole_type in zip(cut_words, wholes, whole_types, strict=True):
        goes_on = (cases[types[pieces[1:]]] == LOWER_CASE).all()
        is_compound = SOFT_HYPHEN not in whole and classes[:, types[pieces]].any(axis=0).all()
        if classes[:, whole_type].any() or (goes_on and not is_compound):
            types[pieces[0]], roles[pieces[0] + 1 : pieces[-1] + 1] = whole_type, TAIL


def _cut_words(tokens: Tokens, words: WordTable, types: Ints, roles: Ints) -> list[list[int]]:
    """The tokens of each run of words that seams alone part."""
    rows, found = tokens.rows, list[list[int]]()
    is_word = (roles == WORD) & (words.attributes[CASE, types] >= LOWER_CASE)
    pieces, seams = np.flatnonzero(is_word), np.flatnonzero(roles == SEAM)
    is_invisible = words.attributes[MARK, types[seams]] & marks.INVISIBLE != 0
    ends = np.cumsum(tokens.lengths)
    for seam, rank, invisible in zip(seams, pieces.searchsorted(seams), is_invisible, strict=True):
        if not 0 < rank < len(pieces):
            continue
        left, right = pieces[rank - 1 : rank + 1].tolist()
        if invisible and (right - left > 2 or rows[left : seam + 1, SPACE_AFTER].any()):
            continue
        is_preset = (rows[left : right + 1, ENTITY_IOB] & 1).any()
        if is_preset or np.ptp(ends.searchsorted((left, right), "right")):
            continue
        if found and found[-1][-1] == left:
            found[-1].append(right)
        else:
            found.append([left, right])
    return found


def _types_of(texts: list[str], words: WordTable) -> list[int]:
    rows = np.zeros((len(texts), TOKEN_COLUMNS), np.uint64)
    rows[:, WORD_ID] = np.fromiter(map(hash_string, texts), np.uint64)
    tokens = Tokens(
        rows, np.array([len(texts)], np.int32), lambda new: spellings_of([texts[i] for i in new])
    )
    return words.types_of(tokens).tolist()
