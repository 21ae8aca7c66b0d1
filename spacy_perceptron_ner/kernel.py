"""How this package compiles its hot loops, and keeps the machine code for the next process.

Numba's own cache fails on a damaged file or a full disk, passes over a read-only folder, and does
not notice a change in a module that a kernel imports from. This one takes its place.
"""

import hashlib
import os
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, config, serialize
from numba.core.compiler_lock import global_compiler_lock
from numba.misc.appdirs import user_cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

# Parsing the modules would add a tenth of a second to every start.
_RELATIVE_IMPORT = re.compile(r"from (\.+)([\w.]*) import (\([^)]*\)|.*)")
_TOOLS = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
_SEAL_BYTES = hashlib.sha256().digest_size

if hasattr(os, "register_at_fork"):  # A child must not inherit the lock from a compiling thread.
    os.register_at_fork(
        before=global_compiler_lock.acquire,
        after_in_parent=global_compiler_lock.release,
        after_in_child=global_compiler_lock.release,
    )


def kernel(function: Function, *, inline: bool = False) -> Function:
    """Compile on first use, and run without the GIL. A kernel allocates nothing: its caller does.

    Without allocation there is no reference counting, which would dominate the short loops.
    """
    compiled = numba.njit(
        function,
        nogil=True,
        forceinline=inline,
        error_model="numpy",
        no_cfunc_wrapper=True,
        _nrt=False,
    )
    if not function.__closure__:  # What a closure holds cannot be told from the source.
        with suppress(OSError):  # A frozen application has no source.
            compiled._cache = _DiskCache(function)
    return cast(Function, compiled)


def inline_kernel(function: Function) -> Function:
    """A kernel that is always inlined into others. LLVM does that unasked for the smallest."""
    return kernel(function, inline=True)


def cache_folder(program: str) -> Path:
    """Where this system keeps a user's cached files."""
    return Path(user_cache_dir(program, appauthor=False))


class _DiskCache(caching.NullCache):
    """A file for each signature and processor, sealed with a hash of its code and its sources.

    A file that is stale, damaged or half written breaks its seal, so no lock is needed.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module = Path(function.__code__.co_filename)
        self._name = f"{self._module.stem}.{function.__name__}"
        self._sources = _digest_of_sources(self._module)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba's own cache first imports all its implementations, which no kernel needs to run.
        for path in self._paths(sig, target_context.codegen()):
            with suppress(Exception):  # Whatever is wrong, compiling mends it.
                data = path.read_bytes()
                seal, code = data[:_SEAL_BYTES], data[_SEAL_BYTES:]
                if seal == self._seal(path, code):
                    return compiler.CompileResult._rebuild(target_context, *pickle.loads(code))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # Addresses that hold in this process alone.
            return
        code = serialize.dumps(cres._reduce())
        for path in self._paths(sig, cres.codegen):
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(self._seal(path, code) + code)
                return

    def _paths(self, signature: Any, codegen: Any) -> list[Path]:
        variant = (signature, codegen.magic_tuple(), config.BOUNDSCHECK, sys.version_info[:2])
        name = f"{self._name}.{hashlib.sha256(repr(variant).encode()).hexdigest()[:16]}.nbc"
        if config.CACHE_DIR:
            return [Path(config.CACHE_DIR, __package__, name)]
        users_own = Path(cache_folder("numba"), __package__, name)
        return [self._module.with_name("__pycache__") / name, users_own]

    def _seal(self, path: Path, code: bytes) -> bytes:
        return hashlib.sha256(self._sources + path.name.encode() + code).digest()


@cache
def _digest_of_sources(module: Path) -> bytes:
    """Of the tools, this file, a module, and all that it imports from its package at any remove."""
    seen, waiting = set(), {module, Path(__file__)}
    while waiting:
        seen |= waiting
        waiting = {imported for path in waiting for imported in _read(path)[1]} - seen
    return hashlib.sha256(repr([_TOOLS, sorted(_read(path)[0] for path in seen)]).encode()).digest()


@cache
def _read(module: Path) -> tuple[bytes, list[Path]]:
    """A module's digest, and the files that its relative imports name."""
    source, candidates = module.read_bytes(), []
    for dots, dotted, names in _RELATIVE_IMPORT.findall(source.decode(errors="replace")):
        origin = module.absolute().parents[len(dots) - 1].joinpath(*dotted.split("."))
        submodules = [origin / name for name in re.findall(r"\w+", names) if origin.is_dir()]
        for path in (origin, *submodules):
            candidates += [path.with_suffix(".py"), path / "__init__.py"]
    return hashlib.sha256(source).digest(), list(filter(Path.is_file, candidates))
