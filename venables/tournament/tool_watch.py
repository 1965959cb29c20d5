"""In a player's process: notes which of the toolkit's own players and searches it calls."""

import functools
import sys
import traceback
from collections.abc import Callable, Collection
from importlib import import_module
from typing import Any

from venables.common.refereeing import Toolbox
from venables.errors import VenablesError


class ToolWatch:
    """`breach` is the first forbidden call, with its stack. Once `is_strict`, such a call also raises."""

    def __init__(self, toolbox: Toolbox, forbidden: Collection[str]) -> None:
        self.called: set[str] = set()
        self.breach: tuple[str, traceback.StackSummary] | None = None
        self.is_strict = False
        self._forbidden = forbidden
        package = import_module(toolbox.package)
        find = package.__getattr__

        def find_watched(name: str) -> Any:
            found = find(name)
            if name in toolbox.names:
                found = self._watched(name, found)
                for module in (package, sys.modules[found.__module__]):
                    setattr(module, name, found)
            return found

        package.__getattr__ = find_watched  # type: ignore[method-assign]
        for name in toolbox.light:  # their modules load on first use, which must not be on the clock
            getattr(package, name)

    def _watched(self, name: str, tool: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(tool)
        def watched(*arguments: Any, **options: Any) -> Any:
            caller = sys._getframe(1)
            is_inner = caller.f_globals.get("__name__", "").startswith("venables.")
            only_names_a_function = name == "player" and any(map(callable, arguments))
            if not (is_inner or only_names_a_function):
                self.called.add(name)
                if name in self._forbidden:
                    self.breach = self.breach or (name, traceback.extract_stack(caller))
                    if self.is_strict:
                        raise VenablesError(f"This tournament forbids {name}.")
            return tool(*arguments, **options)

        return watched
