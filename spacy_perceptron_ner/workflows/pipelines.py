"""Making and loading the spaCy pipelines that the commands work with."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import get_lang_class, load_config, load_model_from_config
from thinc.api import Config

from ..errors import InputError, check_choice
from ..files import is_bundled
from ..pipeline.ner.annotations import register_confidence
from ..pipeline.ner.component import PerceptronNER
from ..pipeline.ner.factory import NAME
from ..pipeline.tokenizer import REGISTERED_NAME
from .spacy_errors import one_line_errors

# The settings of the files in configs/, which an installed wheel does not have.
PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "accurate": {
        "features": {"trigrams": True, "class_context": True},
        "head_start_tokens": 1_000_000,
    },
}


def new_pipeline(lang: str | None = None, config: str = "default", **settings: Any) -> Language:
    """An untrained pipeline from a preset or a spaCy config file, with some settings changed."""
    if lang:
        with one_line_errors(f"`lang` {lang}"):
            get_lang_class(lang)
    if config not in PRESETS and not Path(config).is_file():
        raise InputError(f"`config`: {config!r} is not {', '.join(PRESETS)} or a file")
    with one_line_errors(config if config not in PRESETS else "settings"):
        if config in PRESETS:
            preset = {"factory": NAME, **PRESETS[config]}
            nlp = {"lang": "en", "pipeline": [NAME], "tokenizer": {"@tokenizers": REGISTERED_NAME}}
            full = Config({"nlp": nlp, "components": {NAME: preset}})
        else:
            full = load_config(config)
        if "nlp" not in full:
            raise InputError(f"{config}: has no [nlp]")
        components = full.get("components", {}).values()
        component = next((each for each in components if each.get("factory") == NAME), None)
        if component is None:
            raise InputError(f"{config}: has no component whose factory is {NAME}")
        full["nlp"]["lang"] = lang or full["nlp"]["lang"]
        component.update(settings)
        return load_model_from_config(full, auto_fill=True)


def load(**settings: Any) -> Language:
    """The ready English pipeline: our tokenizer, `rule_senter` and the bundled model.

    settings: Any of the component's, such as `confidence=True`.
    """
    nlp = new_pipeline(**settings)
    nlp.add_pipe("rule_senter", first=True)
    return nlp


def load_pipeline(model: str | Path | None) -> Language:
    """Any spaCy pipeline, from a folder or an installed package, or else the English one."""
    if model is None or is_bundled(model):
        return load()
    with one_line_errors(model):
        return spacy.load(model)


def recognisers_of(nlp: Language) -> list[PerceptronNER]:
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, PerceptronNER)]


def recogniser_of(nlp: Language) -> PerceptronNER:
    if recognisers := recognisers_of(nlp):
        return recognisers[0]
    raise InputError(f"The pipeline has no {NAME} component, only: {', '.join(nlp.pipe_names)}")


def change_settings(nlp: Language, ner: PerceptronNER, **settings: Any) -> None:
    """Change a recogniser's settings, also in the config that is saved with it."""
    for name in settings:
        check_choice("settings", name, tuple(asdict(ner.settings)))
    ner.settings = replace(ner.settings, **settings)
    nlp.get_pipe_config(ner.name).update(settings)
    register_confidence(is_wanted=ner.settings.confidence)


def turn_confidence_on(nlp: Language) -> None:
    """Have the pipeline's recognisers, if it has any, give confidences. No entity changes."""
    for ner in recognisers_of(nlp):
        change_settings(nlp, ner, confidence=True)
