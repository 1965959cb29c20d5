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
from venables.common.lessons.store import ProgressStore
from venables.common.widgets.controller import Actions, Controller
from venables.common.widgets.html import box, button, join, tag
from venables.common.widgets.match import MatchController
from venables.common.widgets.pages import GamePages
from venables.common.widgets.replay import Replay
from venables.common.widgets.screen import Screen, panel_style
from venables.errors import VenablesError
from venables.site import frame, links, views
from venables.site.pages import (
    WIDGET_PAGES,
    LessonPage,
    PlainPage,
    PlayPage,
    ReplayPage,
    SitePage,
    Visitor,
    page_for,
    page_of,
)
from venables.site.storage import SiteStorage, state_from, text_of
from venables.site.transfers import BrowserFiles, Transfers, chooser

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
    """A page in use. `stored` is what the storage held for it when this visit last looked or wrote."""

    screen: Screen
    stored: str


class Home:
    """Keeps everything in the progress `folder`. With the site's `address`, it offers links.

    The teacher's `lessons` are pairs of a file's name and its text.
    Where browsers share the folder, each is a `station`, with its own learner and place.
    Any action that is not its own goes to the page on screen.
    """

    def __init__(
        self,
        folder: Path,
        transfers: Transfers,
        lessons: Sequence[tuple[str, str]] = (),
        address: str = "",
        station: str = "",
    ) -> None:
        self.transfers, self._address, self._station = transfers, address, station
        self._store, self._storage = (
            ProgressStore(f"{folder}/", station=station),
            SiteStorage(folder, lessons),
        )
        self._visitor = Visitor(self._store, BrowserFiles(transfers))
        self._learner = self._storage_key()
        self._open: dict[str, _Open] = {}
        self.page, self._turn = frame.HOME, 0
        self.error: Exception | None = None
        self._problem = self._notice = self._link = ""
        self._copy_is_due = False
        with suppress(VenablesError):
            self.page = checks.choice(
                "page", state_from(self._storage.stored(self._station, _PLACE)), self._pages()
            )
        self._attempt(lambda: self._go(self.page))

    def _storage_key(self) -> str:
        """The learner's first id, since a first click or name brings another."""
        return self._store.progress.ids[0]

    def _pages(self) -> dict[str, SitePage]:
        lessons = self._storage.lessons
        return {
            frame.HOME: PlainPage(lambda visitor: views.Welcome(visitor.store, lessons)),
            "pictures": PlainPage(lambda visitor: views.Gallery(visitor.files)),
            "me": PlainPage(lambda visitor: views.MyProgress(*visitor)),
            "class": PlainPage(lambda visitor: views.Teacher(lessons, visitor.files)),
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
        own = self._actions().get(action)
        self._attempt(lambda: own(value) if own else self._pass_on(action, value))

    def _actions(self) -> Actions:
        return {
            "go": self._go,
            "follow": self._follow,
            "share": self._share,
            "copied": self._note_copied,
            "storage": self._note_storage,
            "look_back": self._review_own_game,
            "game_file": self._review_file,
            "lesson_file": self._add_lesson,
            "remove_lesson": self._remove_lesson,
        }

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
        if self._open[self.page].stored != self._storage.stored(self._learner, self.page):
            del self._open[self.page]
            self._opened(self.page)
            self._notice = "This page was changed in another window, and now shows what is there."
            return
        screen = self.screen
        if action == "tick" and screen.chain()[-1].tick_delay() is None:
            return  # it was meant for the page before
        screen.receive(action, value)
        self.error = screen.error
        if self._storage_key() != self._learner:
            self._learner = self._storage_key()
            self._open = {self.page: self._open[self.page]}
        if isinstance(match := screen.controller.guest, MatchController):
            self._move_to_play(match)
        elif isinstance(review := screen.controller.guest, Replay):
            screen.controller.guest = None
            self._show(page_for(ReplayPage, review.game), review)

    def _move_to_play(self, match: MatchController[Any]) -> None:
        """A game that a lesson, a replay or the sandbox begins goes on where games are kept."""
        self._keep(self.page)
        del self._open[self.page]
        name = page_for(PlayPage, match.game)
        earlier = self._opened(name).screen.controller
        assert isinstance(earlier, MatchController)
        match.follow(earlier)
        self._show(name, match)

    def _opened(self, name: str) -> _Open:
        if name not in self._open:
            page, stored = self._pages()[name], self._storage.stored(self._learner, name)
            last_game = self._last_game(page) if isinstance(page, ReplayPage) and not stored else None
            controller = page.open(self._visitor) if last_game is None else last_game
            try:
                controller = (
                    page.restore(controller, state_from(stored), self._visitor) if stored else controller
                )
            except VenablesError as error:
                self._storage.set_aside(self._learner, name)
                self._problem, stored = f"What was kept for this page cannot be read: {error}", ""
            self._open[name] = _Open(self._screen_for(controller), stored)
        return self._open[name]

    def _last_game(self, page: ReplayPage) -> Replay | None:
        """The review of the last game of this kind that the learner has played, if there is one."""
        name = page_of(PlayPage, page.pages)
        match = self._opened(name).screen.controller if self._storage.stored(self._learner, name) else None
        game = match.last_game() if isinstance(match, MatchController) else None
        return None if game is None else page.pages.review(game, *self._visitor)

    def _screen_for(self, controller: Controller) -> Screen:
        return Screen(controller, self.transfers.without_folders)

    def _show(self, name: str, controller: Controller) -> None:
        self._open[name] = _Open(self._screen_for(controller), self._storage.stored(self._learner, name))
        self._go(name)

    def _keep(self, name: str) -> None:
        opened = self._opened(name)
        state = self._pages()[name].state(opened.screen.controller)
        if state is not None and (text := text_of(state)) != opened.stored:
            self._storage.store(self._learner, name, text)
            opened.stored = text
            match = opened.screen.controller
            if isinstance(match, MatchController) and match.last_game() is not None:
                # Play has gone on, so Review will open on that, whatever it showed before.
                self._storage.forget(self._learner, review := page_for(ReplayPage, match.game))
                self._open.pop(review, None)

    def _go(self, name: str) -> None:
        if name not in self._pages():
            raise VenablesError(f"There is no page {checks.shown(name)} here. Is the link whole?")
        if name in self._open and self._open[name].stored == self._storage.stored(self._learner, name):
            self._open[name].screen.repaint()
        else:
            self._open.pop(name, None)
        self._opened(name)
        self.page = name
        self._storage.store(self._station, _PLACE, text_of(name))

    def _follow(self, fragment: str) -> None:
        """Open what a link has after `#`: a page's name, and perhaps `=` and something to show there."""
        name, _, payload = fragment.partition("=")
        if name == "lesson":
            with located("The lesson in this link"):
                self._go(self._storage.add_lesson(links.unpacked(payload)))
            return
        self._go(name.lower() or self.page)
        if payload:
            text = links.unpacked(payload)
            with located("This link"):
                self._show(
                    self.page, self._pages()[self.page].receive(self.screen.controller, text, self._visitor)
                )

    def _share(self, _: str) -> None:
        page = self._pages()[self.page]
        name = "lesson" if isinstance(page, LessonPage) else self.page
        self._link = f"{self._address}#{name}={links.packed(page.shared(self.screen.controller))}"
        self._copy_is_due = True

    def _note_copied(self, answer: str) -> None:
        if not self._copy_is_due:
            self._pass_on("copied", answer)
        elif answer == "yes":
            self._notice = "The link is on the clipboard."
        self._copy_is_due = False

    def _note_storage(self, place: str) -> None:
        """The page tells where its storage is, or with nothing, that it is refused."""
        self.transfers.kept_in = place or None
        self.screen.repaint()

    def _review_own_game(self, _: str) -> None:
        """Replay the game that is being played."""
        game = self._opened(page_for(PlayPage, self.screen.controller.game)).screen.controller.game
        self._review(lambda pages: game.copy())

    def _review_file(self, upload: str) -> None:
        self._review(lambda pages: read_json(self.transfers.incoming(upload), pages.game_from))

    def _review(self, find: Callable[[GamePages], object]) -> None:
        name = page_for(ReplayPage, self.screen.controller.game)
        page = self._pages()[name]
        assert isinstance(page, ReplayPage)
        self._show(name, page.pages.review(find(page.pages), *self._visitor))

    def _add_lesson(self, upload: str) -> None:
        self._go(from_file(self.transfers.incoming(upload), self._storage.add_lesson))

    def _remove_lesson(self, name: str) -> None:
        self._storage.remove_lesson(name)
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
        problem = self.transfers.without_folders(self._problem)
        is_fault = self.error is not None and not isinstance(self.error, VenablesError) and bool(problem)
        body = tag(
            "main",
            box("problem", "" if self.transfers.kept_in else _NOT_STORED, role="alert"),
            box("problem", problem, role="alert"),
            box("page", Markup(self.screen.html), data_key=self.page),
            self._tools(),
            box("notice", self._notice, role="status"),
            self.transfers.take_download(),
        )
        content = join(frame.header(self.page, self._store.learner.name), body, frame.footer())
        marks = {"data_page": self.page, "data_title": frame.title_of(self.page), "data_turn": self._turn}
        return str(box("site", content, data_fault=problem if is_fault else None, **marks))
