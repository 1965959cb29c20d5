"""The look of a picture: palette, letters and shield patterns."""

from collections.abc import Sequence
from dataclasses import dataclass

from venables.classic.drawing.shields import SHIELDS
from venables.classic.engine.board import COLORS, Color
from venables.classic.engine.sides import BySide
from venables.common import checks
from venables.common.drawing.scene import OUTLINE, WHITE
from venables.errors import VenablesError

PALETTES = {
    "standard": dict(zip(COLORS, ("#e8685c", "#56b36b", "#5487e0", "#f6dc5c", "#94e3e6"), strict=True)),
    # Spread in lightness as well as hue, so the five stay apart with each kind of color blindness.
    "colorblind": dict(zip(COLORS, ("#b83a00", "#35b596", "#1f4fb5", "#f5e03a", "#cdf1ff"), strict=True)),
}
DEFAULT_SHIELDS = BySide("Black Tree", "Red Stripe")
_DARK_FILLS = {PALETTES["colorblind"][color] for color in (Color.RED, Color.BLUE)}


@dataclass(frozen=True)
class Style:
    palette: str = "standard"
    letters: bool = True
    shields: BySide[str] = DEFAULT_SHIELDS

    def fill(self, color: Color) -> str:
        return PALETTES[self.palette][color]

    def letter_color(self, color: Color) -> str:
        return WHITE if self.fill(color) in _DARK_FILLS else OUTLINE


def checked_style(palette: str, letters: bool, shields: Sequence[str] = DEFAULT_SHIELDS) -> Style:
    if not isinstance(shields, tuple | list) or len(shields) != 2:
        raise VenablesError(f"shields must be two names, such as {tuple(DEFAULT_SHIELDS)}.")
    names = BySide(*(checks.choice("shield", name, SHIELDS) for name in shields))
    if names.first == names.second:
        raise VenablesError(f"The teams need different shields, but both have {names.first}.")
    return Style(checks.choice("palette", palette, PALETTES), checks.flag("letters", letters), names)
