"""Training a hidden Markov model on text that has no labels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..chain.arrays import Flags, Floats, Ints
from ..chain.states import OUTSIDE, closes, opens
from ..chain.tagset import TagSet
from .backoff import normalised
from .hmm import GAP, HMM, SymbolTree

# At the start, a word that may be outside mostly is, and an entity rarely touches the one before.
_OUTSIDE_WEIGHT, _TOUCHING_WEIGHT = 1000.0, 0.001


def baum_welch(hmm: HMM, sequences: Sequence[Ints], rounds: int) -> tuple[HMM, list[float]]:
    """The last model, and the log-likelihood at first and after each round."""
    history = []
    for _ in range(rounds):
        emitted, pairs, log_likelihood = hmm.expected_counts(sequences)
        hmm = hmm.reestimated(emitted, pairs)
        history.append(log_likelihood)
    return hmm, [*history, sum(map(hmm.log_likelihood, sequences), 0.0)]


def dictionary_shares(tree: SymbolTree, listed: Flags) -> Floats:
    """How each symbol's sightings are first shared out, given `listed[symbol, tag]`.

    A word that is not listed is half outside, and half like the listed words in its letter case.
    """
    case = np.arange(len(listed))
    while (is_deep := tree.parents[case] != 0).any():
        case[is_deep] = tree.parents[case[is_deep]]
    shares = listed.astype(np.float32)
    shares[:, OUTSIDE] *= _OUTSIDE_WEIGHT
    shares = normalised(shares)
    by_case = np.zeros_like(shares)
    np.add.at(by_case, case, shares)
    guesses = normalised(by_case)[case]
    guesses[:, OUTSIDE] += 1
    return np.where(listed.any(axis=1, keepdims=True), shares, normalised(guesses))


def dictionary_steps(tagset: TagSet) -> Floats:
    """A dictionary cannot say where an entity ends, so runs of one label start as one entity."""
    states = np.arange(len(tagset.of_state))
    is_entity = states != OUTSIDE
    touches = np.outer(closes(states) & is_entity, opens(states) & is_entity)
    steps = np.where(touches, np.float32(_TOUCHING_WEIGHT), np.float32(1))
    return tagset.between_tags(steps).clip(min=0)


def learn_from_shares(
    tagset: TagSet,
    tree: SymbolTree,
    sequences: Sequence[Ints],
    shares: Floats,
    steps: Floats,
    rounds: int,
) -> tuple[HMM, list[float]]:
    """Start from `shares[symbol, tag]`, and transitions that favour common tags by `steps`.

    A share of 0 forbids a tag. Where all `steps[tag, next tag]` are 0, transitions start even.
    """
    symbols = np.concatenate(sequences)
    sentences = int(np.count_nonzero(symbols == GAP))
    is_word = ~np.isin(np.arange(len(shares)), tree.parents)
    frequencies = np.bincount(symbols[symbols != GAP], minlength=len(shares)).astype(np.float32)
    # A word of the dictionary that the text lacks counts as seen once.
    unseen = shares * (is_word & (frequencies == 0))[:, None]

    def estimate(words: Floats, pairs: Floats) -> HMM:
        hmm = HMM.from_counts(tagset, tree, words + unseen, pairs, sentences)
        hmm.emissions[:GAP] *= shares > 0
        return replace(hmm, emissions=normalised(hmm.emissions, axis=0))

    words = shares * frequencies[:, None]
    start = estimate(words, steps * words.sum(axis=0))
    # Nothing was labelled, so the start has next to no weight against the text.
    start = replace(start, sightings=np.ones_like(start.sightings))
    hmm, history = baum_welch(start, sequences, rounds)
    # Smoothed once more, so that unknown words are read as the rare ones came to be.
    emitted, pairs, _ = hmm.expected_counts(sequences)
    return estimate(normalised(emitted[:GAP]) * frequencies[:, None], pairs), history
