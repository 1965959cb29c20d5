"""`vn.illustration`: the tutorial's pictures as figures."""

from typing import overload

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from venables.classic.drawing.style import Style, checked_style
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
    """A reconstruction of one of the tutorial's 16 pictures, such as "details3".

    The options are those of `diagram`; `caption=False` leaves out the words below the picture.
    """
    name, style = checks.choice("picture", name, picture_names()), checked_style(palette, letters)
    scene = illustration_scene(name, style) if caption else picture(name, style).scene
    return figure_or_axes(scene, ax)


def illustration_scene(name: str, style: Style) -> Scene:
    scene, title, caption = picture(name, style)
    return captioned(scene, f"{title} (reconstruction)", caption)
