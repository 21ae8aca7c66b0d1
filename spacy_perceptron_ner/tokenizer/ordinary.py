"""Ordinary words: those that no rule can tell from another word of the same case.

"(Tarn)," splits as its outline "(Xyz)," does, so the rules need to run only once for all the
chunks that share an outline.
"""

import re
from typing import Any

from spacy.tokenizer import Tokenizer

from .patterns import LETTER, NUMBER
from .periods import CAPITAL_AND_CONSONANTS
from .splitter import Splitter

WORD = rf"\b(?!{CAPITAL_AND_CONSONANTS.pattern})[A-Za-zÀ-ÖØ-öø-ž]{{3,}}\b"
#: Unlike the fields of a date or a decade, whose digits matter.
LONE_NUMBER = r"(?<![\w.,:'’/+-])[0-9]+(?:[.,][0-9]+)*(?![\w'’/(-]|[.,:]\d|\)[-\d])"
ORDINARY = re.compile(f"({WORD}|{LONE_NUMBER})")
SEVENS = str.maketrans("012345689", "777777777")
#: A longer run of letters in a pattern is the inside of a character class.
MAX_LITERAL_LENGTH = 20


def stand_in(word: str) -> str:
    """What takes the place of an ordinary word or number in an outline."""
    if word.isalpha():
        # The rules look at the case of the first letter and the last two.
        return "xX"[word[0].isupper()] + "yY"[word[-2].isupper()] + "zZ"[word[-1].isupper()]
    return word.translate(SEVENS)


def named_words(splitter: Splitter) -> set[str]:
    """The words and numbers that some rule or list spells out, in lower case."""
    tokenizer = splitter.tokenizer
    listed = " ".join([*tokenizer.rules, *splitter.periods.listed]).lower()
    literals = _literals(splitter.patterns.pattern) | _affix_literals(tokenizer)
    return {*re.findall(f"{LETTER}+|{NUMBER}", listed), *map(str.lower, literals)}


def looks_inside_words(tokenizer: Tokenizer) -> bool:
    """Whether no word is ordinary, because a rule, say for "un" or camelCase, may split any."""
    if tokenizer.token_match or not all(map(_pattern_of, _affix_rules(tokenizer))):
        return True
    probes = [f"{literal}aAAa{literal}" for literal in {"a", "A", *_affix_literals(tokenizer)}]
    finders = tokenizer.find_prefix, tokenizer.find_suffix, tokenizer.find_infix
    return any(find(probe) for probe in probes for find in finders)


def _affix_rules(tokenizer: Tokenizer) -> list[Any]:
    rules = tokenizer.prefix_search, tokenizer.suffix_search, tokenizer.infix_finditer
    return [rule for rule in rules if rule]


def _pattern_of(rule: Any) -> str:
    """The text of the regular expression that a rule is a method of; "" for other functions."""
    return getattr(getattr(rule, "__self__", None), "pattern", "")


def _affix_literals(tokenizer: Tokenizer) -> set[str]:
    return _literals(" ".join(map(_pattern_of, _affix_rules(tokenizer))))


def _literals(pattern: str) -> set[str]:
    unescaped = re.sub(r"\\(?:[uUx][0-9a-fA-F]+|\w)|\?P<\w+>", " ", pattern)
    return {run for run in re.findall(f"{LETTER}+", unescaped) if len(run) <= MAX_LITERAL_LENGTH}
