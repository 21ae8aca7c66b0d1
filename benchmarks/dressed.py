"""Gold text in layouts and markup: python -m benchmarks.dressed CORPORA [dev]"""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from recipes.english import conventions
from spacy_perceptron_ner import load, train
from spacy_perceptron_ner.corpus import Entity, entities_of
from spacy_perceptron_ner.features.plain import plain
from spacy_perceptron_ner.workflows.score import Tally

from .corpora import read_split
from .dressings import CLOSE, COMMAS, LISTS, NAME, OPEN, PROSE
from .measure import print_table

CORPUS = "conll2003"
SENTENCES_A_PARAGRAPH, NAMES_A_LIST = 3, 9
# The spaces that a column file's tokens would not have had.
_LOOSE = re.compile(r" (?=[,.;:!?%)](?!\w)|'s\b|n't\b|'\s)|(?<=[($]) ")
_QUOTED = re.compile(r'" ([^"]*) "')


class Marked(NamedTuple):
    text: str  # Its names are between OPEN and CLOSE.
    labels: list[str]


class System(NamedTuple):
    nlp: Language
    found: Callable[[Doc], Iterable[Entity]]
    labels: Iterable[str]


def as_written(doc: Doc) -> Marked:
    """A sentence without a final stop, such as a headline, is a paragraph of its own."""
    words, paragraphs, is_closed = [token.text for token in doc], list[list[str]](), True
    for entity in doc.ents:
        words[entity.start] = OPEN + words[entity.start]
        words[entity.end - 1] += CLOSE
    for sentence in doc.sents:
        text = _QUOTED.sub(r'"\1"', _LOOSE.sub("", " ".join(words[sentence.start : sentence.end])))
        has_stop = text.rstrip('"').endswith((".", "!", "?"))
        if is_closed or not has_stop:
            paragraphs.append([])
        paragraphs[-1].append(text)
        is_closed = not has_stop or len(paragraphs[-1]) == SENTENCES_A_PARAGRAPH
    return Marked("\n\n".join(map(" ".join, paragraphs)), [entity.label_ for entity in doc.ents])


def lists_of(texts: list[Marked]) -> Iterator[tuple[list[str], list[str]]]:
    """Runs of distinct names with one label, and their labels."""
    by_label: dict[str, dict[str, None]] = {}
    for text, labels in texts:
        for name, label in zip(NAME.findall(text), labels, strict=True):
            by_label.setdefault(label, {})[name] = None
    for label, names in by_label.items():
        for run in zip(*[iter(names)] * NAMES_A_LIST, strict=False):
            yield list(run), [label] * NAMES_A_LIST


def gold_of(marked: Marked) -> tuple[str, list[tuple[int, int, str]]]:
    """The text without its marks, and the entities by character."""
    names = zip(NAME.finditer(marked.text), marked.labels, strict=True)
    return re.sub(f"[{OPEN}{CLOSE}]", "", marked.text), [
        (name.start() - 2 * number, name.end() - 2 * number - 2, label)
        for number, (name, label) in enumerate(names)
    ]


def _shown(span: Span) -> Span:
    """Taking off "the" or "'s" may leave white space at an end."""
    shown = [token.i for token in span if plain(token.text).strip()]
    return span.doc[shown[0] : shown[-1] + 1]


def f1(system: System, texts: Iterable[Marked]) -> float:
    tally = Tally()
    for doc, gold in system.nlp.pipe(map(gold_of, texts), as_tuples=True):
        spans = [(_shown(doc[start:end]), label) for start, end, label in system.found(doc)]
        tally.add_entities(
            [entity for entity in gold if entity[2] in system.labels],
            [(span.start_char, span.end_char, label) for span, label in spans],
        )
    return tally.scores().f1


def report(systems: dict[str, System], golds: list[Doc]) -> None:
    texts = list(map(as_written, golds))
    lists = list(lists_of(texts))
    for heading, samples, ways in (
        ("Prose, F1", texts, {"Clean": str, **PROSE}),
        ("Lists of names, F1", lists, {"Commas": COMMAS, **LISTS}),
    ):
        rows = []
        for name, dress in ways.items():
            dressed = [Marked(dress(sample), labels) for sample, labels in samples]
            rows.append([name, *(f1(system, dressed) for system in systems.values())])
        print_table([heading, *systems], rows)


def main(folder: Path, part: str = "test") -> None:
    english = load()
    trained = train(read_split(folder, CORPUS, "train", english))
    systems = {
        "English model": System(english, conventions.names_in, conventions.NAMES),
        "CoNLL-2003 model": System(trained, entities_of, trained.get_pipe("perceptron_ner").labels),
    }
    report(systems, read_split(folder, CORPUS, part, english))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
