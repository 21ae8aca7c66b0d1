"""The texts of a large pile that are most worth labelling: doubtful, and unlike one another."""

import heapq
import random
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import tee

from spacy.language import Language

from ...corpus.records.parsing import Record
from ...finder import EntityFinder, FoundEntity
from ..pipelines import recogniser_of
from .labelled import fingerprint, labelled_in

# In log-odds. A model that is this much readier also shows the names that it nearly found.
_EAGERNESS = 1.0
# What is left of the doubt about a name each time that a chosen text has it.
_REPEATED_NAME = 0.3
# Up to this many characters a text is one task. A longer one must be worth its length.
_TASK_CHARACTERS = 1_000
# Texts without any doubt come in random order.
_CHANCE = 1e-3
_FEWEST_HELD = 1_000
_WORD = re.compile(r"[^\W\d]+")


@dataclass
class _Candidate:
    record: Record
    doubts: dict[str, float]  # For each name in it.
    luck: float

    def worth(self, chosen_names: Counter[str]) -> float:
        doubt = sum(
            doubt * _REPEATED_NAME ** chosen_names[name] for name, doubt in self.doubts.items()
        )
        return (doubt + self.luck) / max(len(self.record["text"]) / _TASK_CHARACTERS, 1)

    @cached_property
    def phrases(self) -> set[int]:
        """Hashes of each three words in a row. Numbers are left out, which a template varies."""
        words = ["", *_WORD.findall(self.record["text"].lower()), "", ""]
        return set(map(hash, zip(words, words[1:], words[2:], strict=False)))


def suggest(
    nlp: Language, records: Iterable[Record], count: int, labelled: Iterable[str] = ()
) -> list[Record]:
    """Up to `count` of the records, the best first, each with the "ents" in its "text".

    Copies are passed over, and so are `labelled` texts and those that `nlp` was trained on.
    """
    done, finder = labelled_in(nlp).union(map(fingerprint, labelled)), EntityFinder(nlp)
    with _eager(nlp):
        chosen = [each.record for each in _choose(_candidates(finder, records), count, done)]
    for record, found in zip(chosen, finder.pipe(each["text"] for each in chosen), strict=True):
        record["ents"] = [
            {"start": start, "end": end, "label": label, "text": record["text"][start:end]}
            for start, end, label, _ in found
        ]
    return chosen


@contextmanager
def _eager(nlp: Language) -> Iterator[None]:
    ner = recogniser_of(nlp)
    model, settings = ner.current_model, ner.settings
    ner.current_model = model.with_bias(_EAGERNESS, model.labels)
    ner.settings = replace(settings, confidence=True, min_confidence=0)
    try:
        yield
    finally:
        ner.current_model, ner.settings = model, settings


def _candidates(finder: EntityFinder, records: Iterable[Record]) -> Iterator[_Candidate]:
    ahead, behind = tee(record for record in records if record["text"].strip())
    draw = random.Random(0).random
    for found, record in zip(finder.pipe(each["text"] for each in ahead), behind, strict=True):
        yield _Candidate(record, _doubts(record["text"], found), _CHANCE * draw())


def _doubts(text: str, found: list[FoundEntity]) -> dict[str, float]:
    return {text[start:end].lower(): 1 - sure for start, end, _, sure in found if sure is not None}


def _choose(
    candidates: Iterable[_Candidate], count: int, done: Collection[bytes]
) -> list[_Candidate]:
    """Memory stays flat: whenever enough texts are held, the most varied stay and set the bar."""
    held: dict[bytes, _Candidate] = {}
    bar, no_names = 0.0, Counter[str]()
    for candidate in candidates:
        if (
            candidate.worth(no_names) < bar
            or (key := fingerprint(candidate.record["text"])) in done
        ):
            continue
        held.setdefault(key, candidate)
        if len(held) >= _FEWEST_HELD + 4 * count:
            held, bar = _most_varied(held, 2 * count)
    return list(_most_varied(held, count)[0].values())


def _most_varied(
    held: dict[bytes, _Candidate], count: int
) -> tuple[dict[bytes, _Candidate], float]:
    """Take the best text again and again, and give the worth of the last.

    A choice only lowers the worth of others, so just the top of the heap is ever weighed anew.
    """
    chosen: dict[bytes, _Candidate] = {}
    names, phrases, worth = Counter[str](), set[int](), 0.0
    heap = sorted((-candidate.worth(names), key) for key, candidate in held.items())
    while heap and len(chosen) < count:
        candidate = held[key := heapq.heappop(heap)[1]]
        worth = candidate.worth(names) * len(candidate.phrases - phrases) / len(candidate.phrases)
        if heap and worth < -heap[0][0]:
            heapq.heappush(heap, (-worth, key))
        else:
            chosen[key] = candidate
            names.update(candidate.doubts.keys())
            phrases |= candidate.phrases
    return chosen, worth
