"""Gold tokens from a column file, split again as the pipeline would split them in raw text."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from spacy.language import Language

from ..corpus.docs import IOB_BEGIN, IOB_INSIDE
from ..features.tokens import ENTITY_IOB, SENTENCE_START, SPACE_AFTER, WORD
from .gold import Gold

Retokenizer = Callable[[Gold], Gold]


def retokenizer_for(nlp: Language) -> Retokenizer:
    @lru_cache(maxsize=2**18)
    def split(word_id: int) -> tuple[str, ...]:
        word = nlp.vocab.strings[word_id]
        return (word,) if word.isalpha() else tuple(token.text for token in nlp.make_doc(word))

    def retokenize(gold: Gold) -> Gold:
        if not gold.example.reference.has_unknown_spaces or gold.doc().vocab is not nlp.vocab:
            return gold
        pieces = list(map(split, gold.rows[:, WORD].tolist()))
        counts = list(map(len, pieces))
        if sum(counts) == len(counts):
            return gold
        rows = np.repeat(gold.rows, counts, axis=0)
        # The pieces join the vocabulary each time, since a memory zone takes them out again.
        added = [nlp.vocab.strings.add(piece) for each in pieces if len(each) > 1 for piece in each]
        rows[np.repeat(np.greater(counts, 1), counts), WORD] = np.array(added, np.uint64)
        is_added = np.diff(np.repeat(np.arange(len(counts)), counts), prepend=-1) == 0
        rows[is_added, SENTENCE_START] = 0
        rows[:-1][is_added[1:], SPACE_AFTER] = 0
        rows[is_added & (rows[:, ENTITY_IOB] == IOB_BEGIN), ENTITY_IOB] = IOB_INSIDE
        return gold._replace(rows=rows)

    return retokenize
