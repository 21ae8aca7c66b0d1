"""The container of every saved model and word list: versioned, checksummed, without pickle.

A file is the line `spacy-perceptron-ner KIND VERSION`, the SHA-256 of the rest, and a MessagePack
map. An array in it is a map of its type, shape and bytes; the bytes are little-endian, grouped by
significance and deflated.
"""

import hashlib
import math
import zlib
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import srsly
from numpy.typing import DTypeLike, NDArray

from .errors import InputError
from .formats import Fields, latest_version, migrated

_MAGIC = b"spacy-perceptron-ner"
_CHECKSUM_BYTES = hashlib.sha256().digest_size

Loaded = TypeVar("Loaded")
Item = TypeVar("Item")


def pack(kind: str, fields: Fields) -> bytes:
    body = srsly.msgpack_dumps(fields)
    header = b"%s %s %d\n" % (_MAGIC, kind.encode(), latest_version(kind))
    return header + hashlib.sha256(body).digest() + body


def unpack(kind: str, data: bytes, build: Callable[[Fields], Loaded], source: object) -> Loaded:
    """Check the file and `build` its contents. Errors name `source`."""
    header, _, rest = data.partition(b"\n")
    expected = b"%s %s " % (_MAGIC, kind.encode())
    version = header[len(expected) :]
    if expected.startswith(data) or (header.startswith(expected) and len(rest) < _CHECKSUM_BYTES):
        raise InputError(f"{source}: the {kind} file is truncated")
    if not (header.startswith(expected) and version.isdigit() and 0 < len(version) < 9):
        raise InputError(f"{source}: not a spacy-perceptron-ner {kind} file")
    if not 1 <= int(version) <= latest_version(kind):
        raise InputError(
            f"{source}: the {kind} has format {int(version)} and this release reads up to "
            f"format {latest_version(kind)}; a newer format needs a newer spacy-perceptron-ner"
        )
    checksum, body = rest[:_CHECKSUM_BYTES], rest[_CHECKSUM_BYTES:]
    if hashlib.sha256(body).digest() != checksum:
        raise InputError(f"{source}: the {kind} file is truncated or altered: its checksum fails")
    try:
        # srsly's own loader would also rebuild arrays and other objects that a file describes.
        fields = srsly.msgpack.unpackb(body, raw=False, object_pairs_hook=dict)
        return build(migrated(kind, int(version), fields))
    except (ValueError, LookupError, TypeError, OverflowError, zlib.error) as error:
        raise InputError(f"{source}: the {kind} file is altered or invalid: {error}") from error


def require(condition: object, problem: str) -> None:
    """For a `build` function: refuse contents that kernels could not safely index."""
    if not condition:
        raise ValueError(problem)


def list_of(kind: type[Item], items: object) -> list[Item]:
    if not (isinstance(items, list) and all(isinstance(item, kind) for item in items)):
        raise ValueError(f"expected a list of {kind.__name__}")
    return items


def pack_array(array: NDArray[Any]) -> Fields:
    little_endian = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
    planes = little_endian.reshape(-1).view(np.uint8).reshape(-1, array.itemsize).T
    data = zlib.compress(planes.tobytes(), level=1)
    return {"type": array.dtype.name, "shape": array.shape, "bytes": data}


def unpack_array(fields: Fields, dtype: DTypeLike, *shape: int | None) -> NDArray[Any]:
    """An array of this type and shape, where None admits any length."""
    wanted, found = np.dtype(dtype), list_of(int, fields["shape"])
    fits = len(found) == len(shape) and all(
        length >= 0 and expected in (None, length)
        for length, expected in zip(found, shape, strict=True)
    )
    require(fields["type"] == wanted.name and fits, "an array has the wrong type or shape")
    size = math.prod(found) * wanted.itemsize
    data = zlib.decompressobj().decompress(fields["bytes"], size + 1)
    require(len(data) == size, "an array has the wrong length")
    planes = np.frombuffer(data, np.uint8).reshape(wanted.itemsize, -1)
    items = np.stack(list(planes), axis=1).view(wanted.newbyteorder("<"))
    return items.astype(wanted, copy=False).reshape(found)
