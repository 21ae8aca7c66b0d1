"""A pipeline that is set up as the options ask, and turns input files into output text."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain, tee
from operator import itemgetter
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc

from ...corpus import Source, read_for_tagging
from ...corpus.records.parsing import Record
from ...errors import InputError
from ...finder import EntityFinder, Found, FoundEntity, FoundWithValues, doc_reader
from ...pipeline.ner.annotations import register_confidence
from ..cores import threads_up_to
from ..pipelines import load_pipeline, recognisers_of
from .inputs import read_inputs
from .markup import json_line_with
from .options import TagFormat, TagOptions
from .problems import Problems
from .writers import writer_for

Item = TypeVar("Item")
Input = tuple[Any, Item]  # A text or a Doc, and what its output is made from.

# Characters of text, or tokens of a column file, that make a batch, and in how many texts at most.
_BATCH_SIZE = 50_000
_BATCH_TEXTS = 1_000
# Reading and writing hold the GIL, so more threads would only wait, each with caches of its own.
_MOST_THREADS = 4
# Inside a memory zone spaCy forgets new words, which keeps memory flat, but its tokenizer caches
# nothing. So the first words, among which are the common ones, are learnt outside a zone.
WORDS_KEPT = 50_000


class Annotator:
    """For one thread at a time, since memory zones must not overlap."""

    def __init__(self, options: TagOptions, *, is_parallel: bool = True) -> None:
        self.options = options
        self.nlp = load_pipeline(options.model)
        self._has_confidence = _set_up_recognisers(self.nlp, options)
        if options.wants_values:
            _put_normalizer_last(self.nlp, options)
        self._finder = EntityFinder(self.nlp)
        # Prodigy's tasks list the tokens.
        self._needs_docs = self._finder.makes_docs or options.to == "prodigy"
        # Values are read in Python, which threads would only slow down.
        is_parallel &= not options.wants_values
        self._threads = threads_up_to(_MOST_THREADS) if is_parallel else 1
        self._vocabulary_limit = len(self.nlp.vocab) + WORDS_KEPT

    def tag(self, source: Source, problems: Problems) -> Iterator[list[str]]:
        """Each document's output, in batches. A fault in the input is reported, others raised."""
        to = self.options.format_for(source)
        if to == "columns":
            if self.options.confidence or self.options.wants_values:
                raise InputError(
                    f"{source.name}: a column file has no place for confidences or values; "
                    "give `to` jsonl"
                )
            passages = problems.until_unreadable(read_for_tagging(source, self.nlp))
            layers = _layers(self.nlp)
            return self._over_docs(
                passages, source, lambda doc, lines: lines.with_tags(doc, *layers)
            )
        inputs = problems.until_unreadable(read_inputs(source, self.nlp, problems.bad_record))
        write = self._writer(to)
        if self._needs_docs or source.format == "columns":
            found_in = doc_reader(self.nlp)
            return self._over_docs(inputs, source, lambda doc, record: write(record, found_in(doc)))
        return self._over_texts(inputs, source, write)

    def _over_texts(
        self, inputs: Iterator[Input[Record]], source: Source, write: Callable[[Record, Found], str]
    ) -> Iterator[list[str]]:
        """The finder reads ahead, so it is stopped at each pause, and what it holds goes out."""
        for first in inputs:
            ahead, behind = tee(_until_pause(chain([first], inputs), source))
            found = self._finder.pipe(map(itemgetter(0), ahead), threads=self._threads)
            outputs = map(write, map(itemgetter(1), behind), found)
            while batch := _next_batch(outputs, len):
                yield batch

    def _over_docs(
        self, inputs: Iterator[Input[Item]], source: Source, write: Callable[[Doc, Item], str]
    ) -> Iterator[list[str]]:
        """No Doc outlives its zone: each batch is read, tagged and written inside one."""
        nlp = self.nlp
        while True:
            with nlp.memory_zone() if len(nlp.vocab) >= self._vocabulary_limit else nullcontext():
                batch = _next_batch(_until_pause(inputs, source), lambda item: len(item[0]))
                outputs = [write(doc, item) for doc, item in nlp.pipe(batch, as_tuples=True)]
            if not outputs:
                return
            yield outputs

    def _writer(self, to: TagFormat) -> Callable[[Record, Found], str]:
        write = writer_for(to, self.nlp)
        # Another component's entity has a confidence of null, which only the encoder writes.
        has_nulls = self._has_confidence and self._needs_docs
        is_simple = to == "jsonl" and not (self.options.wants_values or has_nulls)

        def write_found(record: Record, found: Found) -> str:
            if is_simple and "ents" not in record:
                return json_line_with(record, found)
            return write(self._filled(record, found))

        return write_found

    def _filled(self, record: Record, found: Found) -> Record:
        text = record["text"]
        record["ents"] = entities = [_located(entity, text) for entity in found]
        if self._has_confidence:
            for fields, entity in zip(entities, found, strict=True):
                fields["confidence"] = entity.confidence
        if self.options.wants_values and isinstance(found, FoundWithValues):
            for fields, entity in zip(entities, found, strict=True):
                fields["value"] = entity.value
            record["values"] = [_located(it, text) | {"value": it.value} for it in found.values]
        return record


def _located(entity: FoundEntity, text: str) -> Record:
    start, end, label, _ = entity
    return {"start": start, "end": end, "label": label, "text": text[start:end]}


def _until_pause(inputs: Iterable[Item], source: Source) -> Iterator[Item]:
    for item in inputs:
        yield item
        if source.has_paused():
            return


def _next_batch(items: Iterator[Item], size_of: Callable[[Item], int]) -> list[Item]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= _BATCH_SIZE or len(batch) == _BATCH_TEXTS:
            break
    return batch


def _set_up_recognisers(nlp: Language, options: TagOptions) -> bool:
    """Apply the options to each `perceptron_ner`, and say whether entities get a confidence."""
    recognisers = recognisers_of(nlp)
    is_asked_for = options.confidence or options.min_confidence is not None
    if is_asked_for and not recognisers:
        raise InputError(f"{options.model}: has no perceptron_ner component to give confidences")
    for ner in recognisers:
        if is_asked_for:
            ner.settings = replace(ner.settings, confidence=True)
        if options.min_confidence is not None:
            ner.settings = replace(ner.settings, min_confidence=options.min_confidence)
        if ner.settings.spans_key is not None and ner.current_model.nesting.depth == 1:
            # The same predictions, but in `doc.ents`.
            ner.settings = replace(ner.settings, spans_key=None, overwrite=True)
    has_confidence = any(ner.settings.confidence for ner in recognisers)
    register_confidence(is_wanted=has_confidence)
    return has_confidence


def _layers(nlp: Language) -> tuple[str | None, int]:
    """The span group that holds the pipeline's nested entities, if any, and their depth."""
    for ner in recognisers_of(nlp)[-1:]:
        if ner.settings.spans_key is not None:
            return ner.settings.spans_key, ner.current_model.nesting.depth
    return None, 1


def _put_normalizer_last(nlp: Language, options: TagOptions) -> None:
    """One that the pipeline already has keeps the settings that the options leave open."""
    name = "value_normalizer"
    config = {"reference_date": options.reference_date, "day_first": options.day_first}
    if name in nlp.component_names:
        saved = nlp.get_pipe_config(name)
        config = {key: saved[key] if value is None else value for key, value in config.items()}
        nlp.remove_pipe(name)
    nlp.add_pipe(name, config=config)
