"""What only the `hmm` learner can do: give a text's likelihood, and learn from unlabelled text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..chain.arrays import Ints
from ..chain.encoding import ENCODINGS
from ..chain.tagset import tagset_of
from ..corpus.docs import MISSING
from ..errors import InputError
from ..features.extractor import Extractor
from ..features.layout import ENTITY_IOB, lay_out
from ..features.words import WordTable
from ..learners.hmm import HMM
from ..model.docs import token_array
from ..model.model import Model
from ..model.snapshot import Snapshot
from .pipelines import recogniser_of


def log_likelihoods(nlp: Language, docs: Iterable[Doc]) -> list[float]:
    """The natural logarithm of the probability of each Doc's words, under any tags."""
    model = recogniser_of(nlp).snapshot.model
    hmm = _hmm_of(model)
    return [hmm.log_likelihood(each) if len(each) else 0.0 for each in _symbols(model, hmm, docs)]


def reestimate(nlp: Language, docs: Iterable[Doc], rounds: int = 1) -> list[float]:
    """Run Baum-Welch on the Docs. Return their log-likelihood at first and after each round."""
    if isinstance(docs, Iterator):
        raise InputError("Baum-Welch needs the whole corpus at once: give a list, not a stream")
    ner = recogniser_of(nlp)
    model = ner.snapshot.model
    hmm = _hmm_of(model)
    sequences = [each for each in _symbols(model, hmm, docs) if len(each)]
    history = [sum(map(hmm.log_likelihood, sequences), 0.0)]
    for _ in range(rounds):
        hmm = hmm.reestimated(sequences)
        history.append(sum(map(hmm.log_likelihood, sequences), 0.0))
    model = replace(model, weights=hmm.weights(), statistics=hmm.to_bytes())
    ner.snapshot = Snapshot.of(model, ner.snapshot.temperature)
    return history


def _hmm_of(model: Model) -> HMM:
    if model.learner != "hmm" or not model.statistics:
        raise InputError('This needs a model that was trained with learner = "hmm"')
    tagset = tagset_of(ENCODINGS[model.encoding], len(model.labels))
    return HMM.from_bytes(model.statistics, tagset, "model")


def _symbols(model: Model, hmm: HMM, docs: Iterable[Doc]) -> Iterator[Ints]:
    words, extractor = WordTable(None), Extractor(model.features, model.features.templates)
    for doc in docs:
        tokens = token_array([doc])
        tokens[:, ENTITY_IOB] = MISSING
        types = words.types_of(tokens, doc.vocab.strings.__getitem__)
        layout = lay_out(tokens, types, np.array([len(doc)], np.int32), words.attributes)
        keys, offsets = extractor.keys(extractor.columns(words.attributes, layout, {}))
        yield hmm.symbols(keys, offsets, layout.origin < 0)
