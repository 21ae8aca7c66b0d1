"""Time expressions in the MEANTIME corpus (Minard et al. 2016), scored as in TempEval-3."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time
from operator import eq
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from dateparser.search import search_dates
from dateutil.parser import parse

from spacy_perceptron_ner.values import TEMPORAL_LABELS, find_values

TOPICS = {"development": ("apple", "stock"), "held out": ("airbus", "gm")}
DATELINE = 1
SCORED_SENTENCES = {0, 2, 3, 4, 5}
NO_SPACE_BEFORE = {",", ".", ";", ":", "%", ")", "'s", "?", "!"}
NO_SPACE_AFTER = {"(", "$", "£", "€"}


class Timex(NamedTuple):
    start: int
    end: int
    value: str | None


class Article(NamedTuple):
    text: str
    published: date
    timexes: list[Timex]


def read_article(path: Path) -> Article:
    """The labelled sentences, less the dateline: that is the reference date, and too easy."""
    root = ElementTree.parse(path).getroot()
    # The dateline's words are more reliable than its label, which can be missing or malformed.
    dateline = " ".join(t.text for t in root.iterfind(f"token[@sentence='{DATELINE}']"))
    text, extents, previous = "", {}, None
    for token in root.iter("token"):
        if int(token.get("sentence")) not in SCORED_SENTENCES:
            continue
        if previous is not None and previous.get("sentence") != token.get("sentence"):
            text += "\n\n"
        elif text and token.text not in NO_SPACE_BEFORE and previous.text not in NO_SPACE_AFTER:
            text += " "
        extents[token.get("t_id")] = len(text), len(text) + len(token.text)
        text += token.text
        previous = token
    timexes = []
    for timex in root.iter("TIMEX3"):
        if parts := [extents[a.get("t_id")] for a in timex if a.get("t_id") in extents]:
            timexes.append(Timex(min(parts)[0], max(parts)[1], timex.get("value")))
    return Article(text, parse(dateline).date(), sorted(timexes))


def ours(article: Article) -> Iterator[Timex]:
    for start, end, label, value in find_values(article.text, article.published):
        if label in TEMPORAL_LABELS:
            yield Timex(start, end, value["value"])


def dateparser(article: Article) -> Iterator[Timex]:
    """It gives neither offsets nor granularity: its value is the day that it returns."""
    base = datetime.combine(article.published, time())
    settings = {"RELATIVE_BASE": base, "PREFER_DATES_FROM": "past"}
    position = 0
    for words, moment in search_dates(article.text, languages=["en"], settings=settings) or ():
        if (start := article.text.find(words, position)) >= 0:
            position = start + len(words)
            yield Timex(start, position, moment.date().isoformat())


def pair_up(gold: list[Timex], found: list[Timex]) -> Iterator[tuple[Timex, Timex]]:
    """Match overlapping expressions, each at most once."""
    unused = list(found)
    for truth in gold:
        if guess := next((t for t in unused if t.start < truth.end and truth.start < t.end), None):
            unused.remove(guess)
            yield truth, guess


def same_or_within(truth: str, day: str) -> bool:
    """A generous test for a system that always answers with a day."""
    return day.startswith(truth) or truth.startswith(day)


def score(
    articles: list[Article],
    system: Callable[[Article], Iterator[Timex]],
    agree: Callable[[str, str], bool],
) -> str:
    gold = found = matched = right = 0
    for article in articles:
        guesses = list(system(article))
        pairs = list(pair_up(article.timexes, guesses))
        gold += len(article.timexes)
        found += len(guesses)
        matched += len(pairs)
        right += sum(agree(truth.value, guess.value) for truth, guess in pairs)
    return (
        f"{gold} expressions  P {100 * matched / found:.1f}  R {100 * matched / gold:.1f}  "
        f"relaxed F1 {200 * matched / (gold + found):.1f}  "
        f"value F1 {200 * right / (gold + found):.1f}"
    )


def read_topics(folder: Path, topics: tuple[str, ...]) -> list[Article]:
    paths = [path for topic in topics for path in sorted(folder.glob(f"corpus_{topic}/*.xml"))]
    return [read_article(path) for path in paths]


def report(folder: Path) -> None:
    for part, topics in TOPICS.items():
        articles = read_topics(folder, topics)
        print(f"MEANTIME, {part} ({', '.join(topics)})")
        print("  value_normalizer ", score(articles, ours, eq))
        print("  dateparser       ", score(articles, dateparser, same_or_within))
