"""A transformer as a spaCy pipeline, so that it teaches and is scored like any other."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ...corpus.docs import set_entities
from ...corpus.tags import Notation
from ...errors import InputError
from ...model.docs import runs_of
from .windows import entities_from

if TYPE_CHECKING:
    from .encoder import Encoder

_NAME = "perceptron_ner_teacher"
# So many tokens are sorted by length at once.
_RUN_TOKENS = 4_000
_UNNAMED_TAG = re.compile(r"(LABEL_)?\d+")


class EncoderTagger:
    """Sets `doc.ents`. It cannot be saved: its bytes only tell one teacher from another."""

    def __init__(self, nlp: Language, name: str) -> None:
        self.name = name

    def use(self, encoder: "Encoder", tag_names: dict[str, str]) -> None:
        self._encoder = encoder
        self._tags = [tag_names.get(str(number), tag) for number, tag in enumerate(encoder.tags)]
        if sum(bool(_UNNAMED_TAG.fullmatch(tag)) for tag in self._tags) > 1:
            raise InputError(
                f"The teacher's {len(self._tags)} tags have only numbers; "
                "name them in `tag_names`, as in O,B-PER,I-PER"
            )
        self._notation = Notation.of(self._tags)
        parsed = (self._notation[tag] for tag in self._tags if self._notation.reads(tag))
        self.labels = tuple(sorted({tag.label for tag in parsed if tag}))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        encoder = self._encoder
        for run in runs_of(docs, lambda: _RUN_TOKENS):
            by_doc = [encoder.windows(doc) for doc in run]
            found = iter(encoder.tag([window for windows in by_doc for window in windows]))
            for doc, windows in zip(run, by_doc, strict=True):
                tags = {
                    token: self._tags[number]
                    for window in windows
                    for token, number in zip(window.tokens, next(found), strict=True)
                }
                set_entities(doc, entities_from(doc, tags, self._notation))
                yield doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._encoder.digest() + repr(self._tags).encode()


Language.factory(_NAME, assigns=["doc.ents"], func=EncoderTagger)


def pipeline_of(
    encoder: "Encoder", student: Language, tag_names: dict[str, str] | None = None
) -> Language:
    """It has the student's language and tokenizer. `tag_names` replace the model's, by number."""
    recipe = {"nlp": {"tokenizer": student.config["nlp"]["tokenizer"]}}
    nlp = spacy.blank(student.lang or "xx", vocab=student.vocab, config=recipe)
    nlp.tokenizer = student.tokenizer
    nlp.add_pipe("rule_senter")
    nlp.add_pipe(_NAME).use(encoder, tag_names or {})  # type: ignore[attr-defined]
    return nlp
