"""The `tnt_tagger` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, compress, pairwise
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, IS_SPACE, ORTH, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab

from ...chain.arrays import Flags, Floats, Longs
from ...corpus.docs import sentence_starts_of, strings_of
from ...errors import InputError
from ...learners.tag_counts import TagCounts
from ...learners.tnt import TnT
from ...model.docs import runs_of
from ...private_names import extension_key
from ...storage import pack, unpack
from ..stored import StoredPipe

# What spaCy's own taggers give to white space, and what CoNLL-U writes for a missing tag.
SPACE_TAG, NO_TAG = "_SP", "_"

_BATCH_TOKENS = 20_000
# Each of these settings fills the token extension of its name, after "tag_".
_EXTENSIONS = ("confidence", "alternatives")


class Prediction(NamedTuple):
    """For one Doc. Tags are ids in the vocabulary, and only an extension needs the candidates."""

    tags: Longs
    candidates: Longs  # [token, choice]
    probabilities: Floats  # [token, choice]


class TnTTagger(StoredPipe):
    """A part-of-speech tagger that stands in for spaCy's `Tagger`."""

    def __init__(
        self,
        vocab: Vocab,
        name: str,
        overwrite: bool,
        confidence: bool,
        alternatives: bool,
        scorer: Callable[..., dict] | None,
    ) -> None:
        self.vocab, self.name, self.model, self.scorer = vocab, name, None, scorer
        self.cfg = {"overwrite": overwrite, "confidence": confidence, "alternatives": alternatives}
        self._start_from(TagCounts())
        for setting in filter(self.cfg.get, _EXTENSIONS):
            if not Token.has_extension(f"tag_{setting}"):
                Token.set_extension(f"tag_{setting}", default=None)

    def _start_from(self, counts: TagCounts) -> None:
        self._counts = counts
        self._fingerprints: set[int] = set()
        self._tnt: TnT | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted(self._counts.tags))

    def add_label(self, label: str) -> int:
        """A tag is never predicted until an example has it."""
        is_new = label not in self._counts.tags
        self._counts.add_tags([label])
        return int(is_new)

    # Tagging

    @property
    def tnt(self) -> TnT:
        """The model that predictions come from."""
        if not self._counts.words:
            raise InputError(
                f"[E109] Component {self.name!r} is not trained. Call nlp.initialize with "
                "examples that have tags, or run `perceptron-ner train-tagger`"
            )
        self._tnt = self._tnt or TnT(self._counts)
        return self._tnt

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """The Docs are left as they are."""
        runs = runs_of(docs, lambda: _BATCH_TOKENS)
        return [prediction for run in runs for prediction in self._predict(run)]

    def _predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        tnt, strings = self.tnt, docs[0].vocab.strings
        words, starts, spaces = np.concatenate(
            [doc.to_array([ORTH, SENT_START, IS_SPACE]) for doc in docs]
        ).T
        bounds, is_word = list(accumulate(map(len, docs), initial=0)), spaces == 0
        is_start = np.append(starts == 1, False)
        is_start[bounds] = True
        sentences = np.cumsum(is_start[:-1])[is_word]
        types, of_token = np.unique(words[is_word], return_inverse=True)
        symbols = np.array([tnt.symbol_of(strings[word]) for word in types.tolist()], np.int32)
        tag_ids = np.fromiter(map(strings.add, tnt.tags), np.uint64)
        weigh = any(map(self.cfg.get, _EXTENSIONS))
        tagging = tnt.tag(symbols[of_token], np.diff(sentences, prepend=0) > 0, weigh)
        width = tagging.candidates.shape[1]
        tags = np.full(len(words), strings.add(SPACE_TAG), np.uint64)
        candidates = np.repeat(tags[:, None], width, axis=1)
        probabilities = np.tile(np.eye(1, width, dtype=np.float32), (len(words), 1))
        tags[is_word], candidates[is_word] = tag_ids[tagging.best], tag_ids[tagging.candidates]
        probabilities[is_word] = tagging.probabilities
        parts = (slice(*each) for each in pairwise(bounds))
        return [Prediction(tags[part], candidates[part], probabilities[part]) for part in parts]

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        for doc, (tags, candidates, probabilities) in zip(docs, predictions, strict=True):
            presets = doc.to_array(TAG)
            is_free = (presets == 0) | self.cfg["overwrite"]
            doc.from_array([TAG], np.where(is_free, tags, presets))
            if self.cfg["confidence"]:
                confidences = np.einsum("tc,tc->t", probabilities, candidates == tags[:, None])
                _extend(doc, is_free, "tag_confidence", confidences[is_free].clip(max=1).tolist())
            if self.cfg["alternatives"]:
                rows = candidates[is_free].tolist(), probabilities[is_free].tolist()
                _extend(doc, is_free, "tag_alternatives", map(partial(_ranked, doc.vocab), *rows))

    # Training

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Iterable[str] | None = None,
    ) -> None:
        """Forget all counts, and count the examples. That is all the training they need."""
        validate_get_examples(get_examples, "TnTTagger.initialize")
        self._start_from(TagCounts())
        self._counts.add_tags(labels or ())
        self._count_new(get_examples())

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Any = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Count the examples that no earlier call has shown. The loss is always 0."""
        examples = list(examples)
        validate_examples(examples, "TnTTagger.update")
        self._count_new(examples)
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        return losses

    def _count_new(self, examples: Iterable[Example]) -> None:
        counted = set()
        for example in examples:
            fingerprint = hash(example.reference.to_array([ORTH, TAG]).tobytes())
            if fingerprint not in self._fingerprints:
                counted.add(fingerprint)
                self._tnt = None
                for words, tags in tagged_sentences(example.reference):
                    self._counts.add_sentence(words, tags)
        self._fingerprints |= counted

    # Saving

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        return pack("tagger", self._counts.to_fields())

    def _load(self, data: bytes, source: object, exclude: Sequence[str]) -> None:
        self._start_from(unpack("tagger", data, TagCounts.from_fields, source))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.vocab, self.name, *self.cfg.values(), self.scorer), self.to_bytes()


def _extend(doc: Doc, is_chosen: Flags, name: str, values: Iterable[object]) -> None:
    """Write where spaCy keeps a token's extension; its own setter takes ten times as long."""
    keys = (extension_key(name, start) for start in doc.to_array(IDX)[is_chosen].tolist())
    doc.user_data.update(zip(keys, values, strict=True))


def _ranked(vocab: Vocab, tags: list[int], probabilities: list[float]) -> list[tuple[str, float]]:
    totals: dict[str, float] = {}
    for tag, probability in compress(zip(tags, probabilities, strict=True), probabilities):
        name = vocab.strings[tag]
        totals[name] = min(totals.get(name, 0) + probability, 1.0)
    return sorted(totals.items(), key=lambda pair: -pair[1])


def tagged_sentences(doc: Doc) -> Iterator[tuple[list[str], list[str | None]]]:
    """The words and tags of each sentence, without white space. A missing tag is None."""
    words = strings_of(doc, "ORTH")
    tags = [None if tag in ("", NO_TAG) else tag for tag in strings_of(doc, "TAG")]
    for start, end in pairwise([0, *sentence_starts_of(doc), len(doc)]):
        if kept := [i for i in range(start, end) if not words[i].isspace()]:
            yield [words[i] for i in kept], [tags[i] for i in kept]
