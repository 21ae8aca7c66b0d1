"""Bringing a pipeline's labels and a test file's into line."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from spacy.language import Language

from ...corpus.tags import O_TAG
from ...errors import InputError


class LabelMap:
    """The label under which each label is scored, on both sides. `O` or "" leaves it out.

    `only` names the labels to score, after renaming.
    """

    def __init__(self, renames: Mapping[str, str] | None = None, only: Iterable[str] = ()) -> None:
        self._renames, self._only = dict(renames or {}), frozenset(only)
        self._scored_as: dict[str, str | None] = {}

    @classmethod
    def parse(cls, pairs: Iterable[str], only: Iterable[str] = ()) -> "LabelMap":
        """From options such as `PERSON=PER,GPE=LOC` and `PER,LOC`."""
        renames: dict[str, str] = {}
        for pair in _items(pairs):
            old, equals, new = map(str.strip, pair.partition("="))
            if not old or not equals:
                raise InputError(f"`renames`: {pair!r} is not a pair like PERSON=PER")
            if renames.setdefault(old, new) != new:
                raise InputError(f"`renames`: {old} is mapped to both {renames[old]} and {new}")
        return cls(renames, _items(only))

    def __call__(self, label: str) -> str | None:
        if label not in self._scored_as:
            new = self._renames.get(label, label)
            is_dropped = label in self._renames and new in ("", O_TAG)
            is_wanted = not self._only or new in self._only
            self._scored_as[label] = new if is_wanted and not is_dropped else None
        return self._scored_as[label]

    def notes(self, predictable: Collection[str], gold: Collection[str]) -> Iterator[str]:
        """What may be amiss, given the scored labels of both sides."""
        unused = self._renames.keys() - self._scored_as.keys()
        if unused := unused | self._only.difference(self._scored_as.values()):
            labels = _listed(unused)
            yield f"Neither the pipeline nor the test data has {labels} (`renames`, `only`)"
        sides = {
            "the pipeline": set(predictable).difference(gold),
            "the test data": set(gold).difference(predictable),
        }
        if any(sides.values()):
            own = "; ".join(f"only {side} has {_listed(own)}" for side, own in sides.items() if own)
            yield (
                f"The label sets differ: {own}. "
                "Rename labels with `renames` OLD=NEW, or choose some with `only`"
            )


def labels_of_pipeline(nlp: Language, spans_key: str | None) -> set[str]:
    """The labels of the components that write to `doc.ents`, or else to that span group."""
    return {
        label
        for name, pipe in nlp.pipeline
        if {"doc.ents", "doc.spans"}.intersection(nlp.get_pipe_meta(name).assigns)
        and nlp.get_pipe_config(name).get("spans_key") == spans_key
        for label in getattr(pipe, "labels", ())
    }


def _items(options: Iterable[str]) -> list[str]:
    return [item.strip() for option in options for item in option.split(",") if item.strip()]


def _listed(labels: Iterable[str]) -> str:
    return ", ".join(sorted(labels))
