"""A look, with the teams' shield patterns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from venables.classic.drawing.shields import SHIELDS
from venables.classic.engine.sides import BySide, Side
from venables.common import checks
from venables.common.drawing.look import Look, tint
from venables.errors import VenablesError

DEFAULT_SHIELDS = BySide("Black Tree", "Red Stripe")


@dataclass(frozen=True)
class Style(Look):
    """A `compact` picture stays readable when it is small: it has large letters on pale squares."""

    shields: BySide[str] = DEFAULT_SHIELDS
    compact: bool = False

    def square_fill(self, letter: str) -> str:
        """A photocopier turns a strong color nearly black."""
        is_paled = self.compact and self.letters and not self.is_gray
        return tint(self.fill(letter), 0.42) if is_paled else self.fill(letter)

    def has_black_pieces(self, side: Side) -> bool:
        """A compact picture has no room for patterns. Black goes to the shield that is listed first."""
        return self.shields.of(side) == min(self.shields, key=list(SHIELDS).index)


def figure_style(palette: str, letters: bool, shields: BySide[str] = DEFAULT_SHIELDS) -> Style:
    """For paper, the palette "print" brings the compact style with it."""
    style = Style(palette, letters, shields)
    return replace(style, compact=style.is_gray)


def checked_shields(shields: Sequence[str]) -> BySide[str]:
    if not isinstance(shields, tuple | list) or len(shields) != 2:
        raise VenablesError(f"shields must be two names, such as {tuple(DEFAULT_SHIELDS)}.")
    names = BySide(*(checks.choice("shield", name, SHIELDS) for name in shields))
    if names.first == names.second:
        raise VenablesError(f"The teams need different shields, but both have {names.first}.")
    return names
