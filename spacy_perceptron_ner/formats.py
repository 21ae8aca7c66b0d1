"""The version of each kind of saved file, and the steps that bring an older one up to date.

To change what a kind holds, add a step to its list and freeze an example in tests/frozen/.
"""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]


def _model_2(fields: Fields) -> Fields:
    """A model of version 1 learned emoji as words, so it goes on reading them. It is flat."""
    return fields | {"literal": ["picture"], "nesting": {"depth": 1, "shortest": {}}}


def _component_2(fields: Fields) -> Fields:
    return fields | {"model": fields["model"] and _model_2(fields["model"])}


def _tagger_2(fields: Fields) -> Fields:
    """A tagger's states were its tags alone, and it counted no word's neighbours."""
    trigrams = [
        [*(tag and f"a{tag}" for tag in tags), count] for *tags, count in fields["trigrams"]
    ]
    return fields | {"trigrams": trigrams, "neighbours": [], "is_plain": True}


def _lexicon_2(fields: Fields) -> Fields:
    """A lexicon of version 1 stood alone, and knew nothing of unlisted words."""
    return fields | {"base": None, "borrowed": 0}


# A kind's first step turns the fields of its version 1 into those of version 2, and so on.
MIGRATIONS: dict[str, list[Callable[[Fields], Fields]]] = {
    "model": [_component_2],
    "bundled-model": [_model_2],
    "lexicon": [_lexicon_2],
    "tagger": [_tagger_2],
    "HMM": [],
}


def latest_version(kind: str) -> int:
    return 1 + len(MIGRATIONS[kind])


def migrated(kind: str, version: int, fields: Fields) -> Fields:
    for step in MIGRATIONS[kind][version - 1 :]:
        fields = step(fields)
    return fields
