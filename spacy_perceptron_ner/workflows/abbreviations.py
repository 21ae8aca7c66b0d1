"""Learn a corpus's abbreviations from how each word occurs (Grefenstette and Tapanainen 1994).

A word is an abbreviation if it seldom stands without its period, and the sentence is seen to go
on after that period.
"""

import re
from collections import Counter
from collections.abc import Iterable

from ..tokenizer import english
from ..tokenizer.patterns import LETTER

MAX_LETTERS = 10
#: A word, its period if it has one, and the start of what follows.
OCCURRENCE = re.compile(
    rf"(?<![\w.'’/@-])((?:{LETTER}{{1,{MAX_LETTERS}}}\.){{0,3}}{LETTER}{{1,{MAX_LETTERS}}})"
    r"(?:(\.)(?![\w.])(?=([,;:]|[ \xa0]\w+)?)|(?![\w.'’/@-]))"
)
MIN_SHARE_WITH_PERIOD = 0.75
MIN_SHARE_CONTINUED = 1 / 3
#: A title is short, and is seen only before names, which is weak evidence.
MAX_TITLE_LETTERS = 5
MIN_TITLE_COUNT = 4


class _Evidence:
    """Counts of how words occur."""

    def __init__(self) -> None:
        self.bare: Counter[str] = Counter()
        self.dotted: Counter[str] = Counter()
        self.continued: Counter[str] = Counter()
        self.capitals_after: dict[str, Counter[str]] = {}

    def add(self, line: str) -> None:
        # Where sentences start in lower case, lower case after a period proves nothing.
        has_capitals = not line.islower()
        for word, period, following in OCCURRENCE.findall(line):
            if not period:
                self.bare[word] += 1
                continue
            self.dotted[word] += 1
            following = following.lstrip()
            if following[:1].isupper():
                self.capitals_after.setdefault(word, Counter())[following] += 1
            elif following and (has_capitals or not following.islower()):
                self.continued[word] += 1

    def is_abbreviation(self, word: str, min_count: int) -> bool:
        dotted = self.dotted[word]
        bare = sum(self.bare[form] for form in {word, word.lower(), word.capitalize()})
        if dotted < min_count or dotted < MIN_SHARE_WITH_PERIOD * (dotted + bare):
            return False
        continued = self.continued[word]
        return continued >= max(min_count, MIN_SHARE_CONTINUED * dotted) or self._is_title(word)

    def _is_title(self, word: str) -> bool:
        capitals = self.capitals_after.get(word, Counter())
        names = sum(n for following, n in capitals.items() if self._is_name(following))
        is_short = word.istitle() and len(word) <= MAX_TITLE_LETTERS
        return is_short and names >= max(MIN_TITLE_COUNT, MIN_SHARE_WITH_PERIOD * self.dotted[word])

    def _is_name(self, word: str) -> bool:
        return self.bare[word.lower()] == 0


def learn_abbreviations(texts: Iterable[str], *, lang: str = "en", min_count: int = 2) -> list[str]:
    """Find the abbreviations in raw texts, commonest first, in the form `extend_tokenizer` takes.

    Single letters, and words like "No." that the tokenizer decides in context, are left out.
    """
    ambiguous = {word.lower() for word in english.NUMBERED if lang == "en"}
    evidence = _Evidence()
    for text in texts:
        for line in text.splitlines():
            evidence.add(line)
    return [
        f"{word}."
        for word, _ in evidence.dotted.most_common()
        if len(word) > 1
        and evidence.is_abbreviation(word, min_count)
        and f"{word.lower()}." not in ambiguous
    ]
