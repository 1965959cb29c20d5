"""Frozen records that are quick to make."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any


def field_setters(kind: Any) -> list[Callable[[Any, Any], None]]:
    """For the `__init__` of a frozen dataclass with slots. The usual one takes about twice as long."""
    return [getattr(kind, field.name).__set__ for field in fields(kind)]
