"""Array types and allocation."""

import math
import mmap
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Shorts = NDArray[np.int16]
Hashes = NDArray[np.uint32]
Longs = NDArray[np.uint64]
Wide = NDArray[np.int64]
Flags = NDArray[np.bool_]
# A Python or NumPy integer of any width, between which Numba converts freely.
Integer: TypeAlias = Any
# Numba compiles a callee again for each constant or width of integer that it is given.
as_int = cast(Callable[[Any], int], np.int64)

CACHE_LINE = 64


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that a short row costs one memory access."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


def lazy_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that take memory only where they are written. NumPy's come in 2 MB pages."""
    memory = mmap.mmap(-1, math.prod(shape) * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, dtype).reshape(shape)


def enlarged(array: NDArray[Any], *shape: int) -> NDArray[Any]:
    """A copy of `array` in the corner of aligned zeros, whose first dimensions are `shape`."""
    larger = aligned_zeros(shape + array.shape[len(shape) :], array.dtype)
    larger[tuple(map(slice, array.shape))] = array
    return larger
