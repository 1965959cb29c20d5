"""How the kernel's functions are compiled and cached."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

from venables.classic.kernel.cache import ForgivingCache
from venables.common.words import digest
from venables.errors import VenablesError

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing in the kernel allocates, so it does without reference counts, which would dominate its time.
_OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """A function that only other compiled functions call."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """A function that Python calls. Its machine code, callees included, is cached if there is a place."""
    if numba.config.DISABLE_JIT:
        raise VenablesError("The computer players run only when compiled. Unset NUMBA_DISABLE_JIT.")
    dispatcher = numba.njit(**_OPTIONS)(function)
    if folder := cache_folder():
        users_setting = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder)
        try:
            dispatcher._cache = ForgivingCache(function)  # as cache=True does with numba's own class
        finally:
            numba.config.CACHE_DIR = users_setting
    return cast(Function, dispatcher)


def fingerprint(package: Path = Path(__file__).parents[2]) -> str:
    """A digest of every file that compiled code or its constants can come from."""
    sources = [
        package / "common/runs/seeds.py",
        *sorted(package.glob("classic/engine/*.py")),
        *sorted(package.glob("classic/kernel/**/*.py")),
    ]
    return digest(b"\0".join(source.read_bytes() for source in sources))


def cache_folder() -> Path | None:
    """A writable folder for this very source. numba alone would miss a change in a callee's file."""
    folder = (
        Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("venables")) / f"kernel-{fingerprint()}"
    )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
