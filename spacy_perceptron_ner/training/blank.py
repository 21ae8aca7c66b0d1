"""What a new model starts from: the features that the settings ask for, and their word lists."""

from collections.abc import Iterator
from pathlib import Path

import spacy

from ..chain.encoding import ENCODINGS
from ..chain.weights import TrainingWeights
from ..corpus.names import read_names
from ..errors import InputError
from ..features.extractor import Features
from ..features.gazetteer import MAX_NAME_WORDS, Gazetteer
from ..features.groups import HMM_SYMBOLS, templates_of
from ..features.lexicon import Lexicon
from ..model import bundled
from ..model.model import Model
from ..settings import Settings
from ..tokenizer.extended import ExtendedTokenizer, is_extensible


def _lexicon(choice: bool | str, language: str) -> Lexicon | None:
    if isinstance(choice, str):
        return Lexicon(Path(choice).read_bytes(), choice)
    return bundled.lexicon(language) if choice else None


def _entries(paths: list[str], language: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each name as spaCy's tokenizer, ours and a column file would split it."""
    # A pipeline of its own keeps a million names out of the user's vocabulary.
    nlp = spacy.blank(language)
    tokenizers = [nlp.tokenizer]
    if is_extensible(nlp.tokenizer):
        tokenizers.append(ExtendedTokenizer.extending(nlp.tokenizer, ()))
    for path in paths:
        for place, label, name in read_names(path):
            words = name.split()
            splits = [[token.text for token in split(" ".join(words))] for split in tokenizers]
            if max(map(len, splits)) > MAX_NAME_WORDS:
                raise InputError(f"{place}: a name has more than {MAX_NAME_WORDS} words")
            for split in dict.fromkeys(map(tuple, [words, *splits])):
                yield label, split


def blank_model(settings: Settings, language: str) -> Model:
    groups, lexicon, gazetteer = settings.groups, _lexicon(settings.lexicon, language), None
    if settings.gazetteers and "gazetteer" in groups:
        gazetteer = Gazetteer.build(_entries(settings.gazetteers, language))
    names = templates_of(groups, lexicon.names if lexicon else (), gazetteer is not None)
    names += lexicon.templates if lexicon else []
    if not names:
        raise InputError("features: every group is switched off")
    weights = TrainingWeights(ENCODINGS[settings.encoding]).freeze(1.0)
    features = (
        Features(HMM_SYMBOLS) if settings.learner == "hmm" else Features(names, lexicon, gazetteer)
    )
    return Model([], settings.encoding, features, weights, settings.learner)
