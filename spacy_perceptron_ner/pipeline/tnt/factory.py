"""The `tnt_tagger` factory. Every spaCy pipeline imports this, so it must stay light."""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import TrainablePipe

NAME = "tnt_tagger"


@Language.factory(
    NAME,
    assigns=["token.tag"],
    default_config={
        "overwrite": False,
        "confidence": False,
        "alternatives": False,
        "scorer": {"@scorers": "spacy.tagger_scorer.v1"},
    },
    default_score_weights={"tag_acc": 1.0},
)
def make_tnt_tagger(
    nlp: Language,
    name: str,
    overwrite: bool,
    confidence: bool,
    alternatives: bool,
    scorer: Callable | None,
) -> TrainablePipe:
    from .component import TnTTagger

    return TnTTagger(nlp.vocab, name, overwrite, confidence, alternatives, scorer)
