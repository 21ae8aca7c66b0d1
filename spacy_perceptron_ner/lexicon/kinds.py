"""Word vectors bent towards names, by a pipeline that already finds entities.

Ordinary vectors put a footballer beside his club. Here a small network learns to predict, from
a word's vectors, which labels a teacher gives the word and its neighbours. Its hidden layer puts
people with people and clubs with clubs, for every word and not only those that the teacher saw.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Adam, Model, MultiSoftmax, Relu, chain, fix_random_seed
from tqdm import tqdm

from ..chain.arrays import Floats
from ..errors import InputError
from .text import Text

# More text than this made no better classes.
_TOKENS_TO_LABEL = 600_000
_PASSAGE = 500

_INPUT_SCALE = 8  # Brings the components of a unit vector near 1.
_HIDDEN = 192
_DROPOUT = 0.5
_EPOCHS = 8
_BATCH = 256
_LEARNING_RATE = 0.005


class Observations(NamedTuple):
    """For each of several questions, `answers[word, answer]` counts what the teacher said."""

    words: list[str]
    answers: list[Floats]


def _answers(doc: Doc) -> list[tuple[str, str, str, str]]:
    """For each token: its label, its place in the name, and the names after and before it."""
    label, place, after, before = ([""] * len(doc) for _ in range(4))
    for name in doc.ents:
        for token in range(name.start, name.end):
            label[token] = name.label_
            place[token] = "B" * (token == name.start) + "I" + "L" * (token == name.end - 1)
        if name.start > 0:
            after[name.start - 1] = name.label_
        if name.end < len(doc):
            before[name.end] = name.label_
    return list(zip(label, place, after, before, strict=True))


def observe(teacher: Language, text: Text) -> Observations:
    """Have the teacher label passages from all over the text."""
    step = max(_PASSAGE, _PASSAGE * len(text.tokens) // _TOKENS_TO_LABEL)
    passages = [text.tokens[at : at + _PASSAGE] for at in range(0, len(text.tokens), step)]
    docs = (Doc(teacher.vocab, [text.words[word] for word in passage]) for passage in passages)
    labelled = tqdm(teacher.pipe(docs, batch_size=8), "Labelling", len(passages), disable=None)
    observed = observations_of(labelled)
    if len(observed.answers[0].T) < 2:
        raise InputError("`teacher`: the pipeline found no entities in the text")
    return observed


def observations_of(docs: Iterable[Doc]) -> Observations:
    numbers: dict[str, int] = {}
    rows, table = [], []
    for doc in docs:
        rows += [numbers.setdefault(token.text, len(numbers)) for token in doc]
        table += _answers(doc)
    answers = []
    for column in np.array(table).T:
        choices, chosen = np.unique(column, return_inverse=True)
        answers.append(np.zeros((len(numbers), len(choices)), np.float32))
        np.add.at(answers[-1], (np.array(rows), chosen), 1)
    return Observations(list(numbers), answers)


def learn_kinds(inputs: Floats, answers: Sequence[Floats], everything: Floats) -> Floats:
    """Learn to predict `answers` from `inputs`, and return the hidden layer for `everything`."""
    fix_random_seed(0)
    inputs, everything = inputs * _INPUT_SCALE, everything * _INPUT_SCALE
    hidden: Model[Any, Any] = Relu(_HIDDEN, inputs.shape[1], dropout=_DROPOUT)
    output = MultiSoftmax(tuple(each.shape[1] for each in answers), _HIDDEN)
    network: Model[Any, Any] = chain(hidden, output)
    counts = answers[0].sum(axis=1, keepdims=True)
    # Rare words are what the classes are for, so frequent ones count for little more.
    targets, weights = np.hstack(answers) / counts, np.log1p(counts)
    network.initialize(inputs[:1], targets[:1])
    optimizer = Adam(_LEARNING_RATE)
    examples: list[Any] = [inputs, targets, weights]
    for _ in range(_EPOCHS):
        for batch, target, weight in network.ops.multibatch(_BATCH, *examples, shuffle=True):
            predicted, backpropagate = network.begin_update(batch)
            backpropagate((predicted - target) * weight)
            network.finish_update(optimizer)
    return hidden.predict(everything) * everything.any(axis=1, keepdims=True)
