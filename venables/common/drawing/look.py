"""The look of a picture: its palette, and whether colors carry their letters."""

from dataclasses import dataclass, replace

from venables.common import checks
from venables.common.drawing.scene import OUTLINE, WHITE, Group, Scene, Shape, Text

# Red, green, blue, yellow and aqua, by their letters.
PALETTES = {
    "standard": {"R": "#e8685c", "G": "#56b36b", "B": "#5487e0", "Y": "#f6dc5c", "A": "#94e3e6"},
    # Spread in lightness as well as hue, so the five stay apart with each kind of color blindness.
    "colorblind": {"R": "#b83a00", "G": "#35b596", "B": "#1f4fb5", "Y": "#f5e03a", "A": "#cdf1ff"},
    # Each is pale enough for a black letter, also on a photocopy.
    "print": {"R": "#b9b9b9", "G": "#d1d1d1", "B": "#a1a1a1", "Y": "#ffffff", "A": "#e9e9e9"},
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

    @property
    def is_gray(self) -> bool:
        return self.palette == "print"

    def finished(self, scene: Scene) -> Scene:
        """The scene as it goes on paper. In print, its marks turn gray too."""
        return (
            replace(scene, shapes=tuple(map(_gray_shape, scene.shapes)), parts=()) if self.is_gray else scene
        )


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:7])


def tint(color: str, strength: float) -> str:
    """The color mixed with white."""
    return "#" + bytes(round(255 - (255 - value) * strength) for value in _channels(color)).hex()


def _gray(color: str) -> str:
    red, green, blue = _channels(color)
    return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3


def _gray_shape(shape: Shape) -> Shape:
    if isinstance(shape, Group):
        return replace(shape, shapes=tuple(map(_gray_shape, shape.shapes)))
    if isinstance(shape, Text):
        return replace(shape, color=_gray(shape.color))
    return replace(shape, fill=shape.fill and _gray(shape.fill), stroke=shape.stroke and _gray(shape.stroke))
