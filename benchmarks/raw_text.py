"""From strings to offsets and labels in Python, beside the peers. Needs Linux and two idle cores.

A figure is the middle of three runs, each in a fork that has the kernels loaded and empty caches.
It counts CPU time on one core, unless its row is about threads.
"""

import multiprocessing
import os
import random
import resource
import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

import spacy
import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_perceptron_ner import EntityFinder, load
from spacy_perceptron_ner.files import write_file
from spacy_perceptron_ner.workflows.tagging.annotator import Annotator
from spacy_perceptron_ner.workflows.tagging.options import TagOptions
from spacy_perceptron_ner.workflows.tagging.problems import Problems
from spacy_perceptron_ner.workflows.tagging.stream import tagged_texts
from spacy_perceptron_ner.workflows.tagging.writers import encoded

from . import samples
from .measure import WARM_UP, print_table, run_python

SMALL = "en_core_web_sm"
BESIDE_NER = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]
PEER_SHARE = 40  # spaCy's `ner` gets one word in so many.
NEW_WORDS_PER_WORD = 20
CALL_WORDS = 20

Texts = list[str]
# Given the texts, this loads what it needs, and returns the work that is to be timed.
Job = Callable[[Texts], Callable[[], object]]
Load = Callable[[], Language]


class Speed(NamedTuple):
    words_a_second: float
    words: int
    added_megabytes: float


def small() -> Language:
    return spacy.load(SMALL, exclude=BESIDE_NER)


def offsets(doc: Doc) -> list[tuple[int, int, str]]:
    return [(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents]


def finding(make: Load = load, threads: int = 1) -> Job:
    def job(texts: Texts) -> Callable[[], object]:
        finder = EntityFinder(make())
        finder(WARM_UP)
        return lambda: deque(finder.pipe(texts, threads=threads), 0)

    return job


def piping(make: Load, *, is_tokenized: bool = False) -> Job:
    def job(texts: Texts) -> Callable[[], object]:
        nlp = make()
        nlp(WARM_UP)
        if is_tokenized:
            return partial(deque, nlp.pipe(list(map(nlp.make_doc, texts))), 0)
        return partial(deque, map(offsets, nlp.pipe(texts)), 0)

    return job


def calling(make: Load, *, is_ours: bool) -> Job:
    def job(texts: Texts) -> Callable[[], object]:
        nlp = make()
        call: Callable[[str], object] = EntityFinder(nlp) if is_ours else lambda t: offsets(nlp(t))
        call(WARM_UP)
        return partial(deque, map(call, texts), 0)

    return job


def tagging(scratch: Path) -> Job:
    """All that `perceptron-ner tag` does once it has started."""

    def job(texts: Texts) -> Callable[[], object]:
        annotator, source = Annotator(TagOptions()), scratch / "texts.jsonl"

        def tag() -> None:
            pieces = tagged_texts(annotator, [source], Problems(print))
            write_file(scratch / "tagged.jsonl", encoded(pieces, "jsonl"))

        srsly.write_jsonl(source, [{"text": WARM_UP}])
        tag()
        srsly.write_jsonl(source, ({"id": n, "text": text} for n, text in enumerate(texts)))
        return tag

    return job


def name_tagging(model: Path) -> Job:
    def job(texts: Texts) -> Callable[[], object]:
        from ufal.nametag import Forms, NamedEntities, Ner, TokenRanges

        if (ner := Ner.load(str(model))) is None:
            raise ValueError(f"{model}: not a NameTag model")
        tokenizer, forms, ranges, found = (
            ner.newTokenizer(),
            Forms(),
            TokenRanges(),
            NamedEntities(),
        )

        def entities(text: str) -> Iterator[tuple[int, int, str]]:
            tokenizer.setText(text)
            while tokenizer.nextSentence(forms, ranges):
                ner.recognize(forms, found)
                for number in range(len(found)):  # Its iterators are slower.
                    entity = found[number]
                    first, last = ranges[entity.start], ranges[entity.start + entity.length - 1]
                    yield first.start, last.start + last.length, entity.type

        return partial(deque, map(list, map(entities, texts)), 0)

    return job


def apart(work: Callable[[], Any]) -> Any:
    """Do something in a fork, so that no cache of this process fills."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=lambda: sender.send(work()))
    process.start()
    sender.close()
    process.join()
    return receiver.recv()


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def tag_new_words(words: int) -> None:
    """Each word comes once, and one in five is capitalised."""
    letters = str.maketrans("0123456789", "ghiklmnors")
    pattern = "Z{:x} {:x} {:x} {:x}, {:x} Q{:x} {:x} {:x} {:x} {:x}. " * 20
    texts = (pattern.format(*range(n, n + 200)).translate(letters) for n in count(1 << 20, 200))
    deque(EntityFinder(load()).pipe(islice(texts, words // 200)), 0)


Row = tuple[str, Speed, str, Speed]


class Benchmark:
    """Each public method gives the rows of its name."""

    def __init__(self, corpora: Path, nametag: Path | None, words: int, runs: int, scratch: Path):
        self._corpora, self._nametag, self._scratch = corpora, nametag, scratch
        self._words, self._runs = words, runs
        self._fresh = samples.first_words(samples.fresh_english(corpora), words)

    def _speed(self, job: Job, texts: Texts, cores: int = 0) -> Speed:
        """With a number of cores, by the clock."""
        clock = time.perf_counter if cores else time.process_time

        def run() -> tuple[float, float]:
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: cores or 1])
            work = job(texts)
            megabytes, start = peak_megabytes(), clock()
            work()
            return clock() - start, peak_megabytes() - megabytes

        seconds, megabytes = map(median, zip(*(apart(run) for _ in range(self._runs)), strict=True))
        words = sum(len(text.split()) for text in texts)
        return Speed(words / seconds, words, megabytes)

    def _sampled(self, job: Job, texts: Texts, share: int = PEER_SHARE) -> Speed:
        shuffled = random.Random(0).sample(texts, len(texts))
        return self._speed(job, samples.first_words(shuffled, self._words // share))

    def _trained(self, train: Callable[[], Language]) -> Load:
        path = self._scratch / "model"
        apart(lambda: train().to_disk(path))
        return partial(spacy.load, path)

    @cached_property
    def _ours(self) -> Speed:
        return self._speed(finding(), self._fresh)

    @cached_property
    def _small(self) -> Speed:
        return self._sampled(piping(small), self._fresh)

    @cached_property
    def _short(self) -> Texts:
        return samples.cut_up(self._fresh, CALL_WORDS)

    def english(self) -> Iterator[Row]:
        yield "`EntityFinder`, English model", self._ours, SMALL, self._small

    def nametag(self) -> Iterator[Row]:
        if self._nametag:
            ours = finding(self._trained(partial(samples.conll_model, self._corpora)))
            speeds = (self._speed(job, self._fresh) for job in (ours, name_tagging(self._nametag)))
            yield "Trained on CoNLL-2003", next(speeds), "NameTag", next(speeds)

    def tag(self) -> Iterator[Row]:
        job, peer = tagging(self._scratch), self._sampled(piping(small), self._short)
        yield "`tag`, JSONL to JSONL", self._speed(job, self._fresh), SMALL, self._small
        yield f"`tag`, {CALL_WORDS} words a record", self._speed(job, self._short), SMALL, peer

    def pipe(self) -> Iterator[Row]:
        yield "`nlp.pipe`", self._speed(piping(load), self._fresh), SMALL, self._small

    def calls(self) -> Iterator[Row]:
        ours = self._speed(calling(load, is_ours=True), self._short)
        peer = self._sampled(calling(small, is_ours=False), self._short, 2 * PEER_SHARE)
        yield f"{CALL_WORDS} words a call", ours, SMALL, peer

    def threads(self) -> Iterator[Row]:
        one, two = (self._speed(finding(threads=n), self._fresh, cores=n) for n in (1, 2))
        yield "Two threads", two, "one thread", one
        one, two = (self._speed(tagging(self._scratch), self._fresh, cores=n) for n in (1, 2))
        yield "`tag` on two cores", two, "one core", one

    def confidence(self) -> Iterator[Row]:
        weighed = self._speed(finding(partial(load, confidence=True)), self._fresh)
        yield "Without confidences", self._ours, "with them", weighed

    def tweets(self) -> Iterator[Row]:
        yield self._genre("Tweets", samples.tweets(self._corpora))

    def emails(self) -> Iterator[Row]:
        yield self._genre("E-mails", samples.emails(self._corpora))

    def _genre(self, name: str, all_texts: Iterator[str]) -> Row:
        texts = samples.first_words(all_texts, self._words)
        return name, self._speed(finding(), texts), SMALL, self._sampled(piping(small), texts)

    def long(self) -> Iterator[Row]:
        ours = self._speed(finding(), ["\n\n".join(self._fresh)[:1_000_000]])
        yield "One long document", ours, f"{SMALL}, articles", self._small

    def german(self) -> Iterator[Row]:
        make = self._trained(partial(samples.german_model, self._corpora, self._scratch))
        texts = samples.first_words(samples.german(self._corpora), self._words)
        yield "German", self._speed(finding(make), texts), f"{SMALL}, English", self._small

    def labels(self) -> Iterator[Row]:
        make = self._trained(partial(samples.model_with_labels, self._corpora, 100))
        yield "100 labels", self._speed(finding(make), self._fresh), SMALL, self._small

    def tokenized(self) -> Iterator[Row]:
        ours = self._speed(piping(samples.stock_pipeline, is_tokenized=True), self._fresh)
        peer = self._sampled(piping(small, is_tokenized=True), self._fresh)
        yield "Docs that are already tokenized", ours, SMALL, peer

    def memory(self) -> Iterator[str]:
        """One run each, since it does not vary."""
        most = NEW_WORDS_PER_WORD * self._words
        for words in (most // 10, most):
            program = f"from {__spec__.name} import tag_new_words; tag_new_words({words})"
            yield f"Peak over {words:,} new words: {run_python('-c', program)[1]:.0f} MB"

    def start(self) -> Iterator[str]:
        programs = {
            "ours": "import spacy_perceptron_ner as ner; nlp = ner.EntityFinder(ner.load())",
            SMALL: f"import spacy; nlp = spacy.load({SMALL!r}, exclude={BESIDE_NER})",
        }
        for name, program in programs.items():
            costs = [run_python("-c", f"{program}; nlp({WARM_UP!r})") for _ in range(self._runs)]
            seconds = median(cost.cpu_seconds for cost in costs)
            yield f"From starting Python to the first result, {name}: {seconds:.2f} s"


ROWS = [name for name in vars(Benchmark) if not name.startswith("_")]


def cells(name: str, ours: Speed, peer: str, theirs: Speed) -> list[object]:
    ratio = f"{ours.words_a_second / theirs.words_a_second:.2f}"
    size = f"{ours.words:,}", round(ours.added_megabytes)
    return [name, *size, ours.words_a_second, peer, theirs.words_a_second, ratio]


def main(
    corpora: Path,
    rows: Annotated[list[str] | None, typer.Argument(help=f"Any of: {', '.join(ROWS)}.")] = None,
    nametag: Annotated[Path | None, typer.Option(help="A model trained on CoNLL-2003.")] = None,
    words: int = 1_000_000,
    runs: int = 3,
) -> None:
    if unknown := set(rows or ()) - set(ROWS):
        raise typer.BadParameter(f"no row is named {', '.join(unknown)}")
    if "nametag" in (rows or ROWS) and not nametag:
        typer.echo("NameTag is left out: give its model with --nametag", err=True)
    for make in (load, partial(load, confidence=True)):  # Loads the kernels for every fork.
        EntityFinder(make())(WARM_UP)
    with TemporaryDirectory() as scratch:
        benchmark = Benchmark(corpora, nametag, words, runs, Path(scratch))
        results = [result for name in rows or ROWS for result in getattr(benchmark, name)()]
    print_table(
        ["", "Words", "Added MB", "Words/s", "Against", "Words/s", "Times as fast"],
        [cells(*result) for result in results if not isinstance(result, str)],
    )
    print(*(result for result in results if isinstance(result, str)), sep="\n")


if __name__ == "__main__":
    typer.run(main)
