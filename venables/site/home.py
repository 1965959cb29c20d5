"""The home page. Like a `Screen`, it takes actions and gives HTML, whatever carries them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from markupsafe import Markup

from venables.common import checks
from venables.common.files.formats import read_json
from venables.common.files.reading import from_file, located, parse_json
from venables.common.lessons.desk import Desk
from venables.common.lessons.learner import Learner
from venables.common.seats import Seated
from venables.common.widgets.controller import Actions, Controller
from venables.common.widgets.html import box, join, tag
from venables.common.widgets.match import MatchController
from venables.common.widgets.ownership import is_own
from venables.common.widgets.pages import GamePages
from venables.common.widgets.replay import Replay
from venables.common.widgets.screen import Screen, panel_style
from venables.errors import VenablesError
from venables.site import frame, link_game, links, tools, views
from venables.site.friends import FRIEND_LINKS, FriendPage, Friends, friend_page, link_name
from venables.site.open_pages import OpenPages
from venables.site.pages import (
    TWIN,
    WIDGET_PAGES,
    LessonPage,
    PlainPage,
    PlayPage,
    ReplayPage,
    SandboxPage,
    SitePage,
    Visitor,
    course_page,
    page_for,
)
from venables.site.storage import SiteStorage, state_from, text_of
from venables.site.transfers import BrowserFiles, Transfers

# The place is the station's, and no one learner's.
_PLACE = "place"
_CLASS = "class"
# The page sends these by itself, so a message that is showing has not been read yet.
_UNPROMPTED = ("tick", "copied", "storage")
# What these have to say is shown beside their buttons, below the widget.
_TOOLS = ("share", "look_back", "game_file")
_CHANGED_ELSEWHERE = "This page was changed in another window, and now shows what is there."
_NOT_STORED = (
    "This browser does not let the page store your work, so it is lost when you leave or reload. "
    "Use Hand in and Save to keep it as files. If the storage is full, remove a lesson or a game by link."
)


def home_style() -> str:
    return panel_style() + Path(__file__).with_name("home.css").read_text("utf-8")


class Home:
    """Keeps everything in the progress `folder`. With the site's `address`, it offers links.

    The teacher's `lessons` are pairs of a file's name and its text.
    Where browsers share the folder, each is a `station`, with its own learner and place.
    It opens at `page`, or else where the station was last.
    Any action that is not its own goes to the page on screen.
    """

    def __init__(
        self,
        folder: Path,
        transfers: Transfers,
        lessons: Sequence[tuple[str, str]] = (),
        address: str = "",
        station: str = "",
        page: str = "",
    ) -> None:
        self.transfers, self._address, self._station = transfers, address, station
        self._desk = Desk(f"{folder}/", station=station)
        self._storage = SiteStorage(folder, lessons)
        self._visitor = Visitor(self._desk, BrowserFiles(transfers))
        self._open = OpenPages(self._storage, self._visitor, self._page_called, transfers.without_folders)
        self.page, self._turn = frame.HOME, 0
        self.error: Exception | None = None
        self._problem = self._notice = self._link = ""
        self._copy_is_due = self._is_about_tools = False
        self._offer: tools.Offer | None = None
        self._left_lesson = ""  # the teacher's lesson that led to the match, if one did
        with suppress(VenablesError):
            self._go(page or str(state_from(self._storage.stored(self._station, _PLACE))))
        self._attempt(lambda: None)

    def _page_called(self, name: str) -> SitePage[Controller]:
        lessons = self._storage.lessons
        pages = {
            frame.HOME: PlainPage(lambda visitor: views.Welcome(visitor.desk, lessons, bool(self._address))),
            "pictures": PlainPage(lambda visitor: views.Gallery(visitor.files)),
            "me": PlainPage(lambda visitor: views.ProgressPage(*visitor)),
            _CLASS: PlainPage(lambda visitor: views.Teacher(lessons, visitor.files)),
            **WIDGET_PAGES,
            **{name: LessonPage(lesson.text, lesson.file_name) for name, lesson in lessons.items()},
        }
        page: SitePage[Any] | None = pages.get(name) or friend_page(name, self._address)
        if page:
            return page
        raise VenablesError(f"There is no page {checks.shown(name)} here. Is the link whole?")

    @property
    def screen(self) -> Screen:
        return self._open.shown(self.page)

    def receive(self, action: str, value: str) -> None:
        is_arrival = action == "follow" and self._turn == 1
        if action not in _UNPROMPTED and not is_arrival:
            self._problem = self._notice = self._link = ""
            self._is_about_tools = action in _TOOLS
            self._offer = self._offer if action == "answer" else None
        own = self._actions().get(action)
        self._attempt(lambda: own(value) if own else self._pass_on(action, value))

    def _actions(self) -> Actions:
        return {
            "go": self._go,
            "follow": self._follow,
            "answer": self._answer,
            "share": self._share,
            "copied": self._note_copied,
            "storage": self._note_storage,
            "look_back": self._review_own_game,
            "game_file": self._review_file,
            "lesson_file": self._add_lesson,
            "remove_lesson": self._remove_lesson,
            "remove_game": self._remove_game,
        }

    def _attempt(self, deed: Callable[[], object]) -> None:
        self.error = None
        try:
            deed()
            if not self._open.is_stale(self.page):  # which the next click will be told
                self._open.keep(self.page)
        except Exception as error:  # there is no other place where it would show
            self.error = error
            self._problem = (
                str(error) if isinstance(error, VenablesError) else f"{type(error).__name__}: {error}"
            )
        self._problem, self._open.problem = self._open.problem or self._problem, ""
        if not self._open.is_open(self.page):
            self._open.come_back_to(frame.HOME)
            self.page = frame.HOME
        self._turn += 1
        self.html = self._html()

    def _catch_up(self) -> bool:
        """Show what another window has made of this page, if anything. Says whether there was something."""
        if is_stale := self._open.is_stale(self.page):
            self._open.come_back_to(self.page)
            self._notice = _CHANGED_ELSEWHERE
        return is_stale

    def _pass_on(self, action: str, value: str) -> None:
        if self._catch_up():
            return
        if action == "tick" and self.screen.chain()[-1].tick_delay() is None:
            return  # it was meant for the page before
        if (
            action == "leave"
            and len(self.screen.chain()) == 1
            and isinstance(self.screen.controller, MatchController)
        ):
            self._go(self._left_lesson or course_page(self._desk.progress))
            return
        if action in ("learn", "strategy"):  # here the course's lessons are pages of their own
            self._go(action)
            return
        screen = self._open.act(self.page, action, value)
        self.error = screen.error
        if isinstance(match := screen.controller.guest, MatchController):
            self._move_to_play(match)
        elif isinstance(review := screen.controller.guest, Replay):
            screen.controller.guest = None
            self._show(page_for(ReplayPage, review.game), review)

    def _move_to_play(self, match: MatchController[Seated]) -> None:
        """A game that a lesson, a replay or the sandbox begins goes on where games are kept.

        One that comes from someone else opens beside the learner's own match.
        """
        self._left_lesson = self.page if isinstance(self._page_called(self.page), LessonPage) else ""
        self._open.keep(self.page)
        self._open.close(self.page)
        is_others = match.seats.seating.has_person and not is_own(match.seats.seating, self._desk.progress)
        is_shared = self.page.endswith(TWIN) or (is_others and bool(self._address))
        name = page_for(PlayPage, match.game) + (TWIN if is_shared else "")
        earlier = self._open.screen(name).controller
        assert isinstance(earlier, MatchController)
        match.follow(earlier)
        # An aid that a lesson has promised stays on, also after a reload.
        if aids := match.aids_in_use():
            self._open.keep_preferences(aids)
        self._show(name, match)

    def _show(self, name: str, controller: Controller) -> None:
        self._open.put(name, controller)
        self._go(name)

    def _friends(self, pages: GamePages[Seated]) -> Friends:
        if not self._address:
            raise VenablesError("A game by link needs the static site, which your friend can open too.")
        return Friends(pages, self._open, self._address)

    def _go(self, name: str) -> None:
        if name in FRIEND_LINKS:
            name = self._friends(FRIEND_LINKS[name]).begin()
        name = self._storage.lesson_at(name)
        self._open.come_back_to(name)
        if name != _CLASS:
            self._open.close(_CLASS)  # the next person at this tab may be a pupil
        self.page = name
        self._storage.store(self._station, _PLACE, text_of(name))

    def _follow(self, fragment: str) -> None:
        """Open what a link has after `#`: a page's name, and perhaps `=` and something to show there."""
        name, payload = links.parts_of(fragment)
        if name == "lesson":
            with located("The lesson in this link"):
                self._receive_lesson(links.unpacked(payload or ""))
        elif payload is None:
            is_others = friend_page(name, self._address) and not self._open.is_kept(name)
            if is_others and (owner := self._open.keeper_of(name)):
                self._offer_switch(owner, fragment)
            else:
                self._go(name or self.page)
        elif name in FRIEND_LINKS:
            friends, text = self._friends(FRIEND_LINKS[name]), links.unpacked(payload)
            with located("This link"):
                link = link_game.from_link(FRIEND_LINKS[name], parse_json(text))
            if owner := friends.owner_elsewhere(link):
                self._offer_switch(owner, fragment)
            else:
                name, self._notice = friends.receive(link)
                self._go(name)
        else:
            self._receive_shared(name, payload)

    def _offer_switch(self, owner: Learner, fragment: str) -> None:
        def switch() -> None:
            self._desk.switch_to(owner)
            self._open.follow_learner()
            self._follow(fragment)

        theirs, present = (it.name or "the unnamed learner" for it in (owner, self._desk.learner))
        words = f"This link is for a game of {theirs}, and {present} is working here. Who are you?"
        self._offer = tools.Offer(words, {f"Switch to {theirs}": switch, f"Still {present}": lambda: None})

    def _answer(self, label: str) -> None:
        question, self._offer = self._offer, None
        if question and label in question.answers:
            question.answers[label]()

    def _receive_lesson(self, text: str) -> None:
        """Nothing in a link tells its age. An edition that is new here is taken for a correction."""
        page = self._storage.edition_of(text)
        here = self._storage.lessons[page] if page else None
        if page and here and here.text != text and (not here.file or self._storage.has_given_way(text)):
            self._go(page)
            words = "The link has another edition of this lesson. You see the one that was here."
            self._offer = tools.Offer(words, {"Use the link's": lambda: self._keep_lesson(text, page)})
        else:
            self._keep_lesson(text, page)

    def _keep_lesson(self, text: str, page: str | None) -> None:
        name = self._storage.add_lesson(text, page)
        self._open.close(name)
        self._go(name)

    def _receive_shared(self, name: str, payload: str) -> None:
        page = self._page_called(name)
        target = page.tab(name) + TWIN if page.has_twin else name
        self._go(target if self._open.is_kept(target) else name)  # where any complaint is shown
        text = links.unpacked(payload)
        with located("This link"):
            self._show(target, page.receive(self._open.screen(target).controller, text, self._visitor))

    def _share(self, _: str) -> None:
        page = self._page_called(self.page)
        name = "lesson" if isinstance(page, LessonPage) else page.tab(self.page)
        self._link = links.link(self._address, name, page.shared(self.screen.controller))
        self._copy_is_due = True

    def _note_copied(self, answer: str) -> None:
        if not self._copy_is_due:
            self._pass_on("copied", answer)
        else:
            self._notice = "The link is on the clipboard." if answer == "yes" else "Copy this link:"
        self._copy_is_due = False

    def _note_storage(self, place: str) -> None:
        """The page tells where its storage is, or with nothing, that it is refused."""
        self.transfers.kept_in = place or None
        self.screen.repaint()

    def _review_own_game(self, _: str) -> None:
        """Replay the game on this page, or else the learner's own."""
        match = self.screen.controller
        if not isinstance(match, MatchController):
            match = self._open.screen(page_for(PlayPage, match.game)).controller
        self._review(lambda pages: match.game.copy())

    def _review_file(self, upload: str) -> None:
        self._review(lambda pages: read_json(self.transfers.incoming(upload), pages.game_from))

    def _review(self, find: Callable[[GamePages[Seated]], Seated]) -> None:
        name = page_for(ReplayPage, self.screen.controller.game)
        page = self._page_called(name)
        assert isinstance(page, ReplayPage)
        self._show(name, page.pages.review(find(page.pages), *self._visitor))

    def _add_lesson(self, upload: str) -> None:
        file = self.transfers.incoming(upload)
        from_file(file, lambda text: self._keep_lesson(text, self._storage.edition_of(text)))

    def _remove_lesson(self, name: str) -> None:
        self._storage.remove_lesson(name)
        self._open.close(name)
        self.screen.repaint()

    def _remove_game(self, _: str) -> None:
        if isinstance(page := self._page_called(self.page), FriendPage) and not self._catch_up():
            self._open.forget(self.page)
            self._go(page.tab(self.page))

    def _games(self, page: SitePage[Controller], tab: str) -> Markup | None:
        """What else is kept under this page's tab."""
        has_twin = self._open.is_kept(tab + TWIN)
        if isinstance(page, SandboxPage):
            return tools.positions(self.page) if has_twin else None
        if not isinstance(page, PlayPage | FriendPage) or not self._address:
            return None
        friends = self._friends(page.pages).listed()
        return tools.games(self.page, tab, link_name(page.pages), friends, has_twin=has_twin)

    def _html(self) -> str:
        page, problem = self._page_called(self.page), self.transfers.without_folders(self._problem)
        tab = page.tab(self.page)
        is_fault = self.error is not None and not isinstance(self.error, VenablesError) and bool(problem)
        said, unsaid = tools.messages(problem, self._notice), tools.messages("", "")
        above, below = (unsaid, said) if self._is_about_tools else (said, unsaid)
        copying = f"link {self._turn}" if self._copy_is_due else ""
        body = tag(
            "main",
            box("problem", "" if self.transfers.kept_in else _NOT_STORED, role="alert"),
            box("said", above, self._offer.render() if self._offer else None),
            box("muted", page.remark(self.screen.controller)),
            box("page", Markup(self.screen.html), data_key=self.page),
            self._games(page, tab),
            tools.buttons(page, has_links=bool(self._address)),
            box("said", below, tools.link_to_copy(self._link, copying) if self._link else None),
            self.transfers.take_download(),
        )
        content = join(frame.header(tab, self._desk.learner.name), body, frame.footer())
        marks = {"data_page": self.page, "data_title": frame.title_of(tab), "data_turn": self._turn}
        return str(box("site", content, data_fault=problem if is_fault else None, **marks))
