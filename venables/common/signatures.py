"""How a package offers its public names, and how its functions show themselves in `help`."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import lazy_loader

Function = TypeVar("Function", bound=Callable[..., Any])


def plain_signature(function: Function) -> Function:
    """Leaves the types out of `help`, where their full dotted names would bury the arguments."""
    parameters = inspect.signature(function).parameters.values()
    plain = inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters])
    function.__signature__ = plain  # type: ignore[attr-defined]
    return function


def lazy_names(package: str, file: str) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A package's `__getattr__`, `__dir__` and `__all__`, from the stub beside its `__init__.py`."""
    find, list_names, names = lazy_loader.attach_stub(package, file)

    def find_with_plain_signature(name: str) -> Any:
        found = find(name)
        return plain_signature(found) if inspect.isfunction(found) else found

    return find_with_plain_signature, list_names, names
