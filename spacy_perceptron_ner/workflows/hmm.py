"""What only the `hmm` learner can do: give a text's likelihood, and learn from unlabelled text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc

from ..chain.arrays import Ints
from ..chain.encoding import ENCODINGS
from ..chain.tagset import tagset_of
from ..errors import InputError
from ..features.extractor import Extractor
from ..learners.hmm import HMM
from ..model.docs import tokens_of
from ..model.model import Model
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
    sequences = [each for each in _symbols(model, hmm, docs) if len(each)]
    history = [sum(map(hmm.log_likelihood, sequences), 0.0)]
    for _ in range(rounds):
        hmm = hmm.reestimated(sequences)
        history.append(sum(map(hmm.log_likelihood, sequences), 0.0))
    ner.current_model = replace(model, weights=hmm.weights(), statistics=hmm.to_bytes())
    return history


def _hmm_of(model: Model) -> HMM:
    if model.learner != "hmm" or not model.statistics:
        raise InputError('This needs a model that was trained with learner = "hmm"')
    tagset = tagset_of(ENCODINGS[model.encoding], len(model.labels))
    return HMM.from_bytes(model.statistics, tagset, "model")


def _symbols(model: Model, hmm: HMM, docs: Iterable[Doc]) -> Iterator[Ints]:
    extractor = Extractor(model.features)
    for doc in docs:
        layout, columns = extractor(tokens_of([doc], presets=False))
        keys, offsets = extractor.keys(columns)
        yield hmm.symbols(keys, offsets, layout.origin < 0)
