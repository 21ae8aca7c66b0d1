"""Tagging into one file, or to standard output."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from pathlib import Path

from tqdm import tqdm

from ...corpus import Source, open_sources
from ...corpus.sources import FORMAT_OF_SUFFIX, list_files, suffix_of
from ...errors import InputError
from ...files import KEPT, STANDARD_STREAM, check_outputs, write_file
from .annotator import Annotator
from .options import TagFormat, TagOptions
from .problems import Problems
from .writers import encoded

_FORMATS: dict[str, TagFormat] = {
    **{suffix: "jsonl" for suffix, kind in FORMAT_OF_SUFFIX.items() if kind == "json"},
    ".html": "html",
}


def tag_files(
    inputs: Sequence[Path], output: Path, options: TagOptions, problems: Problems
) -> None:
    """Any path may be `-`. An output file appears at the end, unless it would be empty."""
    files = [
        file
        for path in inputs
        for file in ([path] if str(path) == STANDARD_STREAM else list_files(path))
    ]
    if output.is_dir():
        raise InputError(f"{output}: not a file; a folder is given with `output_dir`")
    check_outputs([output], [*files, options.model_source])
    if options.to is None:
        _check_extension(output, files, options)
    annotator = Annotator(replace(options, to=options.to or _FORMATS.get(suffix_of(output))))
    with tqdm(unit=" docs", delay=2, disable=None, leave=False) as progress:
        texts = tagged_texts(annotator, files, problems, progress.update)
        if (first := next(texts, None)) is None:
            return
        texts = chain([first], texts)
        if str(output) != STANDARD_STREAM and output.exists() and output.stat().st_size:
            texts = _only_if_complete(texts, output, problems)
        write_file(output, encoded(texts, annotator.options.to))


def _only_if_complete(texts: Iterator[str], output: Path, problems: Problems) -> Iterator[str]:
    """Even one bad record counts, since that is all that shows of a file that was cut short."""
    yield from takewhile(lambda _: not problems, texts)
    if problems:
        raise InputError(f"{output}: would be replaced by an incomplete result, {KEPT}")


def _check_extension(output: Path, files: Sequence[Path], options: TagOptions) -> None:
    """Refuse a name that promises another format than the file would hold."""
    promised = FORMAT_OF_SUFFIX.get(suffix_of(output))
    if promised == "spacy":
        raise InputError(f"{output}: write a .jsonl file, which `convert` turns into .spacy")
    if promised == "columns" and files[0].is_file():  # A pipe can be read only once.
        quietly = Problems(lambda _: None)  # An unreadable file is reported when its turn comes.
        for source, to in quietly.until_unreadable(_opened(files[0], options)):
            if to != "columns":
                raise InputError(
                    f"{output}: {source.name} gives JSON lines, so write a .jsonl file, "
                    "which `convert` turns into columns"
                )


def tagged_texts(
    annotator: Annotator,
    files: Iterable[Path],
    problems: Problems,
    count: Callable[[int], object] = lambda _: None,
) -> Iterator[str]:
    """The output for the files, in pieces of whole documents, which are counted."""
    options, formats, last = annotator.options, set(), ""
    for file in files:
        for source, to in problems.until_unreadable(_opened(file, options)):
            formats.add(to)
            if len(formats) > 1:
                raise InputError(f"{source.name}: column files and others need `to` jsonl to mix")
            # A blank line keeps a sentence from running on into the next file.
            gap = "\n" if to == "columns" and last and not last.endswith("\n\n") else ""
            for batch in annotator.tag(source, problems):
                count(len(batch))
                yield gap + "".join(batch)
                gap, last = "", batch[-1]


def _opened(file: Path, options: TagOptions) -> Iterator[tuple[Source, str]]:
    for source in open_sources(file, options.reading):
        yield source, options.format_for(source)
