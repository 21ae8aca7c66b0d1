"""The `rule_senter` component: sentence starts that know about abbreviations."""

from collections.abc import Callable

import numpy as np
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..tokenizer.periods import Periods
from ..tokenizer.sentences import SentenceFinder


@Language.factory(
    "rule_senter",
    assigns=["token.is_sent_start", "doc.sents"],
    default_config={"scorer": {"@scorers": "spacy.senter_scorer.v1"}},
    default_score_weights={"sents_f": 1.0, "sents_p": 0.0, "sents_r": 0.0},
)
def make_rule_senter(nlp: Language, name: str, scorer: Callable | None) -> "RuleSenter":
    """Build the component for the pipeline's language."""
    return RuleSenter(nlp.lang or "xx", name, scorer=scorer)


class RuleSenter(Pipe):
    """Decides `is_sent_start` for each token where nothing has decided it yet."""

    def __init__(self, lang: str, name: str, *, scorer: Callable | None = None) -> None:
        self.name = name
        self.scorer = scorer
        self._periods = Periods(lang)

    def __call__(self, doc: Doc) -> Doc:
        """Set the sentence starts of a Doc."""
        orths, spaces, preset = doc.to_array([ORTH, SPACY, SENT_START]).reshape(-1, 3).T
        words = list(map(doc.vocab.strings.as_string, orths.tolist()))
        starts = np.full(len(doc), -1, dtype=np.int64)
        starts[list(SentenceFinder(words, spaces.tolist(), self._periods).starts())] = 1
        merged = np.where(preset, preset, starts.view(np.uint64))
        return doc.from_array([SENT_START], merged)  # type: ignore[arg-type]
