"""The cache of the kernel's machine code. No fault in it costs more than a compile.

numba's own cache goes by the file of an entry point, so it misses a change to a function that is called from
another file, and compiles again after a change to a comment. This one goes by a fingerprint of all the code.
"""

import ast
import hashlib
import os
import pickle
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

from numba.core import caching, serialize
from platformdirs import user_cache_path

from venables.common.words import digest

# Every file that compiled code or its constants can come from.
SOURCES = ("common/runs/seeds.py", "classic/engine/*.py", "classic/kernel/**/*.py")


@cache
def fingerprint(package: Path = Path(__file__).parents[2]) -> str:
    """A digest of the sources, apart from their comments, docstrings and layout."""
    files = [file for pattern in SOURCES for file in sorted(package.glob(pattern))]
    return digest("\0".join(_code_of(file) for file in files).encode())


def _code_of(file: Path) -> str:
    tree = ast.parse(file.read_bytes())
    _drop_docstrings(tree)
    return ast.dump(tree)


def _drop_docstrings(node: ast.AST) -> None:
    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
        if ast.get_docstring(node, clean=False) is not None:
            del node.body[0]
        for statement in node.body:
            _drop_docstrings(statement)


def cache_folder() -> Path | None:
    """A writable folder for this very code, if there is one."""
    folder = _folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def _folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("venables")) / f"kernel-{fingerprint()}"


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    """Where a function's code is kept. Its file's path, date and line numbers play no part."""

    def __init__(self, file: str) -> None:
        self._py_file = file  # numba names it in warnings

    @classmethod
    def from_function(cls, function: object, file: str) -> Self:
        return cls(file)

    def get_cache_path(self) -> str:
        return str(_folder())

    def get_source_stamp(self) -> str:
        return fingerprint()

    def get_disambiguator(self) -> str:
        return "code"


class _CheckedCode(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code would crash the process, so it is stored with a digest."""

    _locator_classes = (_Locator,)

    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        code = serialize.dumps(super().reduce(compiled))
        return hashlib.sha256(code).digest(), code

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        digest, code = stored
        if hashlib.sha256(code).digest() != digest:
            raise ValueError("The cached code is damaged.")
        return super().rebuild(context, pickle.loads(code))


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _CheckedCode

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """numba would add the function's bytecode, which a new docstring can change."""
        return signature, codegen.magic_tuple()

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged file can raise anything
            self._start_afresh()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # there is no room, or the index is damaged
            self._start_afresh()

    def _start_afresh(self) -> None:
        with suppress(OSError):
            self.flush()
