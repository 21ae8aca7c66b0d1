"""`perceptron-ner tag` against `nlp.pipe`: python -m benchmarks.tagging CORPORA MODEL [COPIES]

Workers are timed by the clock, on COPIES copies of the corpus, and need two idle cores.
"""

import json
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_perceptron_ner.corpus import ReadOptions, read_texts

from .measure import Cost, run_python

SPEED_FILES = 5
COPIES = 4

# The texts are read as cheaply as they can be, and nothing is done with the Docs.
_PIPE = """
import json, sys, spacy
texts = (json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8"))
for doc in spacy.load(sys.argv[1]).pipe(texts):
    pass
"""


def tag(model: str, *arguments: object) -> Cost:
    return run_python("-m", "spacy_perceptron_ner", "tag", "--model", model, *arguments)


def count_words(files: list[Path]) -> int:
    return sum(len(file.read_text("utf-8").split()) for file in files)


def as_records(files: list[Path], reading: ReadOptions, path: Path) -> Path:
    with path.open("w", encoding="utf-8") as out:
        for file in files:
            out.writelines(json.dumps({"text": text}) + "\n" for text in read_texts(file, reading))
    return path


def compare_with_pipe(model: str, files: list[Path], scratch: Path) -> None:
    """Start-up, measured on one sentence, is taken off both sides."""
    output, short = scratch / "tagged.jsonl", scratch / "short.jsonl"
    short.write_text('{"text": "Oda Ilo flew to Lima."}\n', "utf-8")
    tag(model, short, "-o", output)  # Compiles the kernels, if need be.
    our_start = tag(model, short, "-o", output).cpu_seconds
    their_start = run_python("-c", _PIPE, model, short).cpu_seconds
    words = count_words(files)
    print(f"Start-up: {our_start:.1f} s. Words a CPU second after that, on {words:,} words:")
    for name, flags in {"Text files": [], "Text files with --lines": ["--lines"]}.items():
        records = as_records(files, ReadOptions(lines=bool(flags)), scratch / "records.jsonl")
        theirs = words / (run_python("-c", _PIPE, model, records).cpu_seconds - their_start)
        ours = words / (tag(model, *files, *flags, "-o", output).cpu_seconds - our_start)
        print(f"  {name}: tag {ours:,.0f}, nlp.pipe {theirs:,.0f}, {ours / theirs:.0%}")


def measure_memory(model: str, files: list[Path], scratch: Path) -> None:
    for part in (files[: len(files) // 10], files):
        words, cost = count_words(part), tag(model, *part, "--lines", "-o", scratch / "all.jsonl")
        print(f"{words:,} words: {cost.cpu_seconds:.1f} s, peak {cost.peak_megabytes:.0f} MB")
    hours = cost.cpu_seconds / words * 1e9 / 3600
    gigabytes = (scratch / "all.jsonl").stat().st_size / words
    print(f"A billion words, extrapolated: {hours:.1f} core hours, {gigabytes:.0f} GB of JSONL")


def compare_workers(model: str, corpus: Path, copies: int, scratch: Path) -> None:
    for copy in range(copies):
        shutil.copytree(corpus, scratch / "corpus" / str(copy), copy_function=shutil.copyfile)
    print(f"{copies * count_words(list(corpus.iterdir())):,} words in shards, with start-up:")
    seconds = []
    for name, flags in {"One process": [], "Two workers": ["--workers", 2]}.items():
        start = time.perf_counter()
        cost = tag(model, scratch / "corpus", "--lines", "--output-dir", scratch / name, *flags)
        seconds.append(time.perf_counter() - start)
        print(
            f"  {name}: {seconds[-1]:.1f} s by the clock ({seconds[0] / seconds[-1]:.2f}x), "
            f"{cost.cpu_seconds:.1f} CPU s, largest process {cost.peak_megabytes:.0f} MB"
        )


def main(corpora: str, model: str, copies: str = str(COPIES)) -> None:
    corpus = Path(corpora, "unlabelled_wikipedia")
    files = sorted(corpus.iterdir())
    with TemporaryDirectory() as scratch:
        compare_with_pipe(model, files[:SPEED_FILES], Path(scratch))
        measure_memory(model, files, Path(scratch))
        if int(copies):
            compare_workers(model, corpus, int(copies), Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
