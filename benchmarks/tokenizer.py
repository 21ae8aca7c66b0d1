"""The extended tokenizer and `rule_senter` against spaCy's: accuracy, speed and harm done.

Usage: python -m benchmarks.tokenizer CORPORA_FOLDER
"""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.util import minibatch

from spacy_perceptron_ner import extend_tokenizer

from .corpora import wikipedia_articles
from .measure import timed

Offsets = tuple[int, int]
HARD_TOKEN = re.compile(r"\d|\w\.")
GOLD_LABELS = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}
TEXTS_PER_ZONE = 1000
REPEATS = 2


@dataclass
class Gold:
    """A document whose sentences are joined by spaces."""

    text: str = ""
    starts: set[int] = field(default_factory=set)
    tokens: set[Offsets] = field(default_factory=set)
    entities: list[tuple[int, int, str]] = field(default_factory=list)

    def add_sentence(self, block: str) -> None:
        self.text += " " if self.text else ""
        end = len(self.text)
        self.starts.add(end)
        self.text += block.partition("# text = ")[2].partition("\n")[0]
        for word, tag in re.findall(r"^\d+\t([^\t]+)\t([^\t]+)", block, re.MULTILINE):
            start = self.text.index(word, end)
            end = start + len(word)
            self.tokens.add((start, end))
            if tag.startswith("B-"):
                self.entities.append((start, end, tag[2:]))
            elif tag.startswith("I-") and self.entities:
                self.entities[-1] = self.entities[-1][0], end, tag[2:]


def read_gold(path: Path) -> list[Gold]:
    """Read CoNLL-U, or Universal NER's files, which have the tag in place of the lemma."""
    documents: list[Gold] = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        if "# newdoc" in block or not documents:
            documents.append(Gold())
        documents[-1].add_sentence(block)
    return documents


def f1(pairs: list[tuple[set, set]]) -> float:
    """Score pairs of predicted and gold sets."""
    return 200 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)


def pipelines(lang: str) -> Iterator[tuple[str, Language]]:
    stock, extended = spacy.blank(lang), extend_tokenizer(spacy.blank(lang))
    stock.add_pipe("sentencizer")
    extended.add_pipe("rule_senter")
    yield from (("spaCy", stock), ("extended", extended))


def report_segmentation(lang: str, path: Path) -> None:
    documents = read_gold(path)
    for name, nlp in pipelines(lang):
        tokens, starts, hard = [], [], []
        for gold in documents:
            doc = nlp(gold.text)
            found = {(token.idx, token.idx + len(token)) for token in doc if not token.is_space}
            tokens.append((found, gold.tokens))
            starts.append(({sentence.start_char for sentence in doc.sents}, gold.starts))
            hard += [(a, b) in found for a, b in gold.tokens if HARD_TOKEN.search(gold.text[a:b])]
        print(
            f"{path.name}, {name}: {hard.count(False)} of {len(hard)} hard tokens missed, "
            f"token F1 {f1(tokens):.2f}, sentence-start F1 {f1(starts):.1f}"
        )


def report_entities(path: Path) -> None:
    documents = read_gold(path)
    nlp = spacy.load("en_core_web_sm")
    for name in ("spaCy", "extended"):
        pairs = []
        for gold, doc in zip(documents, nlp.pipe(gold.text for gold in documents), strict=True):
            kept = [ent for ent in doc.ents if ent.label_ in GOLD_LABELS]
            found = {(ent.start_char, ent.end_char, GOLD_LABELS[ent.label_]) for ent in kept}
            pairs.append((found, set(gold.entities)))
        print(f"{path.name}, en_core_web_sm, {name}: entity F1 {f1(pairs):.2f}")
        extend_tokenizer(nlp)


def tokenize(nlp: Language, texts: list[str]) -> int:
    return sum(map(len, nlp.tokenizer.pipe(texts)))


def tokenize_in_zones(nlp: Language, texts: list[str]) -> int:
    tokens = 0
    for batch in minibatch(texts, TEXTS_PER_ZONE):
        with nlp.memory_zone():
            tokens += tokenize(nlp, batch)
    return tokens


def report_speed(
    title: str, texts: list[str], run: Callable[[Language, list[str]], int], *, seen: bool = False
) -> None:
    """Each run has a new pipeline, with an empty vocabulary unless the texts are `seen`."""
    speeds = {"spaCy": 0.0, "extended": 0.0}
    for _ in range(REPEATS):
        for name, nlp in pipelines("en"):
            if seen:
                run(nlp, texts)
            tokens, seconds = timed(run, nlp, texts)
            speeds[name] = max(speeds[name], tokens / seconds)
    stock, extended = speeds.values()
    print(
        f"{title}: spaCy {stock:,.0f} tokens/s, extended {extended:,.0f}, {extended / stock:.1f}x"
    )


def main(corpora: Path) -> None:
    report_segmentation("en", corpora / "ud_en_ewt/en_ewt-ud-test.conllu")
    report_segmentation("da", corpora / "uner_da_ddt/da_ddt-ud-test.iob2")
    report_entities(corpora / "uner_en_ewt/en_ewt-ud-dev.iob2")
    articles = list(wikipedia_articles(corpora))
    sentences = [part for part in re.split(r"(?<=\.) (?=[A-Z])|\n+", "\n".join(articles)) if part]
    report_speed("fresh articles", articles, tokenize)
    report_speed("fresh sentences", sentences, tokenize)
    report_speed("fresh articles in memory zones", articles, tokenize_in_zones)
    report_speed("articles seen before", articles, tokenize, seen=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
