"""HTML building blocks. Plain strings are escaped; only `Markup` passes through."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup, escape

from venables.common.drawing.scene import Group, Polygon, Rect, Scene, Shape
from venables.common.drawing.svg import to_svg

_MOST_DIGITS = 29


def tag(element: str, /, *children: str | None, **attributes: object) -> Markup:
    """`class_="a", aria_label="b"` gives `class="a" aria-label="b"`. None and False leave a thing out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else escape(value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    if element == "input":
        return Markup(f"<input{written}>")
    return Markup(f"<{element}{written}>{join(*children)}</{element}>")


def join(*parts: str | None) -> Markup:
    return Markup().join(part for part in parts if part is not None)


def box(kind: str, *children: str | None, **attributes: object) -> Markup:
    return tag("div", *children, class_=" ".join(f"vn-{word}" for word in kind.split()), **attributes)


def button(
    text: str,
    action: str,
    value: object = "",
    *,
    enabled: bool = True,
    primary: bool = False,
    **attributes: object,
) -> Markup:
    # aria-disabled, unlike disabled, lets a button keep the keyboard focus.
    return tag(
        "button",
        text,
        type="button",
        class_="vn-primary" if primary else None,
        aria_disabled=None if enabled else "true",
        data_action=action,
        data_value=value,
        **attributes,
    )


def switch(text: str, action: str, on: bool, value: str = "", **attributes: Any) -> Markup:
    return button(text, action, value, aria_pressed=str(on).lower(), **attributes)


def select(label: str, action: str, options: Mapping[str, str], chosen: str) -> Markup:
    """A drop-down list; `options` maps each value to its text."""
    items = (tag("option", text, value=value, selected=value == chosen) for value, text in options.items())
    return tag("label", label, tag("select", *items, data_change=action, aria_label=label))


def picture(scene: Scene) -> Markup:
    if not scene.parts:
        return Markup(to_svg(scene, themed=True))
    return box(f"parts {scene.role}", *(box(f"part {part.role}", picture(part)) for part in scene.parts))


def field(label: str, action: str, text: str, spoken: str = "", **attributes: object) -> Markup:
    """`spoken` is for a screen reader, where the label leans on what stands beside it."""
    name = spoken or label
    control = tag(
        "input",
        type="text",
        value=text,
        spellcheck="false",
        data_change=action,
        aria_label=name,
        **attributes,
    )
    return tag("label", label, control)


def slider(label: str, action: str, value: int, most: int) -> Markup:
    control = tag("input", type="range", min=0, max=most, value=value, data_input=action, aria_label=label)
    return tag("label", tag("span", f"{label} {value} of {most}"), control, class_="vn-slider")


def note(tone: str, *latest: str | None, previews: Mapping[str, str] | None = None) -> Markup:
    """A box of explanation. It gives way to a preview while the target of that name is pointed at."""
    hidden = (box("preview", text, data_preview=name) for name, text in (previews or {}).items())
    return box(f"note {tone}", box("latest", *latest, role="status"), *hidden)


def drawer(label: str, *rows: Markup | None) -> Markup:
    """Rows of controls that open over the board, so that the widget keeps its height. No rows shut it."""
    return box("anchor", box("drawer", *rows, role="group", aria_label=label) if rows else None)


def row(heading: str, *controls: str | None) -> Markup:
    return box("bar", tag("b", heading) if heading else None, *controls)


def wide_only(*content: str | None) -> Markup:
    """A phone has no room for this, so the menu holds it again, under `narrow_only`."""
    return box("wide-only", *content)


def narrow_only(*content: str | None) -> Markup:
    return box("narrow-only", *content)


def target(
    area: Rect | Polygon,
    label: str,
    action: str,
    value: str,
    *shapes: Shape,
    tabbable: bool = True,
    **data: str,
) -> Group:
    """A drawn button."""
    attributes = {"role": "button", "tabindex": "0" if tabbable else "-1", "aria-label": label}
    data = {"action": action, "value": value, "key": f"{action} {value}", **data}
    return Group(
        (area, *shapes), role="target", attributes=attributes | {f"data-{k}": v for k, v in data.items()}
    )


def typed_number(text: str) -> int | str:
    """The number in a field; or else its text, for the check that follows to quote."""
    digits = text.strip().replace(",", "")
    return int(digits) if digits.isdecimal() and len(digits) <= _MOST_DIGITS else text
