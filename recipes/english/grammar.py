r"""Made-up text whose entities are known by construction.

In a grammar file, `== NAME` starts a rule, and its choices follow, divided by bars and line ends.

    {NAME}  one of that rule's choices      {a|b|}        one of these
    {01-28} a number, padded like the first {lower:NAME}  a rule, in lower case
    #       a digit                         [LABEL text]  an entity

`\n`, `\t`, `{bar}` and `{hash}` stand for those characters.
"""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from .marked import Marked, joined, named

DATA = Path(__file__).parent / "data"

_CHARACTERS = {"bar": "|", "hash": "#"}
_PART = re.compile(r"\{|\[[A-Z_]+ ")
_OPENING_ARTICLE = re.compile(r"(?m)(^|[.!?] )the (?=[A-Z])")


def read_rules(*names: str) -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for name in names:
        for line in (DATA / f"{name}.txt").read_text("utf-8").splitlines():
            if line.startswith("== "):
                choices = rules[line[3:]] = []
            elif line and not line.startswith("# "):
                choices += _choices(line.replace(r"\n", "\n").replace(r"\t", "\t"))
    return rules


def _outside_brackets(pattern: str) -> Iterator[int]:
    depth = 0
    for place, character in enumerate(pattern):
        depth += (character in "{[") - (character in "}]")
        if not depth:
            yield place


@cache
def _choices(pattern: str) -> list[str]:
    bars = [place for place in _outside_brackets(pattern) if pattern[place] == "|"]
    edges = zip([-1, *bars], [*bars, len(pattern)], strict=True)
    return [pattern[start + 1 : end] for start, end in edges]


@cache
def _parts(pattern: str) -> list[tuple[str, str]]:
    """Pairs of an opening bracket, or "" for plain text, and what it holds."""
    match = _PART.search(pattern)
    if not match:
        return [("", pattern)] if pattern else []
    end = match.start() + next(_outside_brackets(pattern[match.start() :]))
    inside = match[0], pattern[match.end() : end]
    return [*_parts(pattern[: match.start()]), inside, *_parts(pattern[end + 1 :])]


class Grammar:
    """`names` are more rules, whose choices are taken as they are."""

    def __init__(
        self, rules: Mapping[str, Sequence[str]], names: Mapping[str, Sequence[str]], seed: int = 0
    ) -> None:
        self._rules, self._random = rules, random.Random(seed)
        self._names = {**names, **{name: [it] for name, it in _CHARACTERS.items()}}

    def write(self, pattern: str) -> Marked:
        text, entities = self.expand(pattern)
        return Marked(_OPENING_ARTICLE.sub(r"\1The ", text), entities)

    def expand(self, pattern: str) -> Marked:
        return joined(self._part(opening, inside) for opening, inside in _parts(pattern))

    def _part(self, opening: str, inside: str) -> Marked:
        if not opening:
            return Marked(re.sub("#", lambda _: str(self._random.randrange(10)), inside), [])
        if opening != "{":
            return named(self.expand(inside).text, opening[1:-1])
        if inside in self._names:
            return Marked(self._random.choice(self._names[inside]), [])
        if numbers := re.fullmatch(r"(\d+)-(\d+)", inside):
            number = self._random.randint(int(numbers[1]), int(numbers[2]))
            return Marked(str(number).zfill(len(numbers[1])), [])
        if inside.startswith("lower:"):
            text, entities = self._part("{", inside.removeprefix("lower:"))
            return Marked("".join(character.lower()[0] for character in text), entities)
        is_rule = re.fullmatch(r"\w+", inside)
        return self.expand(
            self._random.choice(self._rules[inside] if is_rule else _choices(inside))
        )
