"""The `perceptron_ner` factory. Every spaCy pipeline imports this, so it must stay light."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe

from ...settings import Settings

NAME = "perceptron_ner"

# Accepted and unused, so that a config written for spaCy's `ner` needs only its factory changed.
_NER_SETTINGS = {"model": None, "moves": None, "update_with_oracle_cut_size": None}


@Language.factory(
    NAME,
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={
        **asdict(Settings()),
        **_NER_SETTINGS,
        "scorer": {"@scorers": "spacy.ner_scorer.v1"},
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_perceptron_ner(
    nlp: Language,
    name: str,
    overwrite: bool,
    spans_key: str | None,
    second_pass: bool,
    confidence: bool,
    min_confidence: float,
    pretrained: bool,
    encoding: str,
    features: dict[str, bool],
    lexicon: bool | str,
    gazetteers: list[str],
    incorrect_spans_key: str | None,
    learner: str,
    averaged: bool,
    margin: float,
    dropout: float,
    min_count: int,
    vary_case: bool,
    seed: int,
    scorer: Callable | None,
    model: Any,
    moves: Any,
    update_with_oracle_cut_size: int | None,
) -> TrainablePipe:
    arguments = locals()
    settings = Settings(**{key: arguments[key] for key in asdict(Settings())})
    from .component import PerceptronNER

    return PerceptronNER(nlp.vocab, name, settings, scorer)
