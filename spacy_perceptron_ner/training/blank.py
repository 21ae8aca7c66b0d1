"""What a new model starts from: the features that the settings ask for, and their word lists."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc
from spacy.util import get_lang_class
from spacy.vocab import Vocab

from ..chain.encoding import ENCODINGS
from ..chain.weights import TrainingWeights
from ..corpus.names import read_names
from ..errors import InputError
from ..features.extractor import Features
from ..features.gazetteer import MAX_NAME_WORDS, Gazetteer
from ..features.groups import HMM_SYMBOLS, templates_of
from ..features.lexicon import Lexicon
from ..lexicon.cache import lexicon_of
from ..lexicon.kinds import observations_of
from ..model import bundled
from ..model.model import Model
from ..settings import Settings
from ..tokenizer.extended import ExtendedTokenizer, is_extensible

# The English lexicon was made from the vectors of spaCy's English pipelines, which have this name.
_SPACY_ENGLISH_VECTORS = "en_vectors"


def are_bundled(vocab: Vocab, language: str | None) -> bool:
    """Whether the language's bundled lexicon says all that a vocabulary's vectors could."""
    return language == bundled.LANGUAGE and vocab.vectors.name == _SPACY_ENGLISH_VECTORS


def has_bundled_lexicon(language: str) -> bool:
    """Not Chinese, Japanese or Korean: it gives their characters much the same classes."""
    return get_lang_class(language).Defaults.writing_system.get("has_letters", True) is not False


def takes_default_lexicon(settings: Settings) -> bool:
    return settings.lexicon is True and not settings.pretrained and settings.learner != "hmm"


def lexicon_at_hand(
    settings: Settings, vocab: Vocab, labelled: Iterable[Doc] | None = None
) -> Lexicon | None:
    """The classes of a pipeline's own vectors, if it has any and the settings leave room.

    Text that the pipeline has `labelled` makes them better.
    """
    is_new = vocab.vectors.size and not are_bundled(vocab, vocab.lang)
    if not (is_new and takes_default_lexicon(settings)):
        return None
    observed = None if labelled is None else observations_of(labelled)
    try:
        return lexicon_of(vocab, "of the pipeline", observed=observed)
    except InputError as error:  # They may be there for another component, so go on.
        warnings.warn(f"{error}. Training goes on with the bundled lexicon", stacklevel=2)
        return None


def _lexicon(choice: bool | str, language: str, added: Lexicon | None) -> Lexicon | None:
    if isinstance(choice, str):
        return Lexicon(Path(choice).read_bytes(), choice)
    if not choice:
        return None
    if not has_bundled_lexicon(language):
        return added
    return added.on_top_of(bundled.lexicon(language)) if added else bundled.lexicon(language)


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


def blank_model(settings: Settings, language: str, added: Lexicon | None = None) -> Model:
    """`added` joins the bundled lexicon, unless the settings name another or switch it off."""
    groups, lexicon, gazetteer = settings.groups, _lexicon(settings.lexicon, language, added), None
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
