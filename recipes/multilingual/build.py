"""Classes that mean the same in many languages, for their common words and the world's names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc, Span

from spacy_perceptron_ner.chain.arrays import Floats
from spacy_perceptron_ner.corpus import ReadOptions, read_texts
from spacy_perceptron_ner.features.lexicon import Lexicon
from spacy_perceptron_ner.lexicon.clustering import principal_directions
from spacy_perceptron_ner.lexicon.columns import clusterings, lexicon_from
from spacy_perceptron_ner.lexicon.kinds import Observations, learn_kinds, observations_of
from spacy_perceptron_ner.lexicon.sources import WordList, frequencies_by_rank
from spacy_perceptron_ner.lexicon.vocabulary import Vocabulary, choose_vocabulary, find_words

from .names import read_names
from .space import Pieces, aligned, mean_vectors, rotation, vectors_of

# The others' vectors are turned towards the first's.
PIPELINES = (
    *("de_core_news_md", "da_core_news_md", "es_core_news_md", "nb_core_news_md"),
    *("pt_core_news_md", "sv_core_news_md", "en_core_web_lg"),
)
ENCODER = "google-bert/bert-base-multilingual-cased"
# Neither teacher has learned from a corpus that the benchmarks score.
TEACHERS = {
    "de_core_news_md": ("unlabelled_wikipedia_de/wiki_00", "unlabelled_wikipedia_de/wiki_01"),
    "en_core_web_lg": ("unlabelled_wikinews", "unlabelled_wikipedia/wiki_00"),
}
_LABELS = {
    "PER": "PER PERSON",
    "LOC": "LOC GPE FAC",
    "ORG": "ORG",
    "MISC": "MISC NORP PRODUCT EVENT WORK_OF_ART LANGUAGE LAW",
}
_LABEL_OF = {theirs: ours for ours, listed in _LABELS.items() for theirs in listed.split()}

SIZE = 780_000  # Just what a hash table of 16 MB holds.
# A list's best-known name counts as a word of this rank, so a language's own words outweigh it.
_RANK_OF_NAMES = 150_000
# A word in lower case must be this many times as high in the ranking, since it is seldom a name.
_NAME_ADVANTAGE = 3
_KIND_CLASSES, _VECTOR_CLASSES = (32, 128, 255), (64, 255, 1024)
# How much each input of the network weighs beside the mean vector.
_PIECES_WEIGHT, _LISTS_WEIGHT, _CAPITALS_WEIGHT = 0.7, 0.8, 0.3


def build(corpora: Path) -> Lexicon:
    languages, pieces, names = (
        list(map(vectors_of, PIPELINES)),
        Pieces(ENCODER),
        read_names(corpora),
    )
    pivot, whole_words = languages[0], pieces.whole_words()
    sources = [aligned(source, pivot) for source in (*languages, whole_words)]
    vocabulary = _vocabulary(sources, names)
    words = vocabulary.spellings
    means, spelled = mean_vectors(words, sources), pieces(words) @ rotation(whole_words, pivot)
    observed = observations_of(chain.from_iterable(_labelled(corpora, name) for name in TEACHERS))
    kinds = _kinds(observed, vocabulary, means, spelled, names)
    vectors = np.where(means.any(axis=1, keepdims=True), means, spelled)
    columns = chain(
        clusterings("kind", kinds, _KIND_CLASSES, _KIND_CLASSES),
        clusterings("vectors", vectors, _VECTOR_CLASSES, _VECTOR_CLASSES[:2]),
    )
    return lexicon_from(vocabulary, columns, borrows=True)


def _vocabulary(sources: Sequence[WordList], names: Sequence[Counter[str]]) -> Vocabulary:
    pooled: Counter[str] = Counter()
    for source in sources:
        pooled.update(dict(zip(source.words, source.frequencies.tolist(), strict=True)))
    for counts in names:
        frequencies = frequencies_by_rank(_RANK_OF_NAMES + len(counts))[_RANK_OF_NAMES:].tolist()
        titled = (word.title() for word, _ in counts.most_common())
        pooled.update(dict(zip(titled, frequencies, strict=True)))
    everything = WordList(list(pooled), np.array(list(pooled.values())))
    entries, words, capitals, frequency = choose_vocabulary([everything], len(pooled))
    is_name = np.array([word[:1].isalpha() and not word.islower() for word in words])
    ranks = np.arange(len(words)) * np.where(is_name, 1, _NAME_ADVANTAGE)
    rows = np.sort(np.argsort(ranks, kind="stable")[:SIZE])
    entries, words = ([each[row] for row in rows] for each in (entries, words))
    return Vocabulary(entries, words, capitals[rows], frequency[rows])


def _labelled(corpora: Path, teacher: str) -> Iterator[Doc]:
    nlp = spacy.load(teacher, enable="ner")
    texts = (
        text for path in TEACHERS[teacher] for text in read_texts(corpora / path, ReadOptions())
    )
    lines = (line for text in texts for line in text.splitlines() if line[:1].isalpha())
    for doc in nlp.pipe(lines):
        names = [ent for ent in doc.ents if ent.label_ in _LABEL_OF]
        doc.set_ents([Span(doc, ent.start, ent.end, _LABEL_OF[ent.label_]) for ent in names])
        yield doc


def _kinds(
    observed: Observations,
    vocabulary: Vocabulary,
    means: Floats,
    spelled: Floats,
    names: Sequence[Counter[str]],
) -> Floats:
    """Vectors bent towards what the teachers say, from all that is known of each word."""
    words = vocabulary.spellings
    listed = np.log1p([[counts[word] for counts in names] for word in map(str.lower, words)])
    capitals = np.eye(vocabulary.capitals.max() + 1, dtype=np.float32)[vocabulary.capitals]
    facts = _LISTS_WEIGHT * listed / listed.max(axis=0), _CAPITALS_WEIGHT * capitals
    inputs = np.hstack([means, _PIECES_WEIGHT * spelled, *facts], dtype=np.float32)
    ranked = WordList(words, frequencies_by_rank(len(words)))
    rows = find_words(observed.words, ranked, np.ones(len(words), bool))
    # Most languages have no vectors here, so each word is also shown without its own.
    shown, bare = inputs[rows[rows >= 0]], inputs[rows[rows >= 0]]
    bare[:, : means.shape[1]] = 0
    answers = [np.tile(counts[rows >= 0], (2, 1)) for counts in observed.answers]
    kinds = learn_kinds(np.vstack([shown, bare]), answers, inputs)
    return principal_directions(kinds, np.random.default_rng(0))
