"""How this package compiles its hot loops."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk. A kernel allocates nothing: its caller does.

    Without allocation there is no reference counting, which would dominate the short loops.
    """
    compiled = numba.njit(function, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
    with suppress(RuntimeError):  # No cache folder is writable: compile in each process.
        compiled.enable_caching()
    return cast(Function, compiled)
