"""A teacher's labels, kept on disk so that no text is labelled twice."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

import srsly
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training.batchers import minibatch_by_words
from spacy.vocab import Vocab

from ...corpus import Entity, Summary, entities_of
from ...corpus.docs import set_entities, tokenize
from ...corpus.offsets import SpanFitter
from ...errors import InputError
from ...files import check_outputs, remove_drafts, staged
from ..pipelines import load_pipeline
from .progress import progress_bar

# An interruption loses at most this much work.
_SHARD_CHARACTERS = 200_000
_ATTRIBUTES = ("ORTH", "SENT_START", "ENT_IOB", "ENT_TYPE")
_BATCH_DOCS = 32


def load_teacher(model: str | Path, exclude: Iterable[str] = ()) -> Language:
    nlp = load_pipeline(model)
    for name in exclude:
        if name not in nlp.component_names:
            raise InputError(f"`exclude`: {name!r} is not one of {', '.join(nlp.component_names)}")
        nlp.remove_pipe(name)
    return nlp


def cache_folder(
    cache: str | Path | None, output: str | Path | None, inputs: Iterable[str | PathLike[str]]
) -> Path | None:
    """Where a teacher's work is kept, by default beside the output. It can be written to."""
    if not (cache or output):
        return None
    cache = Path(cache or f"{Path(str(output)).resolve()}.labels")
    for folder in filter(None, [output, *inputs]):
        if cache.resolve().is_relative_to(Path(folder).resolve()):
            raise InputError(f"`cache`: {cache} is inside {folder}, and needs a place of its own")
    check_outputs([cache / "labels.spacy"], [])
    return cache


class Teacher:
    """A shard is named by a hash of the pipeline and the texts, so a stale one is never used."""

    def __init__(self, nlp: Language, folder: Path) -> None:
        self.nlp, self._folder = nlp, folder
        self._identity = hashlib.sha256(nlp.to_bytes(exclude=["vocab", "meta.json"])).digest()

    def label(self, texts: Iterable[str]) -> Iterator[Path]:
        """The shards that hold these texts with the teacher's entities, made where missing."""
        batches = list(minibatch_by_words(texts, _SHARD_CHARACTERS))
        missing = [batch for batch in batches if not self._path(batch).exists()]
        remove_drafts(map(self._path, missing))
        total = sum(len(text) for batch in missing for text in batch)
        with progress_bar("Labelling", total, "char") as bar:
            for batch in batches:
                docs = (tokenize(self.nlp, text, "The input") for text in batch)
                yield self._shard(batch, docs, bar.update)

    def relabel(self, golds: Iterable[Doc]) -> Iterator[tuple[Doc, Doc]]:
        """Pairs of the teacher's version of a document, with the same tokens, and the original."""
        for batch in minibatch_by_words(golds, _SHARD_CHARACTERS, get_length=lambda d: len(d.text)):
            shard = self._shard([gold.text for gold in batch], map(self._bare, batch))
            for taught, gold in zip(read_shards([shard], self.nlp.vocab), batch, strict=True):
                if gold.has_annotation("SENT_START"):
                    taught.from_array(["SENT_START"], gold.to_array(["SENT_START"]))
                yield taught, gold

    def _bare(self, doc: Doc) -> Doc:
        spaces = None if doc.has_unknown_spaces else [bool(token.whitespace_) for token in doc]
        return Doc(self.nlp.vocab, words=[token.text for token in doc], spaces=spaces)

    def _path(self, texts: Sequence[str]) -> Path:
        name = hashlib.sha256(self._identity + srsly.msgpack_dumps(texts)).hexdigest()[:32]
        return self._folder / f"{name}.spacy"

    def _shard(
        self,
        texts: Sequence[str],
        docs: Iterable[Doc],
        advance: Callable[[int], object] = lambda _: None,
    ) -> Path:
        if not (shard := self._path(texts)).exists():
            docs, labelled = list(docs), DocBin(_ATTRIBUTES)
            outputs = self.nlp.pipe((doc.copy() for doc in docs), batch_size=_BATCH_DOCS)
            for output, doc, text in zip(outputs, docs, texts, strict=True):
                labelled.add(_on_original_tokens(output, doc))
                advance(len(text))
            with staged(shard) as draft:
                labelled.to_disk(draft)
        return shard


def _on_original_tokens(output: Doc, original: Doc) -> Doc:
    """A teacher may merge or split tokens, which its student will not."""
    if len(output) == len(original):
        set_entities(output, entities_of(output))  # What a teacher leaves unmarked is outside.
        return output
    spans = [Entity(ent.start_char, ent.end_char, ent.label_) for ent in output.ents]
    SpanFitter(original, original.text, "", Summary()).annotate(spans, [], "strict")
    return original


def read_shards(shards: Iterable[Path], vocab: Vocab) -> Iterator[Doc]:
    for shard in shards:
        yield from DocBin().from_disk(shard).get_docs(vocab)
