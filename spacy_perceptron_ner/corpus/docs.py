"""Annotations into and out of Docs, a whole array at a time.

spaCy is imported where it is used, so that scoring a file does not wait for it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..errors import InputError
from .places import Place
from .tags import Entity

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

# Keys of `Doc.user_data`.
CHUNKS = "chunks"
MISALIGNED = "misaligned"

IOB_MISSING, IOB_INSIDE, IOB_OUTSIDE, IOB_BEGIN = range(4)  # The values of `Token.ent_iob`.


def make_doc(
    vocab: Vocab,
    words: list[str],
    *,
    spaces: list[bool] | None = None,
    sentence_starts: Sequence[int] = (),
    pos: list[str] | None = None,
    chunks: list[str] | None = None,
) -> Doc:
    """A Doc without entities. Left without `spaces`, spaCy trains and evaluates on its tokens."""
    from spacy.attrs import SENT_START, TAG
    from spacy.tokens import Doc

    doc = Doc(vocab, words=words, spaces=spaces)
    if sentence_starts:
        flags = np.full(len(words), -1, np.int64)
        flags[sentence_starts] = 1
        _write(doc, [SENT_START], flags.view(np.uint64))
    if pos is not None:
        ids = {tag: vocab.strings.add(tag) for tag in set(pos)}
        _write(doc, [TAG], np.fromiter(map(ids.__getitem__, pos), np.uint64, len(words)))
    if chunks is not None:
        doc.user_data[CHUNKS] = chunks
    return doc


def within_limit(limit: int, text: str, place: Place | str) -> str:
    if len(text) > limit:
        raise InputError(f"{place}: a text is longer than {limit:,} characters")
    return text


def tokenize(nlp: Language, text: str, place: str) -> Doc:
    return nlp.make_doc(within_limit(nlp.max_length, text, place))


def bare_doc(nlp: Language, gold: Doc) -> Doc:
    """A gold Doc without annotation: its own words if it came without text, else `nlp`'s."""
    if gold.has_unknown_spaces:
        return make_doc(nlp.vocab, [token.text for token in gold])
    return nlp.make_doc(gold.text)


def set_entities(doc: Doc, entities: Iterable[Entity], unknown: Sequence[int] = ()) -> None:
    """Mark every other token as outside, except the `unknown` ones."""
    from spacy.attrs import ENT_IOB, ENT_TYPE

    values = np.zeros((2, len(doc)), np.uint64)
    values[0] = IOB_OUTSIDE
    iob, labels = values[0].data, values[1].data  # Memory views take single items faster.
    for i in unknown:
        iob[i] = IOB_MISSING
    for start, end, label in entities:
        label_id = doc.vocab.strings.add(label)
        for i in range(start, end):
            iob[i], labels[i] = IOB_INSIDE, label_id
        iob[start] = IOB_BEGIN
    _write(doc, [ENT_IOB, ENT_TYPE], values.T)


def _write(doc: Doc, attributes: list[int | str], values: np.ndarray) -> None:
    doc.from_array(attributes, values)  # type: ignore[arg-type]  # The stub wants Thinc's type.


def entities_of(doc: Doc) -> list[Entity]:
    return [Entity(ent.start, ent.end, ent.label_) for ent in doc.ents]


def strings_of(doc: Doc, attribute: str) -> list[str]:
    return list(map(doc.vocab.strings.__getitem__, doc.to_array(attribute).tolist()))


def unknown_tokens(doc: Doc) -> list[int]:
    """The tokens that are known neither to be in an entity nor to be outside one."""
    return np.flatnonzero(doc.to_array("ENT_IOB") == IOB_MISSING).tolist()


def sentence_starts_of(doc: Doc) -> list[int]:
    return np.flatnonzero(doc.to_array("SENT_START") == 1).tolist()
