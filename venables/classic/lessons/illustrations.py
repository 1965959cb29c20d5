"""`vn.illustration`: the tutorial's pictures as figures."""

from typing import overload

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from venables.classic.drawing.style import Style, figure_style
from venables.classic.lessons.pictures import picture, picture_names
from venables.common import checks
from venables.common.drawing.figure import figure_or_axes
from venables.common.drawing.scene import Scene
from venables.common.drawing.typeset import captioned


@overload
def illustration(
    name: str, *, ax: None = None, caption: bool = ..., palette: str = ..., letters: bool = ...
) -> Figure: ...
@overload
def illustration(
    name: str, *, ax: Axes, caption: bool = ..., palette: str = ..., letters: bool = ...
) -> Axes: ...
def illustration(
    name: str,
    *,
    ax: Axes | None = None,
    caption: bool = True,
    palette: str = "standard",
    letters: bool = True,
) -> Figure | Axes:
    """A reconstruction of one of the tutorial's 16 pictures.

    Args:
        name: The picture's name, such as "icc" or "details3". An unknown name's error lists them all.
        ax: Axes to draw into, which are then returned. Without them, the result is a new Figure.
        caption: Whether to put the title and caption below the picture.
        palette: "standard", "colorblind", or "print" for gray on paper.
        letters: Whether colors carry their letters.

    Example:
        >>> vn.illustration("details3").savefig("details3.png")
    """
    name, style = checks.choice("picture", name, picture_names()), figure_style(palette, letters)
    scene = illustration_scene(name, style) if caption else style.finished(picture(name, style).scene)
    return figure_or_axes(scene, ax)


def illustration_scene(name: str, style: Style) -> Scene:
    scene, title, caption = picture(name, style)
    return style.finished(captioned(scene, f"{title} (reconstruction)", caption))
