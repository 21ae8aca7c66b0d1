"""The `rule_senter` factory. Every spaCy pipeline imports this, so it must stay light."""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import Pipe


@Language.factory(
    "rule_senter",
    assigns=["token.is_sent_start", "doc.sents"],
    default_config={"scorer": {"@scorers": "spacy.senter_scorer.v1"}},
    default_score_weights={"sents_f": 1.0, "sents_p": 0.0, "sents_r": 0.0},
)
def make_rule_senter(nlp: Language, name: str, scorer: Callable | None) -> Pipe:
    from .component import RuleSenter

    return RuleSenter(nlp.lang or "xx", name, scorer=scorer)
