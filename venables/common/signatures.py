"""How a public function shows itself in `help`."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def plain_signature(function: Function) -> Function:
    """Leaves the types out of `help`, where their full dotted names would bury the arguments."""
    parameters = inspect.signature(function).parameters.values()
    plain = inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters])
    function.__signature__ = plain  # type: ignore[attr-defined]
    return function
