"""Remember how chunks split, and split most new ones by their outline, without running a rule."""

import re
from itertools import accumulate, pairwise, product
from typing import Any

from .ordinary import ORDINARY, WORD, looks_inside_words, named_words, stand_in
from .splitter import Splitter

#: A chunk's tokens in one flat tuple, so that joining chunks takes no loop in Python. A token is
#: its word (text or hash), whether a space follows, and a note: None, its norm, or AMBIGUOUS.
Entry = tuple[Any, ...]
FIELDS = 3
AMBIGUOUS = object()

MAX_ENTRIES = 200_000
MAX_CHUNK_LENGTH = 64

#: Most new chunks are one word, perhaps with a comma or a period, and white space.
COMMON_ENDINGS = [*map("".join, product(["", ",", "."], ["", " ", "\n", "\n\n", "\n\n\n"]))]
LOWER_CASE_END = re.compile(f"{WORD}(?<=[a-z])")


class ChunkCache(dict[str, Entry]):
    """Maps a chunk with the white space after it to its tokens, and starts afresh when full.

    Entries never change and are stored in one step, so threads can share the cache.
    """

    __slots__ = ("_endings", "_has_outlines", "_named", "_outlines", "_vocab", "splitter")

    def __init__(self, splitter: Splitter) -> None:
        self.splitter = splitter
        self._vocab = splitter.tokenizer.vocab
        self._has_outlines = not looks_inside_words(splitter.tokenizer)
        self._named = named_words(splitter)
        self._outlines: dict[tuple[str, ...], tuple[Entry, list[int]]] = {}
        self._endings: dict[str, Entry] = {}
        for ending in COMMON_ENDINGS:
            template, slots = self._add_outline(("", stand_in("word"), ending))
            if slots:
                self._endings[ending] = template[1:]

    def __missing__(self, chunk: str) -> Entry:
        if len(chunk) > MAX_CHUNK_LENGTH:
            return self._by_rules(chunk)
        if len(self) >= MAX_ENTRIES:
            self.clear()
            self._outlines.clear()
        shortcut = self._has_outlines and (self._by_ending(chunk) or self._by_outline(chunk))
        entry = self[chunk] = shortcut or self._by_rules(chunk)
        return entry

    def _key(self, word: str) -> str | int:
        """A Doc is built faster from hashes, but a memory zone forgets those that it adds."""
        return word if self._vocab.in_memory_zone else self._vocab.strings.add(word)

    def _by_ending(self, chunk: str) -> Entry | None:
        """None unless the chunk is an ordinary word with a common ending."""
        word = chunk.rstrip(",. \n")
        if not word.isalpha() or word.lower() in self._named:
            return None
        ending = self._endings.get(chunk[len(word) :])
        if ending is None or (word != chunk.rstrip() and not LOWER_CASE_END.match(chunk)):
            return None
        return (self._key(word), *ending)

    def _by_outline(self, chunk: str) -> Entry | None:
        """None unless the chunk has ordinary words and each is a token."""
        parts = ORDINARY.split(chunk)
        words = parts[1::2]
        if not words or not self._named.isdisjoint(map(str.lower, words)):
            return None
        parts[1::2] = map(stand_in, words)
        outline = tuple(parts)
        template, slots = self._outlines.get(outline) or self._add_outline(outline)
        if len(slots) != len(words):
            return None
        entry = list(template)
        for i, slot in enumerate(slots):
            entry[slot] = self._key(words[i])
        return tuple(entry)

    def _add_outline(self, outline: tuple[str, ...]) -> tuple[Entry, list[int]]:
        """Split an outline, and find the fields of the tokens that are its stand-ins."""
        template = self._by_rules("".join(outline))
        stand_ins = list(pairwise(accumulate(map(len, outline))))[::2]
        slots, start = [], 0
        for slot in range(0, len(template), FIELDS):
            end = start + len(self._vocab.strings.as_string(template[slot]))
            if (start, end) in stand_ins:
                slots.append(slot)
            start = end + template[slot + 1]
        self._outlines[outline] = template, slots
        return template, slots

    def _by_rules(self, chunk: str) -> Entry:
        body = chunk.rstrip()
        if not body:
            return self._key(chunk), False, self.splitter.norm_of_space(chunk)
        space = chunk[len(body) :]
        if space == " ":
            return self._split(chunk)
        # Other white space changes only the end of the entry for a single space.
        *fields, _, note = self[f"{body} "]
        rest = space.removeprefix(" ")
        return *fields, rest != space, note, *(self[rest] if rest else ())

    def _split(self, chunk: str) -> Entry:
        fields: list[Any] = []
        position = 0
        for text, _, norm, is_ambiguous in self.splitter.split(chunk.rstrip()):
            has_space = chunk.startswith(" ", position + len(text))
            position += len(text) + has_space
            fields += self._key(text), has_space, AMBIGUOUS if is_ambiguous else norm
        return tuple(fields)
