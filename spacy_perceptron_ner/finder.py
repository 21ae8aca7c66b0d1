"""From strings to the offsets of their entities, with no Doc."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from .chain.arrays import Ints, Wide
from .errors import InputError
from .kernel import kernel
from .pipeline.ner.component import PerceptronNER
from .pipeline.senter.component import RuleSenter
from .pipeline.value_normalizer import SPANS_KEY, ValueNormalizer
from .pool import Pool
from .private_names import components_of
from .tokenizer.extended import ExtendedTokenizer, is_extensible
from .tokenizer.rules import ChunkRules
from .tokenizer.scanner import END, START, TRAITS, Scanner
from .tokenizer.sentences import mark_sentences

# Enough to hide Python's costs, and little enough for the processor's cache.
_BATCH_CHARACTERS = 20_000
_TEXT_OVERHEAD = 20  # In characters, so that a stream of empty texts makes batches too.


class FoundEntity(NamedTuple):
    """An entity, by its offsets in code points. `confidence` needs the setting of that name."""

    start: int
    end: int
    label: str
    confidence: float | None

    @property
    def value(self) -> dict[str, Any] | None:
        """What a date or an amount means, if the pipeline has a `value_normalizer`."""
        return getattr(self, "_value", None)


class _ValuedEntity(FoundEntity):
    _value: dict[str, Any] | None


Found = list[FoundEntity]


class FoundWithValues(Found):
    """What a pipeline with a `value_normalizer` finds: `values` has every date and amount."""

    def __init__(self, entities: Iterable[FoundEntity], values: Iterable[FoundEntity]) -> None:
        super().__init__(entities)
        self.values = list(values)


class EntityFinder:
    """Finds exactly the entities of `nlp(text)`. Any number of threads may share a finder.

    A rule-based tokenizer, `rule_senter`, one `perceptron_ner` and `value_normalizer` are run
    over arrays. A pipeline that has anything else is run as it is, on Docs.
    """

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self._plan = _parts_of(nlp), _way_through(nlp)

    @property
    def makes_docs(self) -> bool:
        """Whether the pipeline is run as it is, which adds to spaCy's vocabulary."""
        return not isinstance(_way_through(self.nlp), _OverArrays)

    def __call__(self, text: str) -> Found:
        """The entities in a text, in order."""
        return self._find([text])[0]

    def pipe(self, texts: Iterable[str], *, threads: int = 1) -> Iterator[Found]:
        """One list of entities for each text, lazily and in order."""
        if isinstance(texts, str):
            raise InputError("`texts` is one string: call the finder itself, or give a list")
        if threads < 1:
            raise InputError(f"`threads`: {threads} is not 1 or more")
        return self._pipe(_batches(texts), threads)

    def _pipe(self, batches: Iterator[list[str]], threads: int) -> Iterator[Found]:
        if threads == 1:
            for batch in batches:
                yield from self._outcome(batch, partial(self._find, batch))
            return
        with ThreadPoolExecutor(threads) as executor:
            waiting: deque[tuple[list[str], Callable[[], list[Found]]]] = deque()
            for batch in batches:
                waiting.append((batch, executor.submit(self._find, batch).result))
                if len(waiting) > 4 * threads:
                    yield from self._outcome(*waiting.popleft())
            while waiting:
                yield from self._outcome(*waiting.popleft())

    def _outcome(self, batch: list[str], result: Callable[[], list[Found]]) -> Iterable[Found]:
        try:
            return result()
        except (ValueError, TypeError):
            return map(self, batch)  # The texts before the bad one still get their results.

    def _find(self, texts: Sequence[str]) -> list[Found]:
        nlp = self.nlp
        for text in texts:
            if not isinstance(text, str):
                raise InputError(f"A text must be a string, not {type(text).__name__}")
            if len(text) > nlp.max_length:
                raise InputError(f"A text is longer than nlp.max_length, {nlp.max_length:,}")
        parts, find = self._plan
        if parts != (current := _parts_of(nlp)):
            _, find = self._plan = current, _way_through(nlp)
        return find(texts)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.nlp,)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += _TEXT_OVERHEAD + (len(text) if isinstance(text, str) else 0)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _parts_of(nlp: Language) -> tuple[Any, ...]:
    """What changes when a user changes the pipeline or the rules of a stock tokenizer."""
    tokenizer: Any = nlp.tokenizer
    if type(tokenizer) is ExtendedTokenizer or not is_extensible(tokenizer):
        return components_of(nlp), tokenizer
    affixes = tokenizer.prefix_search, tokenizer.suffix_search, tokenizer.infix_finditer
    matches = tokenizer.token_match, tokenizer.url_match
    return components_of(nlp), tokenizer, affixes, matches, len(tokenizer.rules or ())


def _way_through(nlp: Language) -> Callable[[Sequence[str]], list[Found]]:
    pipes: list[Any] = [pipe for _, pipe in nlp.pipeline]
    senter = pipes.pop(0) if pipes and type(pipes[0]) is RuleSenter else None
    normalizer = pipes.pop() if pipes and type(pipes[-1]) is ValueNormalizer else None
    if (
        list(map(type, pipes)) == [PerceptronNER]
        and is_extensible(nlp.tokenizer)
        and not pipes[0].current_model.features.given
    ):
        return _OverArrays(nlp, senter is not None, pipes[0], normalizer)
    return partial(_over_docs, nlp)


@kernel
def _to_characters(spans: Ints, found: Wide, bounds: Ints, firsts: Ints) -> None:
    """Turn tokens into offsets within each text, and say where each text's entities begin."""
    entity = 0
    for text in range(len(bounds) - 1):
        firsts[text] = entity
        while entity < len(spans) and found[START, spans[entity, 0]] < bounds[text + 1]:
            spans[entity, 0] = found[START, spans[entity, 0]] - bounds[text]
            spans[entity, 1] = found[END, spans[entity, 1] - 1] - bounds[text]
            entity += 1
    firsts[-1] = entity


class _OverArrays:
    def __init__(
        self, nlp: Language, has_senter: bool, ner: PerceptronNER, values: ValueNormalizer | None
    ) -> None:
        self._has_senter, self._ner, self._normalizer = has_senter, ner, values
        self._tokenizer: Any = nlp.tokenizer
        is_stock = type(nlp.tokenizer) is not ExtendedTokenizer
        self._scanners = is_stock and Pool(partial(Scanner, ChunkRules(self._tokenizer)))

    def __call__(self, texts: Sequence[str]) -> list[Found]:
        scanners, ner = self._scanners or self._tokenizer.scanners, self._ner
        scanner, settings, labels = scanners.take(), ner.settings, ner.current_model.labels
        tokens, found, bounds = scanner(texts)
        if self._has_senter:
            mark_sentences(found[TRAITS], tokens.rows, tokens.lengths)
        spans, confidences = ner.recognize(tokens, settings)
        firsts = np.empty(len(bounds), np.int32)
        _to_characters(spans, found, bounds, firsts)
        edges = _edges_of_tokens(found, tokens.lengths, bounds) if self._normalizer else ()
        scanners.give_back(scanner)
        starts, ends, numbers = spans.T.tolist()
        weighed = confidences.tolist() if settings.confidence else repeat(None)
        fields = zip(starts, ends, map(labels.__getitem__, numbers), weighed, strict=False)
        entities = list(map(tuple.__new__, repeat(FoundEntity), fields))
        if len(texts) == 1:
            results = [entities]
        else:
            results = [entities[first:end] for first, end in pairwise(firsts.tolist())]
        if self._normalizer:
            return list(map(partial(_with_values, self._normalizer), texts, results, edges))
        return results


def _edges_of_tokens(found: Wide, lengths: Ints, bounds: Ints) -> list[Wide]:
    """For each text, [(START, END), token] in its own characters."""
    edges = found[[START, END], : lengths.sum()] - bounds[:-1].repeat(lengths)
    return np.split(edges, lengths.cumsum()[:-1], axis=1)


def _with_values(normalizer: ValueNormalizer, text: str, entities: Found, edges: Wide) -> Found:
    values, spans = normalizer.values_of(text, [each[:3] for each in entities], *edges.tolist())
    return FoundWithValues(
        map(_with_value, entities, values),
        (_with_value(FoundEntity(*place, None), value) for place, value in spans.items()),
    )


def _with_value(entity: FoundEntity, value: dict[str, Any] | None) -> FoundEntity:
    valued = _ValuedEntity(*entity)
    valued._value = value
    return entity if value is None else valued


def _over_docs(nlp: Language, texts: Sequence[str]) -> list[Found]:
    return list(map(doc_reader(nlp), nlp.pipe(texts)))


def doc_reader(nlp: Language) -> Callable[[Doc], Found]:
    """A function that gives a finder's result from a Doc that `nlp` has tagged."""
    pipes = [pipe for _, pipe in nlp.pipeline]
    settings = [pipe.settings for pipe in pipes if isinstance(pipe, PerceptronNER)]
    has_confidence = any(each.confidence for each in settings)
    has_values = any(isinstance(pipe, ValueNormalizer) for pipe in pipes)
    spans_key = settings[-1].spans_key if settings else None

    def entity_of(span: Span, is_weighed: bool = False) -> FoundEntity:
        confidence = span._.confidence if is_weighed else None
        entity = FoundEntity(span.start_char, span.end_char, span.label_, confidence)
        return _with_value(entity, span._.value) if has_values else entity

    def found_in(doc: Doc) -> Found:
        spans = doc.ents if spans_key is None else doc.spans[spans_key]
        found = [entity_of(span, has_confidence) for span in spans]
        return FoundWithValues(found, map(entity_of, doc.spans[SPANS_KEY])) if has_values else found

    return found_in
