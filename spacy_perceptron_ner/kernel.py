"""How this package compiles its hot loops."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba renews a cached kernel when its own file changes, but not when one that it calls does.
# Cache files are named after the kernel, so the name carries a checksum of all that it can call.
_SHARED = [sorted(Path(__file__).with_name(name).glob("*.py")) for name in ("chain", "features")]
_SOURCE_VERSION = zlib.crc32(b"".join(file.read_bytes() for files in _SHARED for file in files))


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk. A kernel allocates nothing: its caller does.

    Without allocation there is no reference counting, which would dominate the short loops.
    """
    function.__qualname__ += f"_{_SOURCE_VERSION:08x}"
    compiled = numba.njit(function, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
    with suppress(RuntimeError):  # No cache folder is writable: compile in each process.
        compiled.enable_caching()
    return cast(Function, compiled)
