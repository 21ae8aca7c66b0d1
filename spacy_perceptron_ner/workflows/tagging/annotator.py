"""A pipeline that is set up as the options ask, and turns input files into output text."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc, Span

from ...corpus import Source, read_for_tagging
from ...corpus.records.parsing import Record
from ...errors import InputError
from ...pipeline.ner.annotations import register_confidence
from ...pipeline.value_normalizer import SPANS_KEY
from ..pipelines import load_pipeline, recognisers_of
from .inputs import read_inputs
from .options import TagOptions
from .problems import Problems
from .writers import writer_for

Context = TypeVar("Context")

# Characters of text, or tokens of a column file, that are tagged at once, and in how many texts.
_BATCH_SIZE = 50_000
_BATCH_TEXTS = 1_000
# Inside a memory zone spaCy forgets new words, which keeps memory flat, but its tokenizer caches
# nothing. So the first words, among which are the common ones, are learnt outside a zone.
WORDS_KEPT = 50_000


class Annotator:
    def __init__(self, options: TagOptions) -> None:
        self.options = options
        self.nlp = load_pipeline(options.model)
        self._has_confidence = _set_up_recognisers(self.nlp, options)
        if options.wants_values:
            _put_normalizer_last(self.nlp, options)
        self._vocabulary_limit = len(self.nlp.vocab) + WORDS_KEPT

    def tag(self, source: Source, problems: Problems) -> Iterator[str]:
        """The output for each document. A fault in the input is reported, and any other raised."""
        to = self.options.format_for(source)
        if to == "columns":
            if self.options.confidence or self.options.wants_values:
                raise InputError(
                    f"{source.name}: a column file has no place for confidences or values; "
                    "give `to` jsonl"
                )
            passages = problems.until_unreadable(read_for_tagging(source, self.nlp))
            return self._pipe(passages, lambda doc, lines: lines.with_tags(doc))
        inputs = problems.until_unreadable(read_inputs(source, self.nlp, problems.bad_record))
        write = writer_for(to, self.nlp)
        return self._pipe(inputs, lambda doc, record: write(self._filled(record, doc)))

    def _pipe(
        self, inputs: Iterator[tuple[Any, Context]], write: Callable[[Doc, Context], str]
    ) -> Iterator[str]:
        """No Doc outlives its zone: each batch is read, tagged and written inside one."""
        nlp = self.nlp
        while True:
            with nlp.memory_zone() if len(nlp.vocab) >= self._vocabulary_limit else nullcontext():
                tagged = nlp.pipe(_next_batch(inputs), as_tuples=True)
                texts = [write(doc, context) for doc, context in tagged]
            if not texts:
                return
            yield from texts

    def _filled(self, record: Record, doc: Doc) -> Record:
        text, entities = record["text"], doc.ents
        record["ents"] = found = [_located(entity, text) for entity in entities]
        if self._has_confidence:
            for fields, entity in zip(found, entities, strict=True):
                fields["confidence"] = entity._.confidence
        if self.options.wants_values:
            for fields, entity in zip(found, entities, strict=True):
                fields["value"] = entity._.value
            record["values"] = [
                _located(span, text) | {"value": span._.value} for span in doc.spans[SPANS_KEY]
            ]
        return record


def _located(span: Span, text: str) -> Record:
    start, end = span.start_char, span.end_char
    return {"start": start, "end": end, "label": span.label_, "text": text[start:end]}


def _next_batch(inputs: Iterator[tuple[Any, Context]]) -> list[tuple[Any, Context]]:
    batch, size = [], 0
    for item in inputs:
        batch.append(item)
        size += len(item[0])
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
        if ner.settings.spans_key is not None:  # The same predictions, but in `doc.ents`.
            ner.settings = replace(ner.settings, spans_key=None, overwrite=True)
    has_confidence = any(ner.settings.confidence for ner in recognisers)
    register_confidence(is_wanted=has_confidence)
    return has_confidence


def _put_normalizer_last(nlp: Language, options: TagOptions) -> None:
    """One that the pipeline already has keeps the settings that the options leave open."""
    name = "value_normalizer"
    config = {"reference_date": options.reference_date, "day_first": options.day_first}
    if name in nlp.component_names:
        saved = nlp.get_pipe_config(name)
        config = {key: saved[key] if value is None else value for key, value in config.items()}
        nlp.remove_pipe(name)
    nlp.add_pipe(name, config=config)
