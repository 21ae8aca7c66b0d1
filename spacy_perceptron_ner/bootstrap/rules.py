"""Rules as people write them: `LABEL KIND VALUE` on a line, or `entity_ruler` patterns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spacy.matcher import Matcher
from spacy.tokens import Doc

from ..corpus import ReadOptions, Source, open_sources
from ..corpus.places import Place
from ..corpus.records.parsing import read_records
from ..errors import InputError
from .text import fold, fold_phrase
from .views import KINDS, Feature, fold_neighbour

_PHRASE_KINDS = ("is", "beside")
# The number of words in the values that have some other than one.
_WORD_COUNTS = {"after": (1, 2), "before": (1, 2), "between": (2,)}
_COMMENT = re.compile(r"^\s*#|\s#(\s|$)")


class Rule(NamedTuple):
    label: str
    kind: str
    value: str
    comment: str = ""

    @property
    def feature(self) -> Feature:
        words = self.value.split()
        if self.kind in _PHRASE_KINDS:
            return self.kind, fold_phrase(words)
        if self.kind == "marks":
            return self.kind, self.value
        if self.kind == "after" and len(words) > 1 and fold(words[-1]) == "the":
            words.pop()  # Contexts look past it.
        return self.kind, " ".join(
            map(fold_neighbour if self.kind in _WORD_COUNTS else fold, words)
        )

    def __str__(self) -> str:
        line = f"{self.label} {self.kind} {self.value}"
        return f"{line:40} # {self.comment}" if self.comment else line

    def reads_back(self) -> bool:
        """Whether a line can hold it: a lone # in its value would begin a comment."""
        return bool(self.value) and not _COMMENT.search(f"{self.kind} {self.value}")


class Seed(NamedTuple):
    """One line of a seed file. A token pattern has a rule for each phrase that it matched."""

    place: Place
    rules: list[Rule]


class Pattern(NamedTuple):
    place: Place
    label: str
    tokens: list[dict[str, Any]]

    def seed(self, docs: Sequence[Doc]) -> Seed:
        matcher = Matcher(docs[0].vocab, validate=True)
        try:
            matcher.add(self.label, [self.tokens], greedy="LONGEST")
            spans = [span for doc in docs for span in matcher(doc, as_spans=True)]
        except (ValueError, re.error) as error:
            raise InputError(f"{self.place}: {' '.join(str(error).split())}") from error
        phrases = dict.fromkeys(fold_phrase(token.text for token in span) for span in spans)
        return Seed(self.place, [Rule(self.label, "is", phrase) for phrase in phrases])


def read_seeds(path: str | Path, charset: str = "utf-8") -> list[Seed | Pattern]:
    seeds: list[Seed | Pattern] = []
    for source in open_sources(path, ReadOptions(charset=charset)):
        seeds += _read_patterns(source) if source.format == "json" else _read_lines(source)
    if not seeds:
        raise InputError(f"{path}: has no seeds")
    return seeds


def _read_lines(source: Source) -> Iterator[Seed]:
    for number, line in enumerate(source.lines(), 1):
        if fields := _COMMENT.split(line, maxsplit=1)[0].split():
            place = source.place(number)
            yield Seed(place, [_parse(fields, place)])


def _parse(fields: list[str], place: Place) -> Rule:
    if len(fields) < 3:
        raise InputError(f"{place}: expected a label, a kind and a value, as in 'LOC is New York'")
    label, kind, words = fields[0], fields[1].lower(), fields[2:]
    if kind not in KINDS:
        raise InputError(f"{place}: the kind {fields[1]!r} is not one of {', '.join(KINDS)}")
    counts = _WORD_COUNTS.get(kind, (1,))
    if kind not in _PHRASE_KINDS and len(words) not in counts:
        allowed = " or ".join(map(str, counts))
        raise InputError(f"{place}: {kind!r} takes {allowed} word(s), not {len(words)}")
    return Rule(label, kind, " ".join(words))


def _read_patterns(source: Source) -> Iterator[Seed | Pattern]:
    for place, record in read_records(source):
        label, pattern = record.get("label"), record.get("pattern")
        if not isinstance(label, str) or label.split() != [label] or label.startswith("#"):
            raise InputError(f"{place}: a pattern needs a label of one word")
        if isinstance(pattern, str) and pattern.strip():
            yield Seed(place, [Rule(label, "is", " ".join(pattern.split()))])
        elif isinstance(pattern, list) and pattern:
            yield Pattern(place, label, pattern)
        else:
            raise InputError(f"{place}: a pattern must be a phrase or a list of tokens")


def rules_text(seeds: Iterable[Rule], learned: Iterable[Rule]) -> str:
    """A file that `read_seeds` reads."""
    lines = [
        "# Seeds",
        *filter(Rule.reads_back, seeds),
        "\n# Learned, with each rule's strength, its count and a name that it labels",
        *filter(Rule.reads_back, learned),
    ]
    return "".join(f"{line}\n" for line in lines)
