"""What we rely on in spaCy that it does not promise. setup.cfg bounds its version accordingly.

Numba's counterparts are in `kernel.py` and `chain/simd.py`.
"""

from typing import Any

from spacy.lang.en import lex_attrs
from spacy.language import Language
from spacy.tokenizer import Tokenizer

ENGLISH_NUMBER_WORDS = frozenset(lex_attrs._num_words + lex_attrs._ordinal_words)


class WatchedTokenizer(Tokenizer):
    def rules_changed(self) -> None:
        """Called whenever a rule or a special case changes."""

    def _flush_cache(self) -> None:
        super()._flush_cache()
        self.rules_changed()


def components_of(nlp: Language) -> tuple[Any, ...]:
    """What decides `nlp.pipeline`, which takes a tenth of the time of tagging a sentence."""
    return *nlp._components, *nlp._disabled


def extension_key(name: str, start: int | None = None, end: int | None = None) -> Any:
    """Where `Doc.user_data` holds an extension. spaCy's own setters take ten times as long."""
    return "._.", name, start, end
