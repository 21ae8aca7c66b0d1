"""Word vectors of several languages, turned into one space.

Names and numbers are spelled alike in most languages, and they fix the rotation (Smith and others,
2017). Averaging a name's vectors then undoes much of what pruning did to each.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

import numpy as np
import spacy
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from spacy_perceptron_ner.chain.arrays import Floats
from spacy_perceptron_ner.lexicon.clustering import DIMENSIONS, principal_directions, unit
from spacy_perceptron_ner.lexicon.sources import (
    WordList,
    frequencies_by_rank,
    met_words,
    read_vectors,
)
from spacy_perceptron_ner.lexicon.vocabulary import find_words

_WORDS_OF_A_LANGUAGE = 250_000
# Rarer words share their vector with a common one, so they would blur the rotation.
_ANCHORS, _PIVOT_ANCHORS = 40_000, 150_000
_BATCH = 50_000


def vectors_of(pipeline: str) -> WordList:
    components = spacy.util.get_model_meta(spacy.util.get_package_path(pipeline))["components"]
    vocab = spacy.load(pipeline, exclude=components).vocab
    met = [met_words(vocab)] if vocab.vectors.mode == "floret" else []
    listed, kept = read_vectors(vocab, pipeline, met), slice(_WORDS_OF_A_LANGUAGE)
    frequencies = listed.frequencies[kept]
    if met:  # Their order is a guess, which must not outvote the others.
        frequencies = frequencies.clip(max=frequencies[_ANCHORS])
    return WordList(listed.words[kept], frequencies, _reduced(listed.vectors[kept]))


def _reduced(vectors: Floats) -> Floats:
    return principal_directions(vectors, np.random.default_rng(0))


class Pieces:
    """A BERT model's input embeddings, which give any word a vector: the mean of its pieces'."""

    def __init__(self, model: str) -> None:
        self._tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
        with safe_open(hf_hub_download(model, "model.safetensors"), "np") as weights:
            self._table = _reduced(weights.get_tensor("bert.embeddings.word_embeddings.weight"))

    def whole_words(self) -> WordList:
        """The pieces that begin a word. They are listed from the most frequent down."""
        pieces = (self._tokenizer.id_to_token(row) or "" for row in range(len(self._table)))
        rows = {piece: row for row, piece in enumerate(pieces) if piece.isalpha() and piece[1:]}
        return WordList(list(rows), frequencies_by_rank(len(rows)), self._table[[*rows.values()]])

    def __call__(self, words: list[str]) -> Floats:
        starts = range(0, len(words), _BATCH)
        return np.vstack([self._means(words[at : at + _BATCH]) for at in starts])

    def _means(self, words: list[str]) -> Floats:
        encodings = self._tokenizer.encode_batch_fast(words, add_special_tokens=False)
        rows = [encoding.ids or [0] for encoding in encodings]
        starts = np.cumsum([0, *map(len, rows[:-1])])
        return unit(np.add.reduceat(self._table[list(chain.from_iterable(rows))], starts))


def rotation(source: WordList, pivot: WordList) -> Floats:
    """The orthogonal map that brings the words that both list closest together."""
    theirs = {word: row for row, word in enumerate(pivot.words[:_PIVOT_ANCHORS])}
    pairs = [(row, theirs[word]) for row, word in enumerate(source.words) if word in theirs]
    rows, pivot_rows = np.array(pairs[:_ANCHORS]).T
    left, _, right = np.linalg.svd(source.vectors[rows].T @ pivot.vectors[pivot_rows])
    return left @ right


def aligned(source: WordList, pivot: WordList) -> WordList:
    return replace(source, vectors=source.vectors @ rotation(source, pivot))


def mean_vectors(words: list[str], sources: Iterable[WordList]) -> Floats:
    """A language counts for more where the word is common. A word that none lists has zeros."""
    total = np.zeros((len(words), DIMENSIONS), np.float32)
    for source in sources:
        rows = find_words(words, source, source.vectors.any(axis=1))
        found = rows[rows >= 0]
        weights = (source.frequencies[found, None] ** 0.25).astype(np.float32)
        total[rows >= 0] += source.vectors[found] * weights
    return unit(total)
