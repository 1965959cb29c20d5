"""Compiles a function only as far as its compiled callers need it, which saves a third of the wait.

numba would optimize each function, with all that it calls, and turn it into machine code. Only an entry point
needs that, since it takes in its callees' code and optimizes the whole again.
"""

import copy
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class CalleeCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        codegen = copy.copy(self.state.targetctx.codegen())
        codegen.set_env = lambda *_: None  # it would write into machine code that there is not
        self.state.library = _LinkedOnly(codegen, function.__qualname__)
        return super().compile_extra(function)
