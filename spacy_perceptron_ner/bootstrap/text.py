"""Documents as lists of words, and what a whole corpus shows about each word's letter case."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from spacy.tokens import Doc

from ..corpus.docs import sentence_starts_of, strings_of

BREAK = "¶"

_SPACED_MARK = re.compile(r" ?([^\w ]) ?")
_OPENERS = frozenset('.!?:"“')
# A word is also an ordinary word if it is in lower case once in this many uses.
_ORDINARY_SHARE = 20


@lru_cache(maxsize=1 << 18)
def fold(word: str) -> str:
    """One spelling for "Inc.", "INC" and "inc", and one for any white space."""
    folded = "".join(word.lower().replace("’", "'").split())
    return folded.replace(".", "") or folded or BREAK


def fold_phrase(words: Iterable[str]) -> str:
    """The same whether or not a tokenizer has split at punctuation."""
    return _SPACED_MARK.sub(r"\1", " ".join(fold(word) for word in words if word != "."))


class Text:
    """A document's words, as written and folded."""

    def __init__(self, doc: Doc) -> None:
        self.words = strings_of(doc, "ORTH")
        self.folded = list(map(fold, self.words))
        self.spaces = doc.to_array("SPACY").astype(bool)
        self.starts = {0, *sentence_starts_of(doc)}

    def word(self, i: int) -> str:
        """An empty string beyond either end."""
        return self.words[i] if 0 <= i < len(self.words) else ""

    def hides_case(self, i: int) -> bool:
        """Whether any word would have a capital here: opening a sentence, or in a headline."""
        before, word, after = self.word(i - 1), self.words[i], self.word(i + 1)
        if i in self.starts or before in _OPENERS or before.isspace():
            return True
        return word.isupper() and (before.isupper() or after.isupper())


class Casing:
    def __init__(self, texts: Iterable[Text]) -> None:
        self._lower: Counter[str] = Counter()
        self._capital: Counter[str] = Counter()
        self._capital_pairs: set[tuple[str, str]] = set()
        for text in texts:
            for i, word in enumerate(text.words):
                if word.islower():
                    self._lower[word] += 1
                elif word[0].isupper() and not text.hides_case(i):
                    self._capital[text.folded[i]] += 1
                    if text.word(i + 1).istitle():
                        self._capital_pairs.add((text.folded[i], text.folded[i + 1]))

    def is_mostly_lower(self, folded: str) -> bool:
        return self._lower[folded] > self._capital[folded]

    def is_ordinary(self, folded: str) -> bool:
        return self._lower[folded] * _ORDINARY_SHARE > self._capital[folded]

    def is_in_capital_pair(self, text: Text, i: int) -> bool:
        """Whether the word and a neighbour have capitals elsewhere, as "NEW YORK" does."""
        pairs = (tuple(text.folded[start : start + 2]) for start in (i - 1, i))
        return not self._capital_pairs.isdisjoint(pairs)
