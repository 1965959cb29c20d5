"""Paints a scene as SVG. It uses no ids, which would collide between pictures on one page."""

from base64 import b64encode
from functools import lru_cache
from html import escape

from venables.common.drawing.scene import (
    INK,
    WHITE,
    Circle,
    Group,
    Painted,
    Polygon,
    Polyline,
    Rect,
    Reused,
    Scene,
    Shape,
    Text,
)

_FONT = "DejaVu Sans,Verdana,sans-serif"


def to_svg(scene: Scene, *, themed: bool = False) -> str:
    """A picture on white paper; or, if `themed`, one that takes its ink and background from the page."""
    width, height = _number(scene.width), _number(scene.height)
    body = "".join(_paint(shape, "currentColor" if themed else INK) for shape in scene.shapes)
    if themed:
        frame, paper = 'role="group"', ""
    else:
        frame = f'role="img" width="{width}" height="{height}"'
        paper = f"<desc>{escape(scene.description)}</desc>"
        paper += f'<rect width="{width}" height="{height}" fill="{WHITE}"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {frame} '
        f'aria-label="{escape(scene.description)}" font-family="{_FONT}" '
        f'stroke-linejoin="round" stroke-linecap="round">{paper}{body}</svg>'
    )


@lru_cache(maxsize=8192)  # a board repeats the same few coordinates
def _number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"  # adding 0 turns -0.0 into 0.0


def _paint(shape: Shape, ink: str) -> str:
    n = _number
    match shape:
        case Group():
            return _reused_group(shape, ink) if isinstance(shape, Reused) else _group(shape, ink)
        case Rect(x, y, width, height, radius):
            box = f'x="{n(x)}" y="{n(y)}" width="{n(width)}" height="{n(height)}" rx="{n(radius)}"'
            return f"<rect {box}{_style(shape, ink)}/>"
        case Circle(x, y, radius):
            return f'<circle cx="{n(x)}" cy="{n(y)}" r="{n(radius)}"{_style(shape, ink)}/>'
        case Polygon(points) | Polyline(points):
            tag = "polygon" if isinstance(shape, Polygon) else "polyline"
            path = " ".join(f"{n(x)},{n(y)}" for x, y in points)
            return f'<{tag} points="{path}"{_style(shape, ink)}/>'
        case Text():
            weight = ' font-weight="bold"' if shape.bold else ""
            return (
                f'<text x="{n(shape.x)}" y="{n(shape.baseline)}" font-size="{n(shape.size)}" '
                f'fill="{_color(shape.color, ink)}" text-anchor="{shape.anchor}"{weight}'
                f"{_opacity(shape.opacity)}>{escape(shape.text)}</text>"
            )


def _group(group: Group, ink: str) -> str:
    return f"<g{_group_attributes(group)}>{''.join(_paint(part, ink) for part in group.shapes)}</g>"


_reused_group = lru_cache(maxsize=1024)(_group)


def _group_attributes(group: Group) -> str:
    attributes = dict(group.attributes)
    if group.role:
        attributes["class"] = f"vn-{group.role} {attributes.get('class', '')}".strip()
    if group.x or group.y or group.scale != 1:
        attributes["transform"] = f"translate({_number(group.x)} {_number(group.y)}) scale({group.scale:.4g})"
    return "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())


def _color(color: str | None, ink: str) -> str:
    return ink if color == INK else escape(color or "none")


def _opacity(opacity: float) -> str:
    return "" if opacity == 1 else f' opacity="{_number(opacity)}"'


def _style(shape: Painted, ink: str) -> str:
    style = f' fill="{_color(shape.fill, ink)}"{_opacity(shape.opacity)}'
    if shape.stroke:
        style += f' stroke="{_color(shape.stroke, ink)}" stroke-width="{_number(shape.stroke_width)}"'
    return style


def scene_bundle(scene: Scene, text: str) -> dict[str, str]:
    """How a scene shows itself as a cell's last line."""
    svg = to_svg(scene)
    # An untrusted notebook drops SVG output, but keeps an image with a data address.
    address = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    image = f'<img src="{address}" alt="{escape(scene.description)}">'
    return {"image/svg+xml": svg, "text/html": image, "text/plain": text}
