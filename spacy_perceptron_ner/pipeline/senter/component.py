"""The `rule_senter` component: sentence starts that know about abbreviations."""

from collections.abc import Callable

import numpy as np
from spacy.attrs import SENT_START
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ...features.tokens import SENTENCE_START, WORD
from ...model.docs import TOKEN_ATTRIBUTES
from ...tokenizer.sentences import mark_sentences
from ...tokenizer.traits import Traits

_MOST_WORDS = 200_000
_NO_START = np.uint64(2**64 - 1)


class RuleSenter(Pipe):
    """Decides `is_sent_start` for each token where nothing has decided it yet."""

    def __init__(self, lang: str, name: str, *, scorer: Callable | None = None) -> None:
        self.lang, self.name, self.scorer = lang, name, scorer
        self._traits = Traits(lang)
        self._by_id: dict[int, int] = {}

    def __call__(self, doc: Doc) -> Doc:
        """Set the sentence starts of a Doc."""
        rows = doc.to_array(TOKEN_ATTRIBUTES).reshape(-1, len(TOKEN_ATTRIBUTES))
        if len(self._by_id) > _MOST_WORDS:
            self._by_id = {}
        words, by_id, strings = rows[:, WORD].tolist(), self._by_id, doc.vocab.strings
        for word in set(words).difference(by_id):
            by_id[word] = self._traits.of(strings[word])
        traits = np.fromiter(map(by_id.__getitem__, words), np.int64, len(words))
        mark_sentences(traits, rows, np.array([len(words)], np.int32))
        starts = rows[:, SENTENCE_START]
        return doc.from_array([SENT_START], np.where(starts, starts, _NO_START))
