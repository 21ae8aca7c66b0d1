"""From laid-out words to feature keys."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Ints
from ..kernel import kernel
from . import spelling
from .document import CONTEXT, LINK_ROWS, read_documents
from .gazetteer import Gazetteer
from .layout import REACH, WINDOW, Layout, lay_out
from .lexicon import Lexicon
from .roles import bits_of
from .templates import BLOCK, Template, compile_templates, list_keys, parse
from .tokens import WITHIN, Tokens
from .words import WordTable

# Columns that come with the tokens instead of from their words.
GIVEN = ("pos", "chunk")
_TOKEN_COLUMNS = (*CONTEXT, *GIVEN, WITHIN, "gazetteer")


class Features:
    """A model's templates, with the word lists that they read."""

    def __init__(
        self,
        names: Sequence[str],
        lexicon: Lexicon | None = None,
        gazetteer: Gazetteer | None = None,
        literal: Sequence[str] = (),
        kept: Collection[str] = (),
    ) -> None:
        """Entities may hold the `literal` roles. The words in `kept` are read as written."""
        self.names, self.lexicon, self.gazetteer = list(names), lexicon, gazetteer
        self.literal, self.kept = list(literal), kept
        attributes = (*spelling.ATTRIBUTES, *(lexicon.names if lexicon else ()))
        self.attribute_count = len(attributes)
        self.columns = (*attributes, *_TOKEN_COLUMNS)
        self.templates = [template for name in names for template in parse(name, self.columns)]
        atoms = [atom for template in self.templates for atom in template.atoms]
        if any(atom.link >= 0 and atom.column >= len(attributes) for atom in atoms):
            raise ValueError("only a word's attributes can be read at another place")
        used = {self.columns[atom.column] for atom in atoms}
        self.given = tuple(name for name in GIVEN if name in used)

    def with_templates(self, names: Sequence[str]) -> "Features":
        """Keys depend on a template's name alone, so weights for these features hold for both."""
        names = list(dict.fromkeys([*self.names, *names]))
        return Features(names, self.lexicon, self.gazetteer, self.literal, self.kept)

    def window_offset(self, template: Template) -> int | None:
        """The offset of the one nearby word that alone decides a template, if there is one."""
        offset = template.atoms[0].offset
        is_local = all(
            atom.column < self.attribute_count and atom.link < 0 and atom.offset == offset
            for atom in template.atoms
        )
        return offset if is_local and abs(offset) <= WINDOW else None


class Source(NamedTuple):
    """Where a row of a batch's columns is gathered from."""

    attribute: int
    link: int
    offset: int


_LOWER_ROW, _CASE_ROW = len(_TOKEN_COLUMNS), len(_TOKEN_COLUMNS) + 1


@kernel
def _fill_columns(
    attributes: Hashes, sources: Ints, types: Ints, bounds: Ints, work: Ints, columns: Hashes
) -> None:
    links, table = work[:LINK_ROWS], work[LINK_ROWS:].reshape(-1)
    for source in range(len(sources)):
        values, column = attributes[sources[source, 0]], columns[_LOWER_ROW + source]
        link, offset = sources[source, 1], sources[source, 2]
        if link < 0:
            for place in range(len(types)):
                column[place] = values[np.uint32(types[place])]
        else:
            for place in range(len(types)):
                other = links[link, place]
                column[place] = values[np.uint32(types[other + offset])] * (other != 0)
        if _LOWER_ROW + source == _CASE_ROW:
            read_documents(columns[_LOWER_ROW], column, bounds, table, columns, links)


class Extractor:
    """Lays tokens out, and computes a model's templates, or some of them, at every place."""

    def __init__(
        self, features: Features, templates: Sequence[Template] | None = None, room: int = 100_000
    ) -> None:
        templates = features.templates if templates is None else templates
        self.words = WordTable(features.lexicon, room, features.kept)
        self._gazetteer, self.literal = features.gazetteer, bits_of(features.literal)
        sources = {
            Source(spelling.LOWER, -1, 0): _LOWER_ROW,
            Source(spelling.CASE, -1, 0): _CASE_ROW,
        }

        def locate(column: int, offset: int, link: int) -> tuple[int, int]:
            if column >= features.attribute_count:
                return column - features.attribute_count, offset
            source = Source(column, link, offset if link >= 0 else 0)
            return sources.setdefault(source, _LOWER_ROW + len(sources)), offset - source.offset

        self.program = compile_templates(
            [(name, [locate(*atom) for atom in atoms]) for name, atoms in templates]
        )
        self._sources = np.array(list(sources), np.int32)

    def __call__(self, tokens: Tokens) -> tuple[Layout, Hashes]:
        """The layout, and `columns[row, place]`: all that the templates read."""
        layout = lay_out(tokens, self.words, self.literal)
        attributes, (types, origin, bounds, _) = self.words.attributes, layout
        columns = np.zeros((_LOWER_ROW + len(self._sources), len(types)), np.uint32)
        work = np.zeros((LINK_ROWS + 2, len(types)), np.int32)
        _fill_columns(attributes, self._sources, types, bounds, work, columns)
        for name, values in tokens.given.items():
            columns[_TOKEN_COLUMNS.index(name)] = np.append(values, spelling.GAP)[origin]
        if self._gazetteer:
            self._gazetteer.match(columns[_LOWER_ROW], columns[_TOKEN_COLUMNS.index("gazetteer")])
        return layout, columns

    def keys(self, columns: Hashes) -> tuple[Hashes, Ints]:
        """The keys at every place, and where each place's keys begin."""
        block = np.empty((len(self.program), BLOCK), np.uint32)
        keys = np.empty(columns.shape[1] * len(self.program) + 1, np.uint32)
        offsets = np.zeros(columns.shape[1] + 1, np.int32)
        # The gaps at the two ends have no neighbours to read.
        list_keys(columns, self.program, REACH, block, keys, offsets[REACH:-REACH])
        offsets[-REACH:] = offsets[-REACH - 1]
        return keys[: offsets[-1]], offsets
