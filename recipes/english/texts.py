"""The unlabelled text that the teacher labels."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_perceptron_ner.corpus import read_texts

# Later files are left unseen, for measuring speed on fresh text.
WIKIPEDIA_FILES = 20
_HELD_OUT_EVERY = 6
# Shorter lines of an article are its title, headings and the remains of lists.
_SHORTEST_PARAGRAPH = 60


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


def web(corpora: Path) -> Iterator[str]:
    """The blogs, emails, newsgroups, answers and reviews of the treebank's training file."""
    treebank = (corpora / "ud_en_ewt" / "en_ewt-ud-train.conllu").read_text("utf-8")
    for document in treebank.split("# newdoc")[1:]:
        paragraphs = (
            re.findall(r"(?m)^# text = (.*)", part) for part in document.split("# newpar")
        )
        yield "\n".join(" ".join(sentences) for sentences in paragraphs if sentences)
