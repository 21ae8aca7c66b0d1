"""spaCy's tokenizer with rules for numbers and abbreviations."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import srsly
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from ..features.tokens import SPACE_AFTER
from ..pool import Pool
from ..private_names import WatchedTokenizer
from . import english
from .lexemes import speed_up_lexemes
from .patterns import DOTTED, Conventions
from .rules import ChunkRules, settings_of
from .scanner import END, NOTE, START, Scanner


class ExtendedTokenizer(WatchedTokenizer):
    """A `Tokenizer` whose inherited rules and special cases can be read and changed as usual."""

    def __init__(self, vocab: Vocab, *arguments: Any, **settings: Any) -> None:
        self._conventions = Conventions()
        self._abbreviations: frozenset[str] = frozenset()
        self._state: tuple[ChunkRules, Pool[Scanner]] | None = None
        super().__init__(vocab, *arguments, **settings, max_cache_size=0)
        speed_up_lexemes(vocab)

    @classmethod
    def extending(
        cls, base: Tokenizer, abbreviations: Iterable[str], **conventions: bool
    ) -> "ExtendedTokenizer":
        """Make a tokenizer that adds to the rules of `base`, which may be extended already."""
        settings = settings_of(base)
        if isinstance(base, ExtendedTokenizer):
            tokenizer = cls(base.vocab, **settings)
            tokenizer._conventions, tokenizer._abbreviations = base.conventions, base.abbreviations
        else:
            tokenizer = cls(base.vocab, **settings | {"rules": _without_harmful_cases(base)})
        tokenizer._conventions = replace(tokenizer._conventions, **conventions)
        tokenizer.add_abbreviations(abbreviations)
        return tokenizer

    @property
    def conventions(self) -> Conventions:
        """How dates, ranges and compounds are split."""
        return self._conventions

    @property
    def abbreviations(self) -> frozenset[str]:
        """The abbreviations that were added to the built-in ones."""
        return self._abbreviations

    def add_abbreviations(self, abbreviations: Iterable[str]) -> None:
        """Keep these words whole with their period. Lower case covers the capitalised form too."""
        words = frozenset([abbreviations] if isinstance(abbreviations, str) else abbreviations)
        for word in words:
            if not re.fullmatch(DOTTED, word):
                raise InputError(
                    f"abbreviations: {word!r} must be letters that end in a period, like 'qty.'; "
                    "use add_special_case for other tokens"
                )
        self._abbreviations |= words
        self.rules_changed()

    @property
    def scanners(self) -> Pool[Scanner]:
        """What turns texts into arrays of tokens, under the rules as they are now."""
        return (self._state or self._prepare())[1]

    def __call__(self, text: str) -> Doc:
        """Tokenize a text."""
        rules, scanners = self._state or self._prepare()
        scanner = scanners.take()
        tokens, found, _ = scanner([text])
        found = found[:, : len(tokens.rows)]
        starts, ends = found[START : END + 1].tolist()
        words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        doc = Doc(self.vocab, words, tokens.rows[:, SPACE_AFTER].tolist())
        for token in found[NOTE].nonzero()[0].tolist():
            doc[token].norm_ = rules.norms[found[NOTE, token]]
        scanners.give_back(scanner)
        return doc

    def explain(self, text: str) -> list[tuple[str, str]]:
        """Pair each token but white space with the name of the rule that made it."""
        pieces = (self._state or self._prepare())[0].pieces(text)
        ours = _by_offset(text, ((piece.rule.upper(), piece.text) for piece in pieces))
        stock = _by_offset(text, super().explain(text))
        rules = {place: rule or stock.get(place, "TOKEN") for place, rule in ours.items()}
        tokens = [token for token in self(text) if not token.is_space]
        return [
            (rules.get((token.idx, token.text), "SENTENCE_END"), token.text) for token in tokens
        ]

    def rules_changed(self) -> None:
        self._state = None

    def _prepare(self) -> tuple[ChunkRules, Pool[Scanner]]:
        rules = ChunkRules(self, self._conventions, self._abbreviations)
        state = self._state = rules, Pool(partial(Scanner, rules))
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = self.vocab, *settings_of(self).values()
        own = {"_conventions": self._conventions, "_abbreviations": self._abbreviations}
        return type(self), arguments, own

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        """Serialise in spaCy's format, with two more keys."""
        data = srsly.msgpack_loads(super().to_bytes(exclude=exclude))
        data["conventions"] = asdict(self._conventions)
        data["abbreviations"] = sorted(self._abbreviations)
        return srsly.msgpack_dumps(data)

    def from_bytes(self, bytes_data: bytes, *, exclude: Sequence[str] = ()) -> "ExtendedTokenizer":
        """Load saved rules, ours or a stock tokenizer's. Abbreviations add to those given."""
        super().from_bytes(bytes_data, exclude=exclude)
        data = srsly.msgpack_loads(bytes_data)
        if "conventions" in data:
            self._conventions = Conventions(**data["conventions"])
            self.add_abbreviations(data["abbreviations"])
        else:
            self.rules = _without_harmful_cases(self)
        return self


def is_extensible(tokenizer: Any) -> bool:
    """Word segmenters have no rules to add to, and another subclass would lose its behaviour."""
    return type(tokenizer) in (Tokenizer, ExtendedTokenizer)


def _by_offset(text: str, explained: Iterable[tuple[str, str]]) -> dict[tuple[int, str], str]:
    """Index the rules of consecutive tokens by each token's offset and text."""
    rules, position = {}, 0
    for rule, word in explained:
        position = text.index(word, position)
        rules[position, word] = rule
        position += len(word)
    return rules


def _without_harmful_cases(tokenizer: Tokenizer) -> dict[str, Any]:
    dropped = english.DROPPED_SPECIAL_CASES if tokenizer.vocab.lang == "en" else ()
    return {case: tokens for case, tokens in (tokenizer.rules or {}).items() if case not in dropped}
