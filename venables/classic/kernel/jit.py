"""How the kernel's functions are compiled and cached."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from venables.classic.kernel.cache import KernelCache, cache_folder
from venables.classic.kernel.callees import CalleeCompiler
from venables.errors import VenablesError

if numba.config.DISABLE_JIT:
    raise VenablesError("The computer players run only when compiled. Unset NUMBA_DISABLE_JIT.")

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing in the kernel allocates, so it does without reference counts, which would dominate its time.
_OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """A function that only other compiled functions call."""
    return _internal(function, forceinline=False)


def inlined(function: Function) -> Function:
    return _internal(function, forceinline=True)


def _internal(function: Function, *, forceinline: bool) -> Function:
    """It takes every integer as an int64. numba would compile it anew for each width, and each constant."""
    options = {"no_cpython_wrapper": True, "forceinline": forceinline, "pipeline_class": CalleeCompiler}
    dispatcher = numba.njit(**options, **_OPTIONS)(function)
    template_for = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, keywords: template_for(tuple(map(_widened, kinds)), keywords)
    return cast(Function, dispatcher)


def _widened(kind: Any) -> Any:
    return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)


def entry_point(function: Function) -> Function:
    """A function that Python calls. Its machine code, callees included, is cached if there is a place."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    if cache_folder():
        dispatcher._cache = KernelCache(function)  # as cache=True does with numba's own class
    return cast(Function, dispatcher)
