"""The columns of CoNLL-U and CoNLL-U Plus (universaldependencies.org/ext-format.html)."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..tags import O_TAG

_STANDARD = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")
_ID = re.compile(r"\d+([-.]\d+)?")
_ENTITY_HEADING = re.compile(r"(?i)(.*:)?(ner?|class|(named_?)?entity)(_?tags?)?")

# An entity's attribute in MISC, or a bare tag there. `name` may hold other things than tags.
IN_MISC = re.compile(
    r"(?:^|\|)(?:(?i:NER?|NamedEntity)=|(?:name=)?(?=O(?:\||$)|[BILUES]-[^=|]+(?:\||$)))([^|]+)"
)


class ConlluFields(NamedTuple):
    """`entities` is a column that marks entities otherwise than by a tag in every cell."""

    roles: dict[str, int]
    id: int | None
    extra: list[int]
    entities: int | None
    are_in_misc: bool

    def is_word(self, row: list[str]) -> bool:
        """Not so a multiword token, such as 2-3, or an empty node, such as 2.1."""
        return self.id is None or row[self.id].isdigit()


def declared_columns(head: Sequence[str]) -> list[str]:
    declaration = next(filter(None, map(_DECLARATION.match, head[:5])), None)
    return declaration[1].split() if declaration else []


def find_fields(declared: list[str], columns: list[Counter[str]]) -> ConlluFields | None:
    names = [name.upper() for name in declared] or (_STANDARD if _is_standard(columns) else ())
    if "FORM" not in names:
        return None
    index = {name: i for i, name in enumerate(names) if name in _STANDARD}
    roles = {"word": index["FORM"]}
    for name in "UPOS", "XPOS":
        if name in index and ("pos" not in roles or set(columns[index[name]]) - {"_"}):
            roles["pos"] = index[name]
    extra = [i for i in range(len(columns)) if i not in index.values()]
    for i, name in enumerate(names):
        if _ENTITY_HEADING.fullmatch(name) and not columns[i][O_TAG]:
            return ConlluFields(roles, index.get("ID"), [], i, are_in_misc=False)
    misc = index.get("MISC")
    if misc is not None and not any(map(IN_MISC.search, columns[misc])):
        misc = None
    return ConlluFields(roles, index.get("ID"), extra, misc, are_in_misc=True)


def _is_standard(columns: list[Counter[str]]) -> bool:
    return (
        len(columns) >= len(_STANDARD)
        and all(map(_ID.fullmatch, columns[0]))
        and all(pos.isupper() or pos == "_" for pos in columns[_STANDARD.index("UPOS")])
    )
