"""Feature templates compiled to arrays, and the kernel that turns them into keys."""

import math
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ..chain.arrays import Hashes, Ints
from ..chain.index import mix
from ..kernel import kernel
from .document import LINKS
from .layout import REACH

MAX_ATOMS = 4
# Ranges multiply, so that one short name could stand for millions of templates.
_MAX_READINGS = 256
# Keys are made for this many places at a time, so that they stay in the first-level cache.
BLOCK = 128

_ATOM = re.compile(r"(\w+)\[(-?\d)(?:\.\.(-?\d))?\](?:@(\w+))?")


class Atom(NamedTuple):
    column: int  # A position in the list of column names.
    offset: int
    link: int  # A position in LINKS, or -1 for the token itself.


class Template(NamedTuple):
    name: str
    atoms: tuple[Atom, ...]


def _readings(atom: str, columns: Sequence[str]) -> list[Atom]:
    match = _ATOM.fullmatch(atom)
    if not match or match[1] not in columns or (match[4] and match[4] not in LINKS):
        raise ValueError(f"unknown feature {atom!r}")
    offsets = range(int(match[2]), int(match[3] or match[2]) + 1)
    if any(abs(offset) > REACH for offset in offsets):
        raise ValueError(f"feature {atom!r} looks further than {REACH} tokens")
    link = LINKS.index(match[4]) if match[4] else -1
    positions = [position for position, name in enumerate(columns) if name == match[1]]
    return [Atom(position, offset, link) for position in positions for offset in offsets]


def parse(name: str, columns: Sequence[str]) -> Iterator[Template]:
    """One template for each offset in a range, and for each column of the same name."""
    atoms = name.split()
    if not 0 < len(atoms) <= MAX_ATOMS:
        raise ValueError(f"feature {name!r} needs 1 to {MAX_ATOMS} atoms")
    readings = [_readings(atom, columns) for atom in atoms]
    if math.prod(map(len, readings)) > _MAX_READINGS:
        raise ValueError(f"feature {name!r} has more than {_MAX_READINGS} combinations")
    for combination in product(*readings):
        yield Template(name, combination)


def compile_templates(templates: Sequence[tuple[str, Sequence[tuple[int, int]]]]) -> Ints:
    """For each name with its rows and offsets: a seed and the number of atoms, then the atoms."""
    program = np.zeros((len(templates), 1 + MAX_ATOMS, 2), np.int32)
    for compiled, (name, atoms) in zip(program, templates, strict=True):
        compiled[: 1 + len(atoms)] = [(zlib.crc32(name.encode()) >> 1 | 1, len(atoms)), *atoms]
    return program


@kernel
def block_keys(columns: Hashes, program: Ints, start: int, end: int, block: Hashes) -> None:
    """`block[template, place - start]` becomes a feature's key, or 0 where it does not fire."""
    for template in range(len(program)):
        seed = np.uint32(program[template, 0, 0])
        for atom in range(1, 1 + program[template, 0, 1]):
            row, first = program[template, atom, 0], start + program[template, atom, 1]
            for place in range(end - start):
                key = seed if atom == 1 else block[template, place]
                value = columns[row, np.uint64(first + place)]
                fires = (key != 0) & (value != 0)
                block[template, place] = mix(key, value) if fires else np.uint32(0)


@kernel
def list_keys(
    columns: Hashes, program: Ints, start: int, block: Hashes, keys: Hashes, offsets: Ints
) -> None:
    """List the keys that fire at the `len(offsets) - 1` places from `start`, place by place."""
    count, places = np.uint32(offsets[0]), len(offsets) - 1
    for first in range(0, places, BLOCK):
        length = BLOCK if first + BLOCK < places else places - first
        block_keys(columns, program, start + first, start + first + length, block)
        for place in range(length):
            for template in range(len(program)):
                keys[count] = key = block[template, place]
                count += np.uint32(key != 0)
            offsets[first + place + 1] = count
