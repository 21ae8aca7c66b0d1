"""What only the `hmm` learner can do: give a text's likelihood, and learn from unlabelled text."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..chain.arrays import Flags, Hashes, Ints
from ..chain.encoding import ENCODINGS
from ..chain.index import KeyIndex
from ..chain.states import label_of
from ..chain.tagset import TagSet, tagset_of
from ..corpus.tags import O_TAG
from ..errors import InputError
from ..features.extractor import Extractor
from ..learners.backoff import normalised
from ..learners.baum_welch import baum_welch, dictionary_shares, dictionary_steps, learn_from_shares
from ..learners.hmm import HMM, SymbolTree, emitted_symbols
from ..model.docs import tokens_of
from ..model.model import Model, check_labels
from ..training.blank import blank_model
from .pipelines import recogniser_of


def log_likelihoods(nlp: Language, docs: Iterable[Doc]) -> list[float]:
    """The natural logarithm of the probability of each Doc's words, under any tags."""
    model = recogniser_of(nlp).current_model
    hmm = _hmm_of(model)
    return [hmm.log_likelihood(each) if len(each) else 0.0 for each in _symbols(model, hmm, docs)]


def reestimate(nlp: Language, docs: Iterable[Doc], rounds: int = 1) -> list[float]:
    """Run Baum-Welch on the Docs. Return their log-likelihood at first and after each round."""
    if isinstance(docs, Iterator):
        raise InputError("Baum-Welch needs the whole corpus at once: give a list, not a stream")
    ner = recogniser_of(nlp)
    model = ner.current_model
    hmm = _hmm_of(model)
    hmm, history = baum_welch(hmm, list(filter(len, _symbols(model, hmm, docs))), rounds)
    ner.current_model = replace(model, weights=hmm.weights(), statistics=hmm.to_bytes())
    return history


def train_unlabelled(
    nlp: Language,
    docs: Iterable[Doc],
    *,
    dictionary: Mapping[str, str | Collection[str]] | None = None,
    labels: Collection[str] = (),
    rounds: int = 2,
    seed: int = 0,
) -> list[float]:
    """Train afresh by Baum-Welch. Return the log-likelihood at first and after each round.

    Give a `dictionary` of the labels that each word may have, with "O" for outside any entity;
    or only `labels`, for a random start.
    """
    ner = recogniser_of(nlp)
    if ner.settings.learner != "hmm":
        raise InputError('This needs a component with learner = "hmm"')
    if bool(dictionary) == bool(labels) or isinstance(labels, str):
        raise InputError("Give either `dictionary`, or a list of `labels` for a random start")
    entries = _entries(dictionary or {})
    names = check_labels(list(set(labels).union(*entries.values()) - {O_TAG}))
    if not names:
        raise InputError(f"There is no label to learn but {O_TAG}")
    model = replace(blank_model(ner.settings, nlp.lang or "xx"), labels=sorted(names))
    tagset, tree, extractor = _tagset_of(model), SymbolTree(KeyIndex()), Extractor(model.features)

    def read(docs: list[Doc]) -> tuple[Ints, Ints]:
        """Add the words to the tree. Return their symbols, and the token at each place."""
        keys, offsets, origin = _keys(extractor, docs)
        key_counts, is_word = np.diff(offsets), origin >= 0
        rows = tree.index.add(keys[np.repeat(is_word, key_counts)])
        return tree.add(rows, key_counts[is_word]), origin

    texts = (read([doc]) for doc in docs)
    sequences = [emitted_symbols(words, origin < 0) for words, origin in texts if len(words)]
    if not sequences:
        raise InputError("There is no text to learn from")
    if entries:
        symbols, origin = read([Doc(nlp.vocab, [word]) for word in entries])
        listed = np.zeros((tree.index.size, len(tagset.states)), np.bool_)
        np.logical_or.at(
            listed, symbols, _allowed_tags(model, entries.values())[origin[origin >= 0]]
        )
        shares, steps = dictionary_shares(tree, listed), dictionary_steps(tagset)
    else:
        random = np.random.default_rng(seed)
        shares = normalised(1 - random.random((tree.index.size, len(tagset.states)), np.float32))
        steps = np.zeros(tagset.may_follow.shape, np.float32)
    hmm, history = learn_from_shares(tagset, tree, sequences, shares, steps, rounds)
    ner.current_model = replace(model, weights=hmm.weights(), statistics=hmm.to_bytes())
    return history


def _entries(dictionary: Mapping[str, str | Collection[str]]) -> dict[str, Collection[str]]:
    entries = {word: [each] if isinstance(each, str) else each for word, each in dictionary.items()}
    for word, labels in entries.items():
        if word.split() != [word] or not labels:
            raise InputError(f"`dictionary`: {word!r} must be one word, with at least one label")
    return entries


def _allowed_tags(model: Model, choices: Iterable[Collection[str]]) -> Flags:
    """[choice, tag]"""
    labels = [[*model.labels, O_TAG][label_of(state)] for state in _tagset_of(model).states]
    return np.array([[label in choice for label in labels] for choice in choices])


def _tagset_of(model: Model) -> TagSet:
    return tagset_of(ENCODINGS[model.encoding], len(model.labels))


def _hmm_of(model: Model) -> HMM:
    if model.learner != "hmm" or not model.statistics:
        raise InputError('This needs a model that was trained with learner = "hmm"')
    return HMM.from_bytes(model.statistics, _tagset_of(model), "model")


def _keys(extractor: Extractor, docs: list[Doc]) -> tuple[Hashes, Ints, Ints]:
    """The keys, where each place's begin, and the token at each place."""
    layout, columns = extractor(tokens_of(docs, presets=False))
    return *extractor.keys(columns), layout.origin


def _symbols(model: Model, hmm: HMM, docs: Iterable[Doc]) -> Iterator[Ints]:
    extractor = Extractor(model.features)
    for doc in docs:
        keys, offsets, origin = _keys(extractor, [doc])
        yield hmm.symbols(keys, offsets, origin < 0)
