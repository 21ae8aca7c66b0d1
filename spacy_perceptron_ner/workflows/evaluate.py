"""Scoring any spaCy pipeline against annotated documents."""

from collections.abc import Iterable, Iterator

from spacy.attrs import SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc

from ..corpus import CHUNKS, MISALIGNED, encode, entities_of
from ..corpus.docs import unknown_tokens
from .score import Tally


class TestSet:
    """Gold documents, prepared once so that a pipeline can be scored after every epoch.

    A document from a column file keeps its tokens, sentences and columns. One that came with its
    text is tokenized by the pipeline.
    """

    __test__ = False

    def __init__(self, nlp: Language, golds: Iterable[Doc], *, sentences: bool = True) -> None:
        self._nlp, self.golds = nlp, list(golds)
        self._inputs = [self._input(gold, sentences) for gold in self.golds]
        self._entities = [_gold_spans(gold) for gold in self.golds]

    def _input(self, gold: Doc, sentences: bool) -> Doc:
        if not gold.has_unknown_spaces:
            return self._nlp.make_doc(gold.text)
        doc = Doc(self._nlp.vocab, words=[token.text for token in gold])
        columns = [TAG, SENT_START] if sentences else [TAG]
        doc.from_array(columns, gold.to_array(columns))
        if CHUNKS in gold.user_data:
            doc.user_data[CHUNKS] = gold.user_data[CHUNKS]
        return doc

    def predictions(self) -> Iterator[Doc]:
        return self._nlp.pipe(doc.copy() for doc in self._inputs)

    def tally(self, *, with_tokens: bool = True) -> Tally:
        tally = Tally()
        for gold, entities, doc in zip(self.golds, self._entities, self.predictions(), strict=True):
            tally.add_entities(entities, _checkable_spans(doc, gold, entities))
            if with_tokens:
                tally.add_tags(*(encode(entities_of(each), len(each)) for each in (gold, doc)))
        return tally


def _spans(doc: Doc) -> list[tuple[int, int, str]]:
    return [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]


def _gold_spans(gold: Doc) -> set[tuple[int, int, str]]:
    return {*_spans(gold), *map(tuple, gold.user_data.get(MISALIGNED, ()))}


def _checkable_spans(
    doc: Doc, gold: Doc, entities: set[tuple[int, int, str]]
) -> list[tuple[int, int, str]]:
    """A prediction over tokens that were left unannotated is neither right nor wrong."""
    unknown = set(unknown_tokens(gold))
    if not unknown:
        return _spans(doc)
    return [
        span
        for span in _spans(doc)
        if span in entities
        or any(t.i not in unknown for t in gold.char_span(*span[:2], alignment_mode="expand"))
    ]
