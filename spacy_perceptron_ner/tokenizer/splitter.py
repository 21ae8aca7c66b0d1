"""Split one chunk of text by our patterns and, between their matches, the language's rules."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy.tokenizer import Tokenizer

from .abbreviations import AMBIGUOUS, Abbreviations
from .markup import cut_at_markup
from .patterns import Conventions, compile_patterns
from .respelling import NOT_PLAIN, plain_runs

ADDRESS = re.compile(r"://|www\.|[\w.]@\w|\w\.[a-z]{2,6}[/?]\w")
DATE_FIELD = re.compile(r"[^-/]+|.")
#: spaCy's affix rules take quadratic time, so they see only this much of each end of a chunk.
REACH = 100
#: How many marks may stand on each side of a special case for it to take precedence.
MAX_AFFIXES = 3


class Piece(NamedTuple):
    """A token to be. `rule` names our pattern, and is empty where the language's rules decided."""

    text: str
    rule: str = ""
    norm: str | None = None
    is_ambiguous: bool = False


class Splitter:
    """Knows nothing of neighbouring chunks, so it only marks the periods that depend on them."""

    def __init__(
        self, tokenizer: Tokenizer, abbreviations: Abbreviations, conventions: Conventions
    ) -> None:
        self.tokenizer = tokenizer
        self.abbreviations = abbreviations
        self.conventions = conventions
        self.patterns = compile_patterns(conventions, abbreviations.lang)

    def split(self, chunk: str) -> Iterator[Piece]:
        """Give pieces that add up to the chunk, less the single spaces within a special case."""
        if " " in chunk or chunk in self.tokenizer.rules or not NOT_PLAIN.search(chunk):
            return self._by_markup(chunk)
        return self._by_plain_spelling(chunk)

    def _by_plain_spelling(self, chunk: str) -> Iterator[Piece]:
        """What does not show, or stands for a space, is a token unless it is within one."""
        position = 0
        for text, spans in plain_runs(chunk):
            done = 0
            for piece in self._by_markup(text):
                start, end = max(spans[done][0], position), spans[done + len(piece.text) - 1][1]
                done += len(piece.text)
                if start > position:
                    yield Piece(chunk[position:start], "space")
                if end > start:
                    is_ambiguous = piece.is_ambiguous and chunk[end - 1] == "."
                    yield piece._replace(text=chunk[start:end], is_ambiguous=is_ambiguous)
                position = end
        if position < len(chunk):
            yield Piece(chunk[position:], "space")

    def _by_markup(self, chunk: str) -> Iterator[Piece]:
        parts = list(cut_at_markup(chunk))
        if len(parts) > 1:
            cut = {core for core in _cores(chunk) if not any(core in text for text, _ in parts)}
            if " " in chunk or self._has_special_case(chunk, cut):
                parts = [(chunk, "")]
        for text, rule in parts:
            yield from self._by_pattern(text, rule) if rule else self._by_patterns(text)

    def _by_patterns(self, chunk: str) -> Iterator[Piece]:
        position = 0
        matches = list(self._matches(chunk))
        if matches and not self._is_spoken_for(chunk, matches):
            for match in matches:
                yield from self._by_language(chunk[position : match.start()])
                for rule, text in match.groupdict().items():
                    if text:
                        yield from self._by_pattern(text, rule)
                position = match.end()
        yield from self._by_language(chunk[position:])

    def norm_of_space(self, space: str) -> str | None:
        """The norm that a special case gives to a token of white space."""
        return self._by_spacy(space)[0].norm if space in self.tokenizer.rules else None

    def _matches(self, chunk: str) -> Iterator[re.Match[str]]:
        for match in self.patterns.finditer(chunk):
            dotted = match["abbreviation"]
            if not dotted or self.abbreviations.kind(dotted) or dotted in self.tokenizer.rules:
                yield match

    def _is_spoken_for(self, chunk: str, matches: list[re.Match[str]]) -> bool:
        """Whether the chunk holds an address, or is a special case amid punctuation."""
        cores = _cores(chunk) - {text for match in matches for text in match.groups()}
        return bool(" " in chunk or ADDRESS.search(chunk) or self._has_special_case(chunk, cores))

    def _has_special_case(self, chunk: str, cores: set[str]) -> bool:
        token_match = self.tokenizer.token_match
        return bool(
            any(core in self.tokenizer.rules for core in cores)
            or (token_match and len(chunk) <= 2 * REACH and any(map(token_match, cores)))
        )

    def _by_pattern(self, text: str, rule: str) -> list[Piece]:
        if text in self.tokenizer.rules:
            return self._by_language(text)
        if rule == "date" and not self.conventions.join_dates:
            return [Piece(field, rule) for field in DATE_FIELD.findall(text)]
        is_ambiguous = rule == "abbreviation" and self.abbreviations.kind(text) in AMBIGUOUS
        return [Piece(text, rule, None, is_ambiguous)]

    def _by_language(self, text: str) -> list[Piece]:
        if len(text) > 2 * REACH:
            return [piece for part in self._cut_at_infixes(text) for piece in self._by_ends(part)]
        return self._by_spacy(text) if text else []

    def _by_spacy(self, text: str) -> list[Piece]:
        return [
            Piece(token.text, "", token.norm_ or None)
            for token in Tokenizer.__call__(self.tokenizer, text)
        ]

    def _cut_at_infixes(self, text: str) -> list[str]:
        infixes = [] if ADDRESS.search(text[:REACH]) else self.tokenizer.find_infix(text) or []
        cuts = {0, len(text), *(cut for infix in infixes for cut in infix.span())}
        return [text[start:end] for start, end in pairwise(sorted(cuts))]

    def _by_ends(self, text: str) -> list[Piece]:
        """Split the text as spaCy would with its middle left out."""
        if len(text) <= 2 * REACH:
            return self._by_spacy(text)
        doc = Tokenizer.__call__(self.tokenizer, text[:REACH] + text[-REACH:])
        middle = len(text) - 2 * REACH
        cuts = [token.idx + middle * (token.idx >= REACH) for token in doc]
        return [Piece(text[start:end]) for start, end in pairwise([*cuts, len(text)])]


def _cores(chunk: str) -> set[str]:
    """The chunk less a few of the marks at either end."""
    starts = range(_count_marks(chunk) + 1)
    ends = range(len(chunk) - _count_marks(chunk[::-1]), len(chunk) + 1)
    return {chunk[start:end] for start in starts for end in ends if end - start > 1}


def _count_marks(text: str) -> int:
    head = text[:MAX_AFFIXES]
    return next((i for i, character in enumerate(head) if character.isalnum()), len(head))
