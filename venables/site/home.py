"""The home page. Like a `Screen`, it takes actions and gives HTML, whatever carries them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup

from venables.common import checks
from venables.common.files.formats import read_json
from venables.common.files.reading import from_file, located
from venables.common.lessons.desk import Desk
from venables.common.widgets.controller import Controller
from venables.common.widgets.exchange import Exchange, chooser
from venables.common.widgets.html import box, button, join, tag
from venables.common.widgets.screen import Screen, panel_style
from venables.common.widgets.seats import WithSeats
from venables.errors import VenablesError
from venables.site import frame, links, views
from venables.site.kits import Kit
from venables.site.pages import WIDGET_PAGES, LessonPage, Page, PlainPage, PlayPage, ReplayPage
from venables.site.shelf import Shelf, state_from, text_of

# The place is the station's, and no one learner's.
_PLACE = "place"
# The page sends these by itself, so a message that is showing has not been read yet.
_UNPROMPTED = ("tick", "copied", "storage")
_NOT_STORED = (
    "This browser does not let the page store anything, so your work is lost when you leave or reload. "
    "Use Hand in and Save to keep it as files."
)


def home_style() -> str:
    return panel_style() + Path(__file__).with_name("home.css").read_text("utf-8")


@dataclass
class _Open:
    """A page in use. `stored` is what the shelf held for it when this visit last looked or wrote."""

    screen: Screen
    stored: str


class Home:
    """Keeps everything in the progress `folder`. With the site's `address`, it offers links.

    The teacher's `lessons` are pairs of a file's name and its text.
    Where browsers share the folder, each is a `station`, with its own learner and place.
    Its own actions are its `on_` methods. Any other goes to the page on screen.
    """

    def __init__(
        self,
        folder: Path,
        exchange: Exchange,
        lessons: Sequence[tuple[str, str]] = (),
        address: str = "",
        station: str = "",
    ) -> None:
        self.exchange, self._address, self._station = exchange, address, station
        self._desk, self._shelf = Desk(f"{folder}/", station=station), Shelf(folder, lessons)
        self._learner = self._shelf_key()
        self._open: dict[str, _Open] = {}
        self.page, self._turn = frame.HOME, 0
        self.error: Exception | None = None
        self._problem = self._notice = self._link = ""
        self._copy_is_due = False
        with suppress(VenablesError):
            self.page = checks.choice(
                "page", state_from(self._shelf.stored(self._station, _PLACE)), self._pages()
            )
        self._attempt(lambda: self.on_go(self.page))

    def _shelf_key(self) -> str:
        """The learner's first id, since a first click or name brings another."""
        return self._desk.progress.ids[0]

    def _pages(self) -> dict[str, Page]:
        lessons = self._shelf.lessons
        return {
            frame.HOME: PlainPage(lambda desk: views.Welcome(desk, lessons)),
            "pictures": PlainPage(lambda _: views.Gallery()),
            "me": PlainPage(views.MyProgress),
            "class": PlainPage(lambda _: views.Teacher(lessons)),
            **WIDGET_PAGES,
            **{name: LessonPage(lesson.text, lesson.file_name) for name, lesson in lessons.items()},
        }

    @property
    def screen(self) -> Screen:
        return self._opened(self.page).screen

    def receive(self, action: str, value: str) -> None:
        is_arrival = action == "follow" and self._turn == 1
        if action not in _UNPROMPTED and not is_arrival:
            self._problem = self._notice = self._link = ""
        own = getattr(self, f"on_{action}", None)
        self._attempt(lambda: own(value) if own else self._pass_on(action, value))

    def _attempt(self, deed: Callable[[], object]) -> None:
        self.error = None
        try:
            deed()
            self._keep(self.page)
        except Exception as error:  # there is no other place where it would show
            self.error = error
            self._problem = (
                str(error) if isinstance(error, VenablesError) else f"{type(error).__name__}: {error}"
            )
        if self.page not in self._open:
            self.page = frame.HOME
        self._turn += 1
        self.html = self._html()

    def _pass_on(self, action: str, value: str) -> None:
        if self._open[self.page].stored != self._shelf.stored(self._learner, self.page):
            del self._open[self.page]
            self._opened(self.page)
            self._notice = "This page was changed in another window, and now shows what is there."
            return
        screen = self.screen
        if action == "tick" and screen.controller.tick_delay() is None:
            return  # it was meant for the page before
        screen.receive(action, value)
        self.error = screen.error
        if self._shelf_key() != self._learner:
            self._learner = self._shelf_key()
            self._open = {self.page: self._open[self.page]}
        if isinstance(match := screen.controller.guest, WithSeats):
            self._move_to_play(match)

    def _move_to_play(self, match: WithSeats[Any]) -> None:
        """A game that a lesson, a replay or the sandbox begins goes on where games are kept."""
        self._keep(self.page)
        del self._open[self.page]
        name = self._beside("play")
        earlier = self._opened(name).screen.controller
        assert isinstance(earlier, WithSeats)
        match.follow(earlier)
        self._show(name, match)

    def _beside(self, kind: str) -> str:
        """The page of this kind for the game whose page is on screen."""
        return f"tirnoval-{kind}" if self.page in frame.TABS["Tirnoval"] else kind

    def _opened(self, name: str) -> _Open:
        if name not in self._open:
            page, stored = self._pages()[name], self._shelf.stored(self._learner, name)
            controller = page.open(self._desk)
            try:
                controller = page.restore(controller, state_from(stored)) if stored else controller
            except VenablesError as error:
                self._shelf.set_aside(self._learner, name)
                self._problem, stored = f"What was kept for this page cannot be read: {error}", ""
            self._open[name] = _Open(self._screen_for(controller), stored)
        return self._open[name]

    def _screen_for(self, controller: Controller) -> Screen:
        controller.exchange = self.exchange
        return Screen(controller)

    def _show(self, name: str, controller: Controller) -> None:
        self._open[name] = _Open(self._screen_for(controller), self._shelf.stored(self._learner, name))
        self.on_go(name)

    def _keep(self, name: str) -> None:
        opened = self._opened(name)
        state = self._pages()[name].state(opened.screen.controller)
        if state is not None and (text := text_of(state)) != opened.stored:
            self._shelf.store(self._learner, name, text)
            opened.stored = text

    def on_go(self, name: str) -> None:
        if name not in self._pages():
            raise VenablesError(f"There is no page {checks.shown(name)} here. Is the link whole?")
        if name in self._open and self._open[name].stored == self._shelf.stored(self._learner, name):
            self._open[name].screen.repaint()
        else:
            self._open.pop(name, None)
        self._opened(name)
        self.page = name
        self._shelf.store(self._station, _PLACE, text_of(name))

    def on_follow(self, fragment: str) -> None:
        """Open what a link has after `#`: a page's name, and perhaps `=` and something to show there."""
        name, _, payload = fragment.partition("=")
        if name == "lesson":
            with located("The lesson in this link"):
                self.on_go(self._shelf.add_lesson(links.unpacked(payload)))
            return
        self.on_go(name.lower() or self.page)
        if payload:
            text = links.unpacked(payload)
            with located("This link"):
                self._show(self.page, self._pages()[self.page].receive(self.screen.controller, text))

    def on_share(self, _: str) -> None:
        page = self._pages()[self.page]
        name = "lesson" if isinstance(page, LessonPage) else self.page
        self._link = f"{self._address}#{name}={links.packed(page.shared(self.screen.controller))}"
        self._copy_is_due = True

    def on_copied(self, answer: str) -> None:
        if not self._copy_is_due:
            self._pass_on("copied", answer)
        elif answer == "yes":
            self._notice = "The link is on the clipboard."
        self._copy_is_due = False

    def on_storage(self, place: str) -> None:
        """The page tells where its storage is, or with nothing, that it is refused."""
        self.exchange.kept_in = place or None
        self.screen.repaint()

    def on_look_back(self, _: str) -> None:
        """Replay the game that is being played."""
        game = self._opened(self._beside("play")).screen.controller.game
        self._replay(lambda kit: game.copy())

    def on_game_file(self, upload: str) -> None:
        self._replay(lambda kit: read_json(self.exchange.incoming(upload), kit.game_from))

    def _replay(self, find: Callable[[Kit], object]) -> None:
        name = self._beside("replay")
        page = self._pages()[name]
        assert isinstance(page, ReplayPage)
        self._show(name, page.kit.review(find(page.kit)))

    def on_lesson_file(self, upload: str) -> None:
        self.on_go(from_file(self.exchange.incoming(upload), self._shelf.add_lesson))

    def on_remove_lesson(self, name: str) -> None:
        self._shelf.remove_lesson(name)
        self._open.pop(name, None)
        self.screen.repaint()

    def _tools(self) -> Markup | None:
        page, tools = self._pages()[self.page], []
        if isinstance(page, PlayPage):
            tools.append(button("Review this game", "look_back"))
        if isinstance(page, ReplayPage):
            tools += [button("Review my own game", "look_back"), chooser("Load a saved game", "game_file")]
        if page.shares and self._address:
            tools.append(button(f"Share {page.shares}", "share"))
        if self._link:
            tools.append(tag("input", type="text", readonly=True, value=self._link, aria_label="Link"))
        if self._link and self._copy_is_due:
            tools.append(tag("div", hidden=True, data_copy=self._link, data_copy_serial=f"link {self._turn}"))
        return tag("nav", *tools, class_="vn-tools", aria_label="Tools") if tools else None

    def _html(self) -> str:
        problem = self.exchange.without_folders(self._problem)
        is_fault = self.error is not None and not isinstance(self.error, VenablesError) and bool(problem)
        body = tag(
            "main",
            box("problem", "" if self.exchange.kept_in else _NOT_STORED, role="alert"),
            box("problem", problem, role="alert"),
            box("page", Markup(self.screen.html), data_key=self.page),
            self._tools(),
            box("notice", self._notice, role="status"),
            self.exchange.take_download(),
        )
        content = join(frame.header(self.page, self._desk.learner.name), body, frame.footer())
        marks = {"data_page": self.page, "data_title": frame.title_of(self.page), "data_turn": self._turn}
        return str(box("site", content, data_fault=problem if is_fault else None, **marks))
