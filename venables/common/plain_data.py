"""The types of what JSON and TOML hold."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

Json: TypeAlias = str | int | float | bool | Sequence["Json"] | Mapping[str, "Json"] | None
JsonTable: TypeAlias = Mapping[str, Json]
