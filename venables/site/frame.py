"""What surrounds every page: the header, a game's tabs, and the credit."""

from markupsafe import Markup

from venables.classic.drawing.shields import SHIELDS
from venables.common.drawing.scene import Group, Scene
from venables.common.widgets.html import box, button, join, picture, tag

HOME = "home"
TABS = {
    "Venables": {
        "learn": "Learn",
        "play": "Play",
        "strategy": "Strategy",
        "puzzles": "Puzzles",
        "replay": "Review",
        "sandbox": "Sandbox",
        "pictures": "Pictures",
    },
    "Tirnoval": {"tirnoval-learn": "Learn", "tirnoval-play": "Play", "tirnoval-replay": "Review"},
}
EMBLEM = Scene(38, 42, (Group(SHIELDS["Red Stripe"], 19, 20),))
_CREDIT = (
    "Venables is a freeware game of 1998. Tirnoval is after Aaron Pogue's 2007 post “My Boardgame”. "
    "This project is independent of both. It fills the gaps in their rules with rulings, "
    "and its pictures are reconstructions."
)


def _link(text: str, page: str, is_current: bool) -> Markup:
    return button(text, "go", page, aria_current="page" if is_current else None)


def header(page: str, learner: str) -> Markup:
    emblem = tag("span", picture(EMBLEM), aria_hidden="true")
    sections = (
        _link(join(emblem, "Venables"), HOME, page == HOME or page in TABS["Venables"]),
        _link("Tirnoval", "tirnoval-learn", page in TABS["Tirnoval"]),
        box("grow"),
        _link("Class", "class", page == "class"),
        _link(learner or "Me", "me", page == "me"),
    )
    tabs = next((tabs for tabs in TABS.values() if page in tabs), None)
    links = [_link(title, name, name == page) for name, title in (tabs or {}).items()]
    return tag(
        "header",
        tag("nav", *sections, class_="vn-sections", aria_label="Sections"),
        tag("nav", *links, class_="vn-tabs", aria_label="Pages") if links else None,
    )


def title_of(page: str) -> str:
    """For the browser's tab and its history."""
    for game, tabs in TABS.items():
        if page in tabs:
            return f"{tabs[page]} · {game}"
    others = {HOME: "Venables", "class": "Class · Venables", "me": "My progress · Venables"}
    return others.get(page, "Lesson · Venables")


def footer() -> Markup:
    return tag("footer", _CREDIT)
