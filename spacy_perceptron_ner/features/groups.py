"""The feature templates, in the groups that a config switches on and off.

A template joins atoms such as `lower[-1]`: a column, read at an offset from the token. A range,
`lower[1..4]`, gives every offset the same weights. `lower[-1]@first` is read from another place
in the document. A feature fires only where all of its atoms have a value. A lexicon brings
templates of its own.
"""

from collections.abc import Iterable, Sequence


def _at(columns: str, *offsets: int) -> list[str]:
    return [f"{column}[{offset}]" for column in columns.split() for offset in offsets]


GROUPS: dict[str, list[str]] = {
    "word": _at("form lower", 0),
    "shape": [*_at("shape long_shape length", 0), "casing[0] shape[0]"],
    "affixes": _at("prefix1 prefix2 prefix3 prefix4 suffix1 suffix2 suffix3 suffix4", 0),
    "ngrams": _at("fourgram", 0),
    "trigrams": _at("trigram", 0),
    "window": [
        *_at("lower shape", -2, -1, 1, 2),
        *_at("long_shape prefix3 suffix2 suffix3 suffix4", -1, 1),
        *_at("pause", -1, 0, 1),
        "name_like[0] lower[-4..-1]",
        "name_like[0] lower[1..4]",
    ],
    "pairs": [
        "lower[-1] lower[0]",
        "lower[0] lower[1]",
        "shape[-1] shape[0] shape[1]",
        "name_like[0] lower[-1] shape[0]",
        "name_like[0] shape[0] lower[1]",
        "name_like[0] shape[-1] lower[0]",
        "name_like[0] lower[0] shape[1]",
        "name_like[0] lower[-2] lower[-1]",
        "name_like[0] lower[1] lower[2]",
        "name_like[0] shape[-2] shape[-1] shape[0]",
        "name_like[0] shape[0] shape[1] shape[2]",
    ],
    "document": [
        "seen_as[0] case[0]",
        "lower[0]@opening",
        *(f"lower[{offset}]@{link}" for link in ("first", "next") for offset in (-1, 1)),
        *(f"shape[-1]@{link} shape[1]@{link}" for link in ("first", "next")),
    ],
    # `class` stands for the lexicon's first column, which is a coarse one.
    "class_context": [
        "name_like[0] class[-4..-2]",
        "name_like[0] class[2..4]",
        *(f"class[{offset}]@{link}" for link in ("first", "next") for offset in (-1, 1)),
        "lower[0]@opening class[0]",
        "class[0]@opening class[0]",
        "lower[0]@opening case[0] case[1]",
    ],
    "gazetteer": [*_at("gazetteer", -1, 0, 1), "gazetteer[0] shape[0]"],
    "pos": [*_at("pos", -2, -1, 0, 1, 2), "pos[-1] pos[0]", "pos[0] pos[1]", "pos[0] shape[0]"],
    "chunks": [*_at("chunk", -1, 0, 1), "chunk[0] chunk[1]"],
}


def templates_of(groups: Iterable[str], classes: Sequence[str], has_gazetteer: bool) -> list[str]:
    """The groups' templates, less those whose word lists are missing."""
    is_missing = {"class_context": not classes, "gazetteer": not has_gazetteer}
    names = [name for group in groups if not is_missing.get(group) for name in GROUPS[group]]
    return [name.replace("class[", f"{classes[0]}[") for name in names] if classes else names


# What a model gains with its first nested entity. They fire only on the inside of an entity.
WITHIN_TEMPLATES = [
    "within[0]",
    "within[-1] within[0]",
    "within[0] within[1]",
    *(f"within[0] {atom}" for atom in [*_at("lower", -1, 0, 1), *_at("shape suffix3", 0)]),
    "within[0] shape[-1] shape[0]",
    "within[0] shape[0] shape[1]",
]

# All that a hidden Markov model reads. Each template narrows the one before it.
HMM_SYMBOLS = [
    *_at("case shape", 0),
    *(f"shape[0] suffix{length}[0]" for length in (1, 2, 3, 4)),
    "form[0]",
]
