"""The two ways to give a pipeline the extended tokenizer: a function and a config entry."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from spacy.language import Language
from spacy.util import registry

from ..tokenizer.extended import ExtendedTokenizer, is_extensible
from ..tokenizer.patterns import Conventions

REGISTERED_NAME = "spacy_perceptron_ner.Tokenizer.v1"


def extend_tokenizer(
    nlp: Language, *, abbreviations: Iterable[str] = (), **conventions: bool
) -> Language:
    """Add rules for numbers and abbreviations to the pipeline's tokenizer, and to its config.

    abbreviations: Words to keep whole with their period, such as "qty.".
    conventions: `join_dates`, `join_ranges` and `join_compounds`; see `Conventions`.

    A second call keeps what the first one set.
    """
    if not is_extensible(nlp.tokenizer):
        warnings.warn(
            f"{type(nlp.tokenizer).__name__} is not spaCy's rule-based Tokenizer: left as it is",
            stacklevel=2,
        )
        return nlp
    tokenizer = ExtendedTokenizer.extending(nlp.tokenizer, abbreviations, **conventions)
    nlp.tokenizer = tokenizer
    nlp.config["nlp"]["tokenizer"] = {
        "@tokenizers": REGISTERED_NAME,
        "abbreviations": sorted(tokenizer.abbreviations),
        **asdict(tokenizer.conventions),
    }
    return nlp


@registry.tokenizers(REGISTERED_NAME)
def create_tokenizer(
    abbreviations: list[str] = [],  # noqa: B006 (a config's default has to be JSON)
    join_dates: bool = Conventions.join_dates,
    join_ranges: bool = Conventions.join_ranges,
    join_compounds: bool = Conventions.join_compounds,
) -> Callable[[Language], Any]:
    """Extend the language's default tokenizer; the settings are those of `extend_tokenizer`."""
    conventions = Conventions(join_dates, join_ranges, join_compounds)

    def create(nlp: Language) -> Any:
        default = registry.resolve({"tokenizer": nlp.default_config["nlp"]["tokenizer"]})
        base = default["tokenizer"](nlp)
        if not is_extensible(base):
            return base
        return ExtendedTokenizer.extending(base, abbreviations, **asdict(conventions))

    return create
