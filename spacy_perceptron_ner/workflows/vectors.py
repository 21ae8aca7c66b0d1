"""The lexicon that `train` gives a new model, and the line that tells the user."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from ..lexicon.cache import lexicon_of
from ..model import bundled
from ..training.blank import are_bundled, has_bundled_lexicon, takes_default_lexicon
from .pipelines import load_pipeline, recogniser_of


class Vectors(NamedTuple):
    vocab: Vocab
    name: str


def load_vectors(source: str | Path | Language) -> Vectors:
    if isinstance(source, Language):
        vectors = Vectors(source.vocab, f"{source.lang}_{source.meta['name']}")
    else:
        vectors = Vectors(load_pipeline(source).vocab, str(source))
    if not vectors.vocab.vectors.size:
        raise InputError(f"`vectors` {vectors.name}: the pipeline has no word vectors")
    return vectors


def choose_lexicon(nlp: Language, vectors: Vectors | None, docs: Iterable[Doc]) -> str:
    """Give an untrained recogniser the classes of these vectors, or else of its config's.

    Return a line that says which lexicon it will have. The vectors stay out of the pipeline.
    """
    ner, configured = recogniser_of(nlp), nlp.config.interpolate()["initialize"]["vectors"]
    nlp.config["initialize"]["vectors"] = None
    is_english = nlp.lang == bundled.LANGUAGE
    default = f"the bundled {'English' if is_english else 'multilingual'} one"
    default = default if has_bundled_lexicon(nlp.lang or "xx") else "none bundled"
    if not takes_default_lexicon(ner.settings):
        own = ner.settings.lexicon if isinstance(ner.settings.lexicon, str) else "none"
        unused = ", so the vectors are not used" if vectors or configured else ""
        return f"Lexicon: {default if ner.settings.pretrained else own}{unused}"
    if not (vectors := vectors or (load_vectors(configured) if configured else None)):
        wanted = "your field" if is_english else "the language, such as spaCy's md"
        return f"Lexicon: {default}. For a better one, give `vectors`: a pipeline for {wanted}"
    if are_bundled(vectors.vocab, nlp.lang):
        return f"Lexicon: {default}, which has the classes of {vectors.name} already"
    words = (token.text for doc in docs for token in doc)
    ner.added_lexicon = lexicon_of(vectors.vocab, vectors.name, words)
    return f"Lexicon: {default}, and classes from the vectors of {vectors.name}"
