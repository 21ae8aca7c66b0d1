"""The `perceptron_ner` factory. Every spaCy pipeline imports this, so it must stay light."""

from collections.abc import Callable
from dataclasses import asdict
from inspect import Parameter, signature
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe

from ...settings import Settings

NAME = "perceptron_ner"


def make_perceptron_ner(
    nlp: Language,
    name: str,
    scorer: Callable | None,
    # These three are unused, so that a config for spaCy's `ner` needs only its factory changed.
    model: Any,
    moves: Any,
    update_with_oracle_cut_size: int | None,
    **settings: Any,
) -> TrainablePipe:
    from .component import PerceptronNER

    return PerceptronNER(nlp.vocab, name, Settings(**settings), scorer, nlp)


# spaCy checks a config against its factory's signature, so that has to list the settings.
*_own, _ = signature(make_perceptron_ner).parameters.values()
_settings = [
    each.replace(default=Parameter.empty) for each in signature(Settings).parameters.values()
]
make_perceptron_ner.__signature__ = signature(make_perceptron_ner).replace(  # type: ignore[attr-defined]
    parameters=_own + _settings
)
Language.factory(
    NAME,
    func=make_perceptron_ner,
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={
        **asdict(Settings()),
        **dict.fromkeys(["model", "moves", "update_with_oracle_cut_size"]),
        "scorer": {"@scorers": "spacy.ner_scorer.v1"},
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
