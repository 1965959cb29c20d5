"""A learner's pages while they are in use. Each is opened from the storage, and written back to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from venables.common import checks
from venables.common.lessons.learner import Learner
from venables.common.plain_data import Json
from venables.common.widgets.controller import Controller, Preferences
from venables.common.widgets.match import MatchController
from venables.common.widgets.screen import Screen
from venables.errors import VenablesError
from venables.site.pages import PlayPage, ReplayPage, SitePage, Visitor, page_of
from venables.site.preferences import prefer, preferences_of
from venables.site.storage import SiteStorage, state_from, text_of

_PREFERENCES = "preferences"


@dataclass
class _Open:
    """`stored` is what the storage held when this visit last looked or wrote, and `state` the page's then."""

    screen: Screen
    stored: str
    state: Json = None


class OpenPages:
    """`page_called` finds a page by its name, and `reword` is that of each `Screen`.

    `problem` is set when something that was kept cannot be read.
    """

    def __init__(
        self,
        storage: SiteStorage,
        visitor: Visitor,
        page_called: Callable[[str], SitePage[Controller]],
        reword: Callable[[str], str],
    ) -> None:
        self.visitor, self._storage, self._page_called, self._reword = visitor, storage, page_called, reword
        self._learner = self._learners_key()
        self._open: dict[str, _Open] = {}
        self.problem = ""

    def _learners_key(self, learner: Learner | None = None) -> str:
        """The first id, since a first click or name brings another."""
        return (learner or self.visitor.desk.learner).progress.ids[0]

    def follow_learner(self) -> None:
        """If another learner has been seated, their own pages are opened from now on."""
        if self._learners_key() != self._learner:
            self._learner, self._open = self._learners_key(), {}

    def _stored(self, name: str) -> str:
        return self._storage.stored(self._learner, name)

    def is_open(self, name: str) -> bool:
        return name in self._open

    def is_kept(self, name: str) -> bool:
        return bool(self._stored(name))

    def is_stale(self, name: str) -> bool:
        """Whether another window has changed the page since this one opened it."""
        return name in self._open and self._open[name].stored != self._stored(name)

    def kept_names(self, beginning: str) -> list[str]:
        return self._storage.pages_of(self._learner, beginning)

    def kept_state(self, name: str, learner: Learner | None = None) -> Json:
        return state_from(self._storage.stored(self._learners_key(learner), name))

    def keeper_of(self, name: str) -> Learner | None:
        """Another learner for whom this page is kept."""
        others = self.visitor.desk.others()
        return next(
            (other for other in others if self._storage.stored(self._learners_key(other), name)), None
        )

    def shown(self, name: str) -> Screen:
        """An open page as this window last had it."""
        return self._open[name].screen

    def screen(self, name: str) -> Screen:
        """The page as it is kept."""
        if self.is_stale(name):
            self.close(name)
        if name not in self._open:
            self._restore(name)
        return self._open[name].screen

    def _restore(self, name: str) -> None:
        page = self._page_called(name)
        self._storage.follow_lesson(self._learner, name)
        if self.is_kept(name):
            try:
                controller = page.restore(self.kept_state(name), self.visitor)
            except VenablesError as error:
                self._storage.set_aside(self._learner, name)
                self.problem = f"What was kept for this page cannot be read: {error}"
            else:
                self.put(name, controller)
                self._open[name].state = page.state(controller)
                return
        last_game = self._review_of_last_game(page) if isinstance(page, ReplayPage) else None
        self.put(name, last_game or page.open(self.visitor))

    def _review_of_last_game(self, page: ReplayPage) -> Controller | None:
        name = page_of(PlayPage, page.pages)
        match = self.screen(name).controller if self.is_kept(name) else None
        game = match.last_game() if isinstance(match, MatchController) else None
        return None if game is None else page.pages.review(game, *self.visitor)

    def put(self, name: str, controller: Controller) -> None:
        """It takes the place of whatever the page had."""
        prefer(controller, self._preferences())
        self._open[name] = _Open(Screen(controller, self._reword), self._stored(name))

    def come_back_to(self, name: str) -> None:
        """Meanwhile another page may have changed the learner's progress or preferences."""
        was_open = self.is_open(name)
        screen = self.screen(name)
        if was_open:
            prefer(screen.controller, self._preferences())
            screen.controller.come_back()
            screen.repaint()

    def act(self, name: str, action: str, value: str) -> Screen:
        """Pass an action to an open page. If that seats another learner, their own pages are opened."""
        screen = self.shown(name)
        shown = screen.chain()[-1]
        before = preferences_of(shown)
        screen.receive(action, value)
        if changed := dict(preferences_of(shown).items() - before.items()):
            self.keep_preferences(changed)
        self.follow_learner()
        return screen

    def keep_preferences(self, changed: Preferences) -> None:
        self._storage.store(self._learner, _PREFERENCES, text_of({**self._preferences(), **changed}))

    def _preferences(self) -> dict[str, Json]:
        with suppress(VenablesError):
            return checks.instance(_PREFERENCES, self.kept_state(_PREFERENCES), dict)
        return {}

    def keep(self, name: str) -> None:
        """Write the page to the storage, if it has changed."""
        controller = self.screen(name).controller
        opened, page = self._open[name], self._page_called(name)
        if (state := page.state(controller)) == opened.state:
            return
        opened.state, opened.stored = state, "" if state is None else text_of(state)
        if state is None:
            self._storage.forget(self._learner, name)
        else:
            self._storage.store(self._learner, name, opened.stored)
        if isinstance(controller, MatchController) and controller.last_game() is not None:
            assert isinstance(page, PlayPage)
            if name == page_of(PlayPage, page.pages):
                # Play has gone on, so Review will open on that, whatever it showed before.
                self.forget(page_of(ReplayPage, page.pages))

    def close(self, name: str) -> None:
        self._open.pop(name, None)

    def forget(self, name: str) -> None:
        self._storage.forget(self._learner, name)
        self.close(name)
