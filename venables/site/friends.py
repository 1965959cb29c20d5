"""A learner's games by link. Each has a page of its own, which is named after its id."""

from contextlib import suppress
from dataclasses import dataclass, replace

from venables.common import checks
from venables.common.lessons.learner import Learner
from venables.common.plain_data import Json
from venables.common.seats import Seated, new_id, set_seating
from venables.common.widgets.match import MatchController
from venables.common.widgets.pages import GamePages
from venables.errors import VenablesError
from venables.site import link_game, links
from venables.site.games import TIRNOVAL, VENABLES
from venables.site.link_game import LinkGame
from venables.site.link_widget import LinkGameController, start_of_last_turn
from venables.site.open_pages import OpenPages
from venables.site.pages import PlayPage, SitePage, Visitor, page_of
from venables.site.tools import Listed

# What a link is called before its `=`. Alone, this name begins a game.
FRIEND_LINKS = {"friend": VENABLES, "tirnoval-friend": TIRNOVAL}


def link_name(pages: GamePages[Seated]) -> str:
    return next(name for name, its_pages in FRIEND_LINKS.items() if its_pages is pages)


@dataclass
class FriendPage(SitePage[LinkGameController]):
    pages: GamePages[Seated]
    game_id: str
    address: str

    @property
    def name(self) -> str:
        return f"{link_name(self.pages)}-{self.game_id}"

    def tab(self, name: str) -> str:
        return page_of(PlayPage, self.pages)

    def open(self, visitor: Visitor) -> LinkGameController:
        raise VenablesError(
            "This address is of a game that is kept in another browser, or for another learner. "
            "To join it, ask your friend to press Copy the link, and to send you that."
        )

    def controller(self, kept: LinkGame, place: int, visitor: Visitor, seen: int) -> LinkGameController:
        return LinkGameController(kept, place, visitor, self._link_to, seen)

    def _link_to(self, content: object) -> str:
        return links.link(self.address, link_name(self.pages), links.compact(content))

    def state(self, controller: LinkGameController) -> Json:
        kept = controller.kept
        listed: list[Json] = [controller.place, kept.friend.name, controller.standing(), kept.is_untouched]
        return {"listed": dict(zip(Listed._fields[1:], listed, strict=True)), **kept.state()}

    def restore(self, state: Json, visitor: Visitor) -> LinkGameController:
        place = _listed(self.name, state).place
        kept = link_game.from_state(self.pages, self.game_id, checks.instance("state", state, dict))
        return self.controller(kept, place, visitor, len(kept.steps))


def friend_page(name: str, address: str) -> FriendPage | None:
    kind, _, game_id = name.rpartition("-")
    is_one = kind in FRIEND_LINKS and link_game.ID.fullmatch(game_id)
    return FriendPage(FRIEND_LINKS[kind], game_id, address) if is_one else None


class Friends:
    """The games by link of one kind. `begin` and `receive` return the name of the page to go to."""

    def __init__(self, pages: GamePages[Seated], open_pages: OpenPages, address: str) -> None:
        self._pages, self._open, self._address = pages, open_pages, address

    def listed(self) -> list[Listed]:
        """In the order in which they were begun."""
        games = []
        for name in self._open.kept_names(f"{link_name(self._pages)}-"):
            try:
                games.append(_listed(name, self._open.kept_state(name)))
            except VenablesError:
                games.append(Listed(name, 0, "A friend", "cannot be read", False))
        return sorted(games, key=lambda game: game.place)

    def begin(self) -> str:
        """With the rules that are set in the learner's own match. It replaces one that is untouched."""
        for game in self.listed():
            if game.is_untouched:
                self._open.forget(game.page)
        match = self._open.screen(page_of(PlayPage, self._pages)).controller
        assert isinstance(match, MatchController)
        return self._add(link_game.begun(self._pages, match.next_rules()))

    def owner_elsewhere(self, link: LinkGame) -> Learner | None:
        """The other learner of this browser to whom the link is sent, if it is."""
        desk, name = self._open.visitor.desk, self._page_name(link)
        if link.own.learner:
            is_for_other = link.own.learner not in desk.progress.ids
            return next(
                (it for it in desk.others() if is_for_other and link.own.learner in it.progress.ids), None
            )
        # The link may be older than the seat's learner, or be the first that their friend has sent.
        for other in desk.others():
            with suppress(VenablesError):
                state = checks.instance("state", self._open.kept_state(name, other), dict)
                kept = link_game.from_state(self._pages, link.id, state)
                if (kept.side == link.side) == ((kept.number - link.number) % 2 == 0):
                    return other
        return None

    def _page_name(self, link: LinkGame) -> str:
        return FriendPage(self._pages, link.id, self._address).name

    def _as_newcomer(self, link: LinkGame) -> LinkGame:
        """A game that is not kept here. Nobody gets a seat that another has played, unless they claim it."""
        learner = self._open.visitor.desk.progress
        if link.friend.learner in learner.ids and link.own.learner not in learner.ids:  # it is their own link
            return replace(link, side=link.friend.side)
        is_theirs = link.has_free_seat or (learner.has_been_called(link.own.name) and not link.game.outcome)
        if not link.own.learner and not is_theirs:
            set_seating(link.game, link.seating.having(replace(link.own, learner=new_id())))
        return link

    def receive(self, link: LinkGame) -> tuple[str, str]:
        """Also returns what there is to say about the link."""
        name = self._page_name(link)
        if not self._open.is_kept(name):
            return self._add(self._as_newcomer(link)), ""
        controller = self._open.screen(name).controller
        assert isinstance(controller, LinkGameController)
        return name, controller.take(link)

    def _add(self, kept: LinkGame) -> str:
        page = FriendPage(self._pages, kept.id, self._address)
        place = 1 + max((game.place for game in self.listed()), default=0)
        controller = page.controller(kept, place, self._open.visitor, start_of_last_turn(kept))
        controller.keep_if_over()
        self._open.put(page.name, controller)
        return page.name


def _listed(name: str, state: object) -> Listed:
    table = checks.options("listed", checks.instance("state", state, dict).get("listed"), Listed._fields)
    place = checks.integer("place", table.get("place"), 1)
    friend = str(table.get("friend") or f"Friend {place}")
    return Listed(name, place, friend, str(table.get("standing")), table.get("is_untouched") is True)
