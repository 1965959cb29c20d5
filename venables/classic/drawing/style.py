"""A look, with the teams' shield patterns."""

from collections.abc import Sequence
from dataclasses import dataclass

from venables.classic.drawing.shields import SHIELDS
from venables.classic.engine.sides import BySide
from venables.common import checks
from venables.common.drawing.look import Look
from venables.errors import VenablesError

DEFAULT_SHIELDS = BySide("Black Tree", "Red Stripe")


@dataclass(frozen=True)
class Style(Look):
    shields: BySide[str] = DEFAULT_SHIELDS


def checked_shields(shields: Sequence[str]) -> BySide[str]:
    if not isinstance(shields, tuple | list) or len(shields) != 2:
        raise VenablesError(f"shields must be two names, such as {tuple(DEFAULT_SHIELDS)}.")
    names = BySide(*(checks.choice("shield", name, SHIELDS) for name in shields))
    if names.first == names.second:
        raise VenablesError(f"The teams need different shields, but both have {names.first}.")
    return names
