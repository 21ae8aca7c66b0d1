"""The unlabelled text that the teacher labels, cut into passages that fit its window."""

import csv
import html
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from spacy.util import minibatch

from spacy_perceptron_ner.corpus import read_texts
from spacy_perceptron_ner.errors import InputError

# Later files are left unseen, for measuring speed on fresh text.
WIKIPEDIA_FILES = 20
_HELD_OUT_EVERY = 6
# Shorter lines of an article are its title, headings and the remains of lists.
_SHORTEST_PARAGRAPH = 60
_PASSAGE_WORDS = 105
SENTENCE_BREAK = re.compile(r'(?<=[a-z0-9)]{3}[.!?]) +(?=[A-Z"])|\n')
_CLOSER = re.compile(r"(?i)[.,;:!?%)\]}]+|'(?:s|re|ve|ll|d|m)?|n't|’s")
_MEASURE = re.compile(r"\d (?:k?m|ft|kg|feet|miles?|met[er]{2}s|acres|tons)\b")
_OPENERS = {"(", "[", "$", "£", "@", "#"}


class Passage(NamedTuple):
    document: int
    text: str


def files_of(corpora: Path, pattern: str) -> list[Path]:
    if files := sorted(corpora.glob(pattern)):
        return files
    raise InputError(f"{corpora}: has no {pattern}")


def wikinews(corpora: Path, *, held_out: bool = False) -> list[str]:
    """The articles to learn from, or the others."""
    articles = enumerate(read_texts(corpora / "unlabelled_wikinews"))
    return [text for number, text in articles if (number % _HELD_OUT_EVERY == 0) == held_out]


def wikipedia(corpora: Path, files: range = range(WIKIPEDIA_FILES)) -> Iterator[str]:
    for number in files:
        dump = (corpora / "unlabelled_wikipedia" / f"wiki_{number:02}").read_text("utf-8")
        for article in re.findall(r"(?ms)^<doc .*?\n.*?\n(.*?)^</doc>", dump):
            paragraphs = [line for line in article.split("\n") if len(line) >= _SHORTEST_PARAGRAPH]
            if paragraphs:
                yield "\n".join(paragraphs)


def web(corpora: Path, part: str = "train") -> Iterator[str]:
    """The blogs, emails, newsgroups, answers and reviews of the treebank."""
    treebank = (corpora / "ud_en_ewt" / f"en_ewt-ud-{part}.conllu").read_text("utf-8")
    for document in treebank.split("# newdoc")[1:]:
        paragraphs = (
            re.findall(r"(?m)^# text = (.*)", part) for part in document.split("# newpar")
        )
        yield "\n".join(" ".join(sentences) for sentences in paragraphs if sentences)


def newswire(corpora: Path) -> Iterator[str]:
    """The text of the Groningen Meaning Bank, whose file does not say where a story ends."""
    sentences: list[list[str]] = []
    with zipfile.Path(corpora / "gmb/ner_dataset.csv.zip", "ner_dataset.csv").open(
        encoding="latin-1"
    ) as file:
        for start, word, *_ in islice(csv.reader(file), 1, None):
            sentences += [[]] if start else []
            sentences[-1].append(word)
    return map(" ".join, minibatch(dict.fromkeys(map(_spaced, sentences)), 2))


def earnings_calls(corpora: Path) -> Iterator[str]:
    for file in files_of(corpora, "earnings21/*.nlp"):
        rows = (line.split("|") for line in file.read_text("utf-8").splitlines()[1:])
        yield " ".join(row[0] + row[4] for row in rows)


def spaces_of(words: list[str], *, hyphens: bool = True) -> list[bool]:
    """Whether each word of a tokenized sentence would have a space after it.

    Without `hyphens`, a "-" that stands alone is a dash.
    """
    spaces, is_quoting = [], False
    for word, following in zip(words, [*words[1:], ""], strict=True):
        is_quoting ^= word == '"'
        is_joined = word in _OPENERS or (is_quoting and '"' in (word, following))
        is_joined |= hyphens and "-" in (word, following)
        spaces.append(not (is_joined or _CLOSER.fullmatch(following)))
    return spaces


def _spaced(words: list[str]) -> str:
    return "".join(map(lambda word, space: word + " " * space, words, spaces_of(words))).strip()


def passages(documents: Iterable[str]) -> Iterator[Passage]:
    """Runs of whole sentences from one paragraph."""
    for number, document in enumerate(documents):
        # The teacher has not seen these, and cuts "20 km" in two at a no-break space.
        plain = re.sub(r"[^\S\n]+", " ", html.unescape(document))
        for paragraph in filter(None, map(str.strip, plain.split("\n"))):
            run: list[str] = []
            for sentence in SENTENCE_BREAK.split(paragraph):
                if run and len(" ".join([*run, sentence]).split()) > _PASSAGE_WORDS:
                    yield Passage(number, " ".join(run))
                    run = []
                run.append(sentence)
            yield Passage(number, " ".join(run))


def _capitalised(text: str) -> list[str]:
    return [word for word in text.split()[1:] if word[0].isupper()]


def _name_density(text: str) -> float:
    return len(_capitalised(text)) / len(text.split())


def _openings_and_names(source: Iterable[Passage]) -> Iterator[Passage]:
    """An article's first passage, and those soon after it that are full of names or measures."""
    seen: Counter[int] = Counter()
    for passage in source:
        seen[passage.document] += 1
        place = seen[passage.document]
        is_full = _name_density(passage.text) > 0.14 or _MEASURE.search(passage.text)
        if place == 1 or (place <= 25 and is_full):
            yield passage


def _names_or_figures(source: Iterable[Passage]) -> Iterator[Passage]:
    for passage in source:
        if _name_density(passage.text) > 0.09 or len(re.findall(r"\d+", passage.text)) > 5:
            yield passage


def _with_new_names(source: Iterable[Passage]) -> Iterator[Passage]:
    """News repeats itself, so keep what has a few capitalised words that are still rare."""
    seen: Counter[str] = Counter()
    for passage in source:
        words = {word.strip('.,"') for word in _capitalised(passage.text)}
        if sum(seen[word] < 2 for word in words) >= 2:
            seen.update(words)
            yield passage


# For each source: its passages, how many both teachers label, and how many more the second.
_SOURCES: dict[str, tuple[Callable[[Path], Iterable[Passage]], int, int]] = {
    "wikinews": (lambda corpora: passages(wikinews(corpora)), 3_844, 0),
    "web": (lambda corpora: passages(web(corpora)), 3_509, 0),
    "newswire": (lambda corpora: _with_new_names(passages(newswire(corpora))), 4_000, 2_000),
    "calls": (lambda corpora: _names_or_figures(passages(earnings_calls(corpora))), 400, 900),
    "wikipedia": (lambda corpora: _openings_and_names(passages(wikipedia(corpora))), 1_700, 5_000),
}


def chosen(corpora: Path) -> dict[str, tuple[list[Passage], list[Passage]]]:
    """For each source, the passages for both teachers, and more for the second alone."""
    sources = {}
    for name, (read, count, more) in _SOURCES.items():
        source = iter(read(corpora))
        sources[name] = list(islice(source, count)), list(islice(source, more))
    return sources


def held_out(corpora: Path) -> dict[str, list[Passage]]:
    """News and web text that no model learns from: the opening passages of each document."""
    sources = {"news": wikinews(corpora, held_out=True), "web": list(web(corpora, "dev"))[::2]}
    return {
        name: [
            passage
            for _, group in groupby(passages(documents), lambda passage: passage.document)
            for passage in islice(group, 10)
        ]
        for name, documents in sources.items()
    }
