"""Which words a tokenizer's rules can tell from others, so that an outline must spell them out."""

import re
from collections.abc import Iterable
from typing import Any

from spacy.lang.char_classes import ALPHA, ALPHA_LOWER, ALPHA_UPPER
from spacy.tokenizer import Tokenizer
from spacy.util import get_lang_class

from .outlines import DASH, RARE_MARK
from .patterns import LETTER

#: A longer run of letters in a pattern is the inside of a character class.
_LONGEST_LITERAL = 20
_WHOLE_CLASSES = (ALPHA, ALPHA_LOWER, ALPHA_UPPER, "0-9", r"\d", r"\s")


def literals_of_rules(tokenizer: Tokenizer) -> set[str]:
    rules = [*_affix_rules(tokenizer).values(), tokenizer.token_match]
    return literals_in(" ".join(map(_pattern_of, rules)))


def may_mask(tokenizer: Tokenizer, lang: str) -> bool:
    """Not if a rule, say for "un", camelCase or five digits, may look inside any word."""
    defaults = get_lang_class(lang).Defaults
    for name in ("token_match", "url_match"):
        rule = getattr(tokenizer, name)
        if rule and _pattern_of(rule) != (_pattern_of(getattr(defaults, name)) or None):
            return False
    for name, rule in _affix_rules(tokenizer).items():
        if not _pattern_of(rule) or not _adds_only_marks(
            _pattern_of(rule), getattr(defaults, name)
        ):
            return False
    literals = literals_in(" ".join(map(_pattern_of, _affix_rules(tokenizer).values())))
    probes = [f"{literal}aAAa{literal}" for literal in {"a", "A", *literals}]
    finders = tokenizer.find_prefix, tokenizer.find_suffix, tokenizer.find_infix
    return not any(find(probe) for probe in probes for find in finders)


def wary_marks(tokenizer: Tokenizer, lang: str) -> int:
    """The kinds of mark before which a language's rules may read a word's letters.

    Danish does so before an apostrophe, and French, with its `token_match`, before a hyphen.
    """
    return RARE_MARK * (lang != "en") | DASH * bool(tokenizer.token_match)


def _adds_only_marks(pattern: str, defaults: Iterable[str] | None) -> bool:
    """Whether what a user has added to the language's rules names no letter, digit or length."""
    pattern = f"|{pattern}|"
    for rule in sorted(defaults or (), key=len, reverse=True):
        pattern = _without(pattern, rule)
    for whole_class in _WHOLE_CLASSES:
        pattern = pattern.replace(whole_class, "")
    return not re.search(r"[^\W_]|(?<!\\)\{", pattern)


def _without(pattern: str, rule: str) -> str:
    for written in (f"^{rule}", f"{rule}$", rule):
        pattern = pattern.replace(f"|{written}|", "|")
    return pattern


def _affix_rules(tokenizer: Tokenizer) -> dict[str, Any]:
    rules = {
        "prefixes": tokenizer.prefix_search,
        "suffixes": tokenizer.suffix_search,
        "infixes": tokenizer.infix_finditer,
    }
    return {name: rule for name, rule in rules.items() if rule}


def _pattern_of(rule: Any) -> str:
    """The text of the regular expression that a rule is a method of; "" for other functions."""
    return getattr(getattr(rule, "__self__", None), "pattern", "")


def literals_in(pattern: str) -> set[str]:
    """The words that a regular expression spells out."""
    unescaped = re.sub(r"\\(?:[uUx][0-9a-fA-F]+|\w)|\?P<\w+>", " ", pattern)
    return {run for run in re.findall(f"{LETTER}+", unescaped) if len(run) <= _LONGEST_LITERAL}
