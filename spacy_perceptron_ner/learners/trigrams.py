"""A second-order Markov chain over tags: its estimate, and a beam search through it."""

from typing import NamedTuple

import numpy as np

from ..chain.arrays import Floats, Integer, Ints
from ..kernel import kernel
from .backoff import normalised

# A path is dropped once another is this many times as likely.
BEAM = 1000.0


def interpolation_weights(trigrams: Floats) -> Floats:
    """The weights of the unigram, bigram and trigram estimates, by deleted interpolation.

    Each trigram votes for the order that would best predict it, had it been left out.
    """
    first, second, third = np.nonzero(trigrams)
    bigrams, seen = trigrams.sum(axis=0), trigrams[first, second, third]
    orders = [
        (bigrams.sum(axis=0)[third], bigrams.sum()),
        (bigrams[second, third], bigrams.sum(axis=1)[second]),
        (seen, trigrams.sum(axis=2)[first, second]),
    ]
    held_out = [(count - 1) / np.maximum(context - 1, 1) for count, context in orders]
    votes = np.bincount(np.argmax(held_out, axis=0), seen, minlength=3)
    # One more vote for each keeps every sequence possible.
    return normalised(votes.astype(np.float32) + 1)


def interpolated(trigrams: Floats) -> Floats:
    """P(third | first, second). A context that was never seen defers to the next shorter one."""
    estimate = normalised(trigrams.sum(axis=(0, 1)) + 1)
    weights = interpolation_weights(trigrams)
    mixture = weights[0] * estimate
    for weight, counts in zip(weights[1:], (trigrams.sum(axis=0), trigrams), strict=True):
        estimate = np.where(counts.any(axis=-1, keepdims=True), normalised(counts), estimate)
        mixture = mixture + weight * estimate
    return mixture


class Candidates(NamedTuple):
    """Symbol `i` may have `tags[offsets[i] : offsets[i + 1]]`, which emit it with `emissions`.

    A path through a candidate is also multiplied by its `affinities` for the tags beside it.
    """

    offsets: Ints
    tags: Ints
    emissions: Floats
    rows: Ints
    affinities: Floats  # [row, (before, after), tag]


class _Trellis(NamedTuple):
    """A cell is a candidate for one token, paired with a candidate for the token before."""

    firsts: Ints  # Each token's first candidate.
    widths: Ints  # How many it has.
    starts: Ints  # Each token's first cell.
    best: Floats  # The likeliest path to a cell, relative to its token's best; 0 off the beam.
    mass: Floats  # The sum over paths; after the backward pass, the cell's probability.
    sources: Ints  # On the likeliest path, the candidate two tokens back.


@kernel
def _cell(trellis: _Trellis, token: Integer, before: Integer, own: Integer) -> Integer:
    return trellis.starts[token] + before * trellis.widths[token] + own


@kernel
def _extend(token: int, transitions: Floats, candidates: Candidates, trellis: _Trellis) -> None:
    firsts, widths, _, best, mass, sources = trellis
    _, tags, emissions, rows, affinities = candidates
    for earlier in range(widths[token - 2]):
        for before in range(widths[token - 1]):
            source = _cell(trellis, token - 1, earlier, before)
            if not best[source]:
                continue
            last = firsts[token - 1] + before
            chances = transitions[tags[firsts[token - 2] + earlier], tags[last]]
            onward = affinities[rows[last], 1]
            for own in range(widths[token]):
                cell, candidate = _cell(trellis, token, before, own), firsts[token] + own
                step = chances[tags[candidate]] * emissions[candidate]
                step *= onward[tags[candidate]] * affinities[rows[candidate], 0, tags[last]]
                mass[cell] += mass[source] * step
                if best[source] * step > best[cell]:
                    best[cell], sources[cell] = best[source] * step, earlier


@kernel
def _prune(best: Floats, mass: Floats, beam: float) -> None:
    top = total = np.float32(0)
    for cell in range(len(best)):
        top, total = best[cell] if best[cell] > top else top, total + mass[cell]
    for cell in range(len(best)):
        is_kept = best[cell] * beam >= top
        best[cell], mass[cell] = is_kept * best[cell] / top, is_kept * mass[cell] / total


@kernel
def _search(
    transitions: Floats, candidates: Candidates, beam: float, trellis: _Trellis, choices: Ints
) -> None:
    trellis.best[trellis.starts[1]] = trellis.mass[trellis.starts[1]] = 1
    for token in range(2, len(choices)):
        _extend(token, transitions, candidates, trellis)
        start, end = trellis.starts[token], trellis.starts[token + 1]
        _prune(trellis.best[start:end], trellis.mass[start:end], beam)
    for token in range(len(choices) - 1, 1, -1):
        cell = _cell(trellis, token, choices[token - 1], choices[token])
        choices[token - 2] = trellis.sources[cell]


@kernel
def _weigh(transitions: Floats, tags: Ints, trellis: _Trellis, probabilities: Floats) -> None:
    """From the end, share each cell's probability among the cells that lead to it."""
    # The search is over, so `best` is free to hold the forward sums of the token before.
    firsts, widths, _, shares, mass, _ = trellis
    mass[trellis.starts[-2]] = 1
    for token in range(len(probabilities) - 1, 1, -1):
        earlier_tags = tags[firsts[token - 2] :][: widths[token - 2]]
        start, end = trellis.starts[token - 1], trellis.starts[token]
        for source in range(start, end):
            shares[source], mass[source] = mass[source], 0
        for before in range(widths[token - 1]):
            for own in range(widths[token]):
                probability = mass[_cell(trellis, token, before, own)]
                if not probability:
                    continue
                probabilities[token, own] += probability
                chances = transitions[
                    :, tags[firsts[token - 1] + before], tags[firsts[token] + own]
                ]
                inflow = 0.0
                for earlier, tag in enumerate(earlier_tags):
                    inflow += shares[_cell(trellis, token - 1, earlier, before)] * chances[tag]
                for earlier, tag in enumerate(earlier_tags):
                    source = _cell(trellis, token - 1, earlier, before)
                    mass[source] += probability * shares[source] * chances[tag] / inflow


def best_candidates(
    symbols: Ints, transitions: Floats, candidates: Candidates, weigh: bool, beam: float = BEAM
) -> tuple[Ints, Floats]:
    """Each token's choice among its candidates on the likeliest path.

    Also, if `weigh`, `probabilities[token, choice]` over all paths in the beam. The first two
    symbols and the last two must have one candidate each.
    """
    firsts = candidates.offsets[symbols]
    widths = candidates.offsets[symbols + 1] - firsts
    starts = np.cumsum(np.append([0, 0], widths[:-1] * widths[1:]))
    best, mass = np.zeros((2, starts[-1]), np.float32)
    trellis = _Trellis(firsts, widths, starts, best, mass, np.zeros(starts[-1], np.int32))
    choices = np.zeros(len(symbols), np.int32)
    probabilities = np.zeros((len(symbols), widths.max() * weigh), np.float32)
    _search(transitions, candidates, beam, trellis, choices)
    if weigh:
        _weigh(transitions, candidates.tags, trellis, probabilities)
    return choices, probabilities
