"""Tags as files spell them: from tags to entities, and back."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import Literal, NamedTuple

from ..chain.encoding import BEGIN, CLOSING_ROLES, ENCODINGS, OPENING_ROLES, span_roles

# IOB1 is IO, except that B opens an entity which directly follows one with the same label.
Scheme = Literal["iob", "io", "iob1", "bilou", "iobes", "bmes"]
SCHEMES: tuple[Scheme, ...] = ("iob", "io", "iob1", "bilou", "iobes", "bmes")

O_TAG = "O"
UNKNOWN = "-"
UNKNOWN_TAGS = frozenset({UNKNOWN, "_"})
DEFAULT_LABEL = "ENTITY"


def _prefixes_within(roles: Iterable[int]) -> frozenset[str]:
    """The prefixes that stand for none but these roles, in every encoding."""
    roles_of = defaultdict(set)
    for encoding in ENCODINGS.values():
        for role, prefix in enumerate(encoding.prefixes):
            roles_of[prefix].add(role)
    return frozenset(prefix for prefix, found in roles_of.items() if found <= set(roles))


_OPENING = _prefixes_within(OPENING_ROLES)
_CLOSING = _prefixes_within(CLOSING_ROLES)
_PREFIXES = "".join(sorted({p for encoding in ENCODINGS.values() for p in encoding.prefixes}))
_PREFIX = f"(?P<prefix>(?i:[{_PREFIXES}]))"
_LABEL = r"(?P<label>\S.*)"

# The ways to spell a tag, likeliest first.
_PATTERNS = {
    "{prefix}-{label}": re.compile(f"{_PREFIX}[-_]{_LABEL}"),
    "{prefix}_{label}": re.compile(f"{_PREFIX}[-_]{_LABEL}"),
    "{label}-{prefix}": re.compile(f"{_LABEL}[-_]{_PREFIX}"),
    "{label}_{prefix}": re.compile(f"{_LABEL}[-_]{_PREFIX}"),
    "{prefix}": re.compile(f"(?P<prefix>[{_PREFIXES}])"),
    "{label}": re.compile(rf"(?!\d+$){_LABEL}"),  # A number stands for a tag, and is no label.
}


class Entity(NamedTuple):
    """A labelled stretch of tokens or characters, end exclusive."""

    start: int
    end: int
    label: str


class Tag(NamedTuple):
    prefix: str
    label: str


class Notation(dict[str, Tag | None]):
    """One way to spell tags. Looking a tag up parses it: None is outside, or unknown."""

    def __init__(self, template: str = "{prefix}-{label}", outside: str = O_TAG) -> None:
        super().__init__(dict.fromkeys([outside, O_TAG, O_TAG.lower(), *UNKNOWN_TAGS]))
        self.template = template

    @classmethod
    def of(cls, tags: Iterable[str], outside: str = O_TAG) -> "Notation":
        """The first notation that spells at least half of the kinds of tag."""
        kinds = set(tags) - {"", *cls(outside=outside)}
        *with_prefixes, bare = _PATTERNS
        for template in with_prefixes:
            notation, likely = cls(template, outside), filter(_PATTERNS[template].fullmatch, kinds)
            if 2 * sum(map(notation.spells, likely)) >= len(kinds):
                return notation
        return cls(bare, outside)

    @classmethod
    def of_numbered(cls, tags: dict[str, str]) -> "Notation":
        """A notation that also reads the numbers which stand for these tags."""
        notation = cls.of(tags.values())
        notation.update({n: notation[tag] for n, tag in tags.items() if notation.reads(tag)})
        return notation

    def __missing__(self, tag: str) -> Tag:
        match = _PATTERNS[self.template].fullmatch(tag)
        if not match:
            raise KeyError(tag)
        parts = {"prefix": "I", "label": DEFAULT_LABEL} | match.groupdict()
        parsed = self[tag] = Tag(parts["prefix"].upper(), parts["label"])
        return parsed

    @property
    def has_prefixes(self) -> bool:
        return "{prefix}" in self.template

    @property
    def has_labels(self) -> bool:
        return "{label}" in self.template

    def reads(self, tag: str) -> bool:
        return tag in self or _PATTERNS[self.template].fullmatch(tag) is not None

    def spells(self, tag: str) -> bool:
        """Whether an entity's tag is written just as this notation would write it."""
        parsed = self[tag] if self.reads(tag) else None
        return parsed is not None and self.spell(*parsed).upper() == tag.upper()

    def spell(self, prefix: str, label: str) -> str:
        return self.template.format(prefix=prefix, label=label)

    def complaint(self, tag: str) -> str:
        """Why a tag cannot be read."""
        if not tag:
            return "the tag is missing"
        if tag.isdecimal():
            return f"{tag!r} is not a tag; name every number in `tag_names`, as in O,B-PER,I-PER"
        return f"{tag!r} is not a tag like O or {self.spell('B', 'PER')}"


def decode(tags: Sequence[Tag | None], sentence_starts: Container[int] = ()) -> list[Entity]:
    """The entities in tags of any scheme. As in conlleval, a stray I begins a new one."""
    spans: list[list] = []
    end, open_label = 0, None
    for i, (prefix, label) in zip(
        compress(range(len(tags)), tags), filter(None, tags), strict=True
    ):
        if i == end and label == open_label and prefix not in _OPENING and i not in sentence_starts:
            spans[-1][1] = i + 1
        else:
            spans.append([i, i + 1, label])
        end, open_label = i + 1, None if prefix in _CLOSING else label
    return list(map(Entity._make, spans))


def encode(
    entities: Iterable[Entity],
    length: int,
    scheme: Scheme = "iob",
    sentence_starts: Container[int] = (),
    notation: Notation | None = None,
) -> list[str]:
    """A tag for each of `length` tokens, given entities in order."""
    spell = (notation or Notation()).spell
    tags = [O_TAG] * length
    for (start, end, label), touching in _with_touching(entities, sentence_starts):
        tags[start:end] = [spell(p, label) for p in _prefixes(scheme, end - start, touching)]
    return tags


def count_touching(entities: Iterable[Entity], sentence_starts: Container[int] = ()) -> int:
    """How many entities directly follow one with the same label."""
    return sum(touching for _, touching in _with_touching(entities, sentence_starts))


class Spelling(NamedTuple):
    """The prefixes that an entity was given, and whether it touches one with the same label."""

    prefixes: str
    touching: bool

    def follows(self, scheme: Scheme) -> bool:
        return self.prefixes == _prefixes(scheme, len(self.prefixes), self.touching)


def spellings(
    entities: Iterable[Entity], tags: Sequence[Tag | None], sentence_starts: Container[int] = ()
) -> Iterator[Spelling]:
    """How each of the entities decoded from these tags was written."""
    for (start, end, _), touching in _with_touching(entities, sentence_starts):
        yield Spelling("".join([tag.prefix for tag in tags[start:end] if tag]), touching)


def best_scheme(counts: dict[Spelling, int]) -> Scheme:
    """The scheme that most entities follow."""
    return max(SCHEMES, key=lambda scheme: sum(n for s, n in counts.items() if s.follows(scheme)))


@lru_cache(maxsize=256)
def _prefixes(scheme: Scheme, length: int, touching: bool) -> str:
    if scheme == "iob1":
        prefixes = _prefixes("io", length, touching)
        return ENCODINGS["iob"].prefixes[BEGIN] + prefixes[1:] if touching else prefixes
    return "".join(ENCODINGS[scheme].prefixes[role] for role in span_roles(length))


def _with_touching(
    entities: Iterable[Entity], sentence_starts: Container[int]
) -> Iterator[tuple[Entity, bool]]:
    previous_end, previous_label = 0, None
    for entity in entities:
        start, end, label = entity
        yield (
            entity,
            (start == previous_end and label == previous_label and start not in sentence_starts),
        )
        previous_end, previous_label = end, label
