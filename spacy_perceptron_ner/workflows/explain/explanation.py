"""What `explain` says about one entity, as data and as text."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy.tokens import Span


class Contribution(NamedTuple):
    """A feature of a token, or a transition, with its weight under each of the two readings."""

    token: str
    feature: str
    chosen: float
    rival: float

    @property
    def difference(self) -> float:
        return self.chosen - self.rival


class Reading(NamedTuple):
    """Tags for a stretch of words, and the decoder's score for them."""

    tags: list[str]
    score: float


@dataclass(frozen=True)
class Explanation:
    """Two readings of `words`, which take in the span and all that the two disagree about.

    The contributions come largest first. Their `chosen` weights add up to `chosen.score`, their
    `rival` weights to `rival.score`, and so their differences to the margin.
    """

    span: Span
    confidence: float | None  # None for an entity that was expected but not found.
    words: list[str]
    chosen: Reading
    rival: Reading
    contributions: list[Contribution]

    @property
    def margin(self) -> float:
        return self.chosen.score - self.rival.score

    def to_json(self) -> dict[str, Any]:
        span = self.span
        return {
            "text": span.text,
            "start": span.start_char,
            "end": span.end_char,
            "label": span.label_,
            "confidence": self.confidence,
            "words": self.words,
            "chosen": self.chosen._asdict(),
            "rival": self.rival._asdict(),
            "margin": self.margin,
            "contributions": [each._asdict() for each in self.contributions],
        }

    def describe(self, top: int = 10) -> str:
        """The two readings and the `top` contributions, with one row for all the others."""
        is_found = self.confidence is not None
        verdict = f"confidence {self.confidence:.3f}" if is_found else "not found"
        lines = [f"{self.span.text!r} {self.span.label_}: {verdict}, margin {self.margin:.1f}"]
        rival_name = "runner-up" if is_found else "expected"
        for name, (written, score) in (("chosen", self.chosen), (rival_name, self.rival)):
            tagged = " ".join(map("/".join, zip(self.words, written, strict=True)))
            lines.append(f"  {name:<9} {score:8.1f}  {tagged}")
        rows, rest = self.contributions[:top], self.contributions[top:]
        if rest:
            totals = sum(each.chosen for each in rest), sum(each.rival for each in rest)
            rows.append(Contribution("", f"{len(rest)} others", *totals))
        width = max(len("token"), *(len(each.token) for each in rows))
        lines += ["", f"  difference   chosen {rival_name:>10}  {'token':<{width}}  feature"]
        lines += [
            f"  {each.difference:+10.1f} {each.chosen:8.1f} {each.rival:10.1f}  "
            f"{each.token:<{width}}  {each.feature}"
            for each in rows
        ]
        return "\n".join(lines)

    __str__ = describe
