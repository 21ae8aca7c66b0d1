"""Memory, long Docs and the cost of confidence: python -m benchmarks.service CORPORA_FOLDER

Each length and the memory zones run in a process of their own, so that peaks do not carry over.
"""

import multiprocessing
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_perceptron_ner.corpus import read_gold
from spacy_perceptron_ner.pipeline.ner.factory import NAME

from .measure import WARM_UP, cpu_seconds

LABEL_COUNTS = (4, 18, 100)
LENGTHS = (10_000, 100_000, 1_000_000)
NEW_WORDS, ZONE_DOCS, DOC_WORDS, REPORTS = 20_000_000, 50, 200, 5
RUNS = 5


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def train(corpus: Path, label_count: int, output: Path) -> None:
    """CoNLL's four labels are split into more by the names' hashes."""
    nlp = spacy.blank("en")
    nlp.add_pipe(NAME)
    docs = list(islice(read_gold(corpus, nlp), 300))
    for doc in docs if label_count > 4 else ():
        doc.ents = [Span(doc, e.start, e.end, f"L{e[0].lower % label_count}") for e in doc.ents]
    examples = [Example(doc, doc) for doc in docs]
    for _ in range(3):
        nlp.update(examples)
    nlp.to_disk(output)


def load(model: Path, confidence: bool = False) -> Language:
    nlp = spacy.load(model, config={"components": {NAME: {"confidence": confidence}}})
    nlp(WARM_UP)
    return nlp


def memory_zones(model: Path) -> None:
    nlp, words = load(model), map("zq{:x}".format, range(NEW_WORDS))
    # spaCy would spend minutes on lexical attributes, which the component does not read.
    nlp.vocab.lex_attr_getters = {}
    zones = NEW_WORDS // (ZONE_DOCS * DOC_WORDS)
    for zone in range(1, zones + 1):
        with nlp.memory_zone():
            list(nlp.pipe(Doc(nlp.vocab, list(islice(words, DOC_WORDS))) for _ in range(ZONE_DOCS)))
        if zone % (zones // REPORTS) == 0:
            print(f"After {zone * ZONE_DOCS * DOC_WORDS:,} new words: {peak_megabytes():.0f} MB")


def long_doc(model: Path, words: list[str], length: int) -> None:
    nlp = load(model)
    doc = Doc(nlp.vocab, list(islice(cycle(words), length)))
    before, seconds = peak_megabytes(), cpu_seconds(lambda: nlp(doc))
    labels, megabytes = len(nlp.get_pipe(NAME).labels), peak_megabytes() - before
    print(f"{labels} labels, one Doc of {length:,} tokens: {seconds:.3f} s, +{megabytes:.0f} MB")


def tagging_seconds(nlp: Language, texts: list[list[str]]) -> float:
    def once() -> float:
        docs = [Doc(nlp.vocab, words) for words in texts]
        return cpu_seconds(lambda: list(nlp.pipe(docs)))

    return min(once() for _ in range(RUNS))


def confidence_cost(model: Path, unit: str, texts: list[list[str]]) -> None:
    plain, weighed = load(model), load(model, confidence=True)
    ratio = tagging_seconds(weighed, texts) / tagging_seconds(plain, texts)
    print(f"{len(plain.get_pipe(NAME).labels)} labels, confidence on {unit}: {ratio:.1f}x the time")


def apart(job: Callable[..., None], *arguments: object) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        pool.submit(job, *arguments).result()


def main(corpora: Path) -> None:
    multiprocessing.set_forkserver_preload(["spacy_perceptron_ner.pipeline.ner.component"])
    dev = list(read_gold(corpora / "conll2003" / "eng.testa", spacy.blank("en")))
    documents = [[token.text for token in doc] for doc in dev]
    sentences = [[token.text for token in sentence] for doc in dev for sentence in doc.sents]
    with TemporaryDirectory() as scratch:
        for label_count in LABEL_COUNTS:
            model = Path(scratch, str(label_count))
            apart(train, corpora / "conll2003" / "eng.train", label_count, model)
            for length in LENGTHS:
                apart(long_doc, model, [word for words in documents for word in words], length)
            confidence_cost(model, "documents", documents)
            confidence_cost(model, "sentences", sentences)
        apart(memory_zones, Path(scratch, str(LABEL_COUNTS[0])))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
