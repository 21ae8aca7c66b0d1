"""Seeds for the capitalised words of English that name no person, organisation or place.

Without labels of their own, these end up in one of the user's and drag it off course.
"""

from collections.abc import Collection

from .english import ORGANISATION_LABELS, PLACE_LABELS
from .rules import Rule

# Any other label may be meant for the very words below.
_NAME_LABELS = frozenset({"PER", "PERSON", *ORGANISATION_LABELS, *PLACE_LABELS})

# The labels have a space, which a user's cannot.
_SEEDS = [
    ("a nationality", "is", "American British French German Russian Chinese"),
    ("an event or work", "contains", "War Cup Award Championship Festival Act"),
    ("an event or work", "after", "album film song novel"),
]


def other_seeds(labels: Collection[str]) -> list[Rule]:
    """The rules to learn from beside those of the given labels."""
    if not _NAME_LABELS.issuperset(map(str.upper, labels)):
        return []
    return [Rule(label, kind, value) for label, kind, values in _SEEDS for value in values.split()]
