"""Tokens a second on Wikinews articles, each seen once."""

import csv
from pathlib import Path
from typing import Any

import spacy
from dateparser.search import search_dates

from ..measure import cpu_seconds, timed

DATEPARSER_ARTICLES = 40


def read_articles(folder: Path) -> list[dict[str, str]]:
    articles = []
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            articles += csv.DictReader(file)
    return articles


def search(text: str) -> Any:
    return search_dates(text, languages=["en"])


def report(folder: Path) -> None:
    articles = read_articles(folder)
    texts = [article["text"] for article in articles]
    nlp = spacy.blank("en")
    normalizer = nlp.add_pipe("value_normalizer")
    for warm_up in (nlp, search):
        warm_up("It opened on 3 May 2020.")

    docs, tokenizer_seconds = timed(list, map(nlp.tokenizer, texts))
    for doc, article in zip(docs, articles, strict=True):
        doc._.reference_date = article["date"]
    our_seconds = cpu_seconds(list, map(normalizer, docs))
    dateparser_seconds = cpu_seconds(list, map(search, texts[:DATEPARSER_ARTICLES]))

    tokens = sum(map(len, docs))
    ours = tokens / our_seconds
    speeds = {
        "value_normalizer": ours,
        "spaCy's tokenizer": tokens / tokenizer_seconds,
        "dateparser": sum(map(len, docs[:DATEPARSER_ARTICLES])) / dateparser_seconds,
    }
    print(f"Speed on {len(docs)} articles, {tokens:,} tokens")
    for name, speed in speeds.items():
        print(f"  {name:18} {speed:9,.0f} tokens/s  (ours is {ours / speed:.1f} times that)")
