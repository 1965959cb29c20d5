"""What a page has around its widget: its messages, its own buttons, and the list of games."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from venables.common.widgets.controller import Controller
from venables.common.widgets.html import box, button, join, tag
from venables.site.pages import TWIN, PlayPage, ReplayPage, SitePage
from venables.site.transfers import chooser


class Listed(NamedTuple):
    """A game by link in the list. It is stored beside the moves, so that listing replays no game."""

    page: str
    place: int
    friend: str
    standing: str
    is_untouched: bool


class Offer(NamedTuple):
    """`answers` has what each button does, by its label."""

    words: str
    answers: Mapping[str, Callable[[], None]]

    def render(self) -> Markup:
        answers = (button(label, "answer", label, data_choice=True) for label in self.answers)
        return box(
            "panel question", box("note task", tag("p", self.words), box("bar", *answers)), role="alert"
        )


def messages(problem: str, notice: str) -> Markup:
    """Both are always there, since a screen reader tells only of a change in what it already knows."""
    return join(box("problem", problem, role="alert"), box("notice", notice, role="status"))


def buttons(page: SitePage[Controller], *, has_links: bool) -> Markup | None:
    tools = []
    if isinstance(page, PlayPage):
        tools.append(button("Review this game", "look_back"))
    if isinstance(page, ReplayPage):
        tools += [button("Review my own game", "look_back"), chooser("Load a saved game", "game_file")]
    if page.shares and has_links:
        tools.append(button(f"Share {page.shares}", "share"))
    return tag("nav", *tools, class_="vn-tools", aria_label="Tools") if tools else None


def link_to_copy(link: str, serial: str) -> Markup:
    """For each new `serial`, the page also puts the link on the clipboard, and answers with "copied"."""
    request = tag("div", hidden=True, data_copy=link, data_copy_serial=serial) if serial else None
    return join(tag("input", type="text", readonly=True, value=link, aria_label="Link"), request)


def games(shown: str, own: str, begin: str, friends: Sequence[Listed], *, has_twin: bool) -> Markup:
    """`own` is the page of the learner's match, and `begin` the one that begins a game by link."""
    entries = [(own + TWIN, "Shared game", "")] if has_twin else []
    entries += [(game.page, game.friend, game.standing) for game in friends]
    if entries:
        entries.insert(0, (own, "My match", ""))
    if any(game.page == shown for game in friends):  # where it must not pass for the button that sends
        return _list("Games", shown, entries, button("Play another friend", "go", begin))
    return _list("Games", shown, entries, button("Play a friend by link", "go", begin, data_begins=True))


def positions(shown: str) -> Markup:
    return _list(
        "Positions", shown, [("sandbox", "My sandbox", ""), (f"sandbox{TWIN}", "Shared position", "")]
    )


def _list(
    label: str, shown: str, entries: Sequence[tuple[str, str, str]], last: Markup | None = None
) -> Markup:
    """Each entry is a page, its title, and how it stands."""
    choices = (
        button(
            join(tag("b", title), f" · {standing}" if standing else None),
            "go",
            page,
            aria_current="page" if page == shown else None,
            data_standing=standing or None,
        )
        for page, title, standing in entries
    )
    return tag("nav", *choices, last, class_="vn-tools vn-games", aria_label=label)
