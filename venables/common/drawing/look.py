"""The look of a picture: its palette, and whether colors carry their letters."""

from dataclasses import dataclass

from venables.common import checks
from venables.common.drawing.scene import OUTLINE, WHITE

# Red, green, blue, yellow and aqua, by their letters.
PALETTES = {
    "standard": {"R": "#e8685c", "G": "#56b36b", "B": "#5487e0", "Y": "#f6dc5c", "A": "#94e3e6"},
    # Spread in lightness as well as hue, so the five stay apart with each kind of color blindness.
    "colorblind": {"R": "#b83a00", "G": "#35b596", "B": "#1f4fb5", "Y": "#f5e03a", "A": "#cdf1ff"},
}
_DARK_FILLS = {PALETTES["colorblind"][letter] for letter in "RB"}


@dataclass(frozen=True)
class Look:
    palette: str = "standard"
    letters: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "palette", checks.choice("palette", self.palette, PALETTES))
        object.__setattr__(self, "letters", checks.flag("letters", self.letters))

    def fill(self, letter: str) -> str:
        return PALETTES[self.palette][letter]

    def letter_color(self, letter: str) -> str:
        return WHITE if self.fill(letter) in _DARK_FILLS else OUTLINE

    def lettering(self, letter: str) -> str:
        return letter if self.letters else ""
