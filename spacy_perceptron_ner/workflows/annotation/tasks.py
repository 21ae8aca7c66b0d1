"""`suggest` from files of texts to a file of tasks."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy.language import Language
from tqdm import tqdm

from ...corpus import ReadOptions, open_sources, read_texts
from ...corpus.records.parsing import Record
from ...errors import InputError
from ...files import KEPT, check_outputs, write_file
from ..pipelines import load_pipeline
from ..tagging.inputs import read_inputs
from ..tagging.options import Tool
from ..tagging.problems import Problems
from ..tagging.writers import encoded, writer_for
from .suggest import suggest


def write_suggestions(
    model: str,
    pile: Sequence[Path],
    output: Path,
    count: int,
    to: Tool,
    labelled: Sequence[Path],
    reading: ReadOptions,
    problems: Problems,
) -> int:
    """Return how many tasks were written."""
    check_outputs([output], [model, *pile, *labelled])
    nlp, plainly = load_pipeline(model), ReadOptions(reading.charset, lines=reading.lines)
    done = (text for path in labelled for text in read_texts(path, plainly))
    records = _records(pile, nlp, reading, problems)
    with tqdm(records, unit=" texts", delay=2, disable=None, leave=False) as progress:
        chosen = suggest(nlp, progress, count, done)
    if problems and output.is_file():
        raise InputError(f"{output}: would be replaced by a choice from part of the texts, {KEPT}")
    write_file(output, encoded(map(writer_for(to, nlp), chosen), to))
    return len(chosen)


def _records(
    pile: Sequence[Path], nlp: Language, reading: ReadOptions, problems: Problems
) -> Iterator[Record]:
    for path in pile:
        for source in problems.until_unreadable(open_sources(path, reading)):
            inputs = problems.until_unreadable(read_inputs(source, nlp, problems.bad_record))
            yield from (record for _, record in inputs)
