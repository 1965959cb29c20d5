"""A game by link as one of its two browsers knows it, and how a link stands to that."""

import re
import secrets
from dataclasses import dataclass, replace
from typing import Literal

from venables.common import checks
from venables.common.files.formats import Format
from venables.common.game_kind import GameStep
from venables.common.options import RuleSet
from venables.common.plain_data import Json, JsonTable
from venables.common.seats import Seat, Seated, Seating, seating_of, set_seating
from venables.common.stored_seats import derived_id, id_of_record
from venables.common.widgets.pages import GamePages
from venables.errors import VenablesError

# `id` lasts through rematches. `to` is the side of whoever the link is sent to.
_FORMAT = Format("venables game by link", 1, ("id", "to", "game"))
_ID_BYTES = 6
ID = re.compile(f"[0-9a-f]{{{2 * _ID_BYTES}}}")
_NEVER = -1

Relation = Literal["same", "newer", "older", "different"]


def relation(pages: GamePages[Seated], theirs: Seated, mine: Seated) -> Relation:
    """How one copy of a game stands to another."""
    their_steps, my_steps = pages.steps(theirs), pages.steps(mine)
    shared = min(len(their_steps), len(my_steps))
    if pages.opening(theirs) != pages.opening(mine) or their_steps[:shared] != my_steps[:shared]:
        return "different"
    if len(their_steps) == len(my_steps):
        return "same"
    return "newer" if len(their_steps) > shared else "older"


@dataclass
class LinkGame:
    """`side` is the one that is played in this browser.

    received, sent: how many steps the game had when it last came in a link, and when it last went in one.
    before: the record of the game before, once there has been a rematch.
    """

    pages: GamePages[Seated]
    id: str
    side: str
    game: Seated
    received: int = _NEVER
    sent: int = _NEVER
    before: Json = None

    def __post_init__(self) -> None:
        """Both browsers deal a rematch, and must give it the same id."""
        if not self.seating.game_id:
            game_id = derived_id(self.id, self.number)
            if self.game.outcome:
                game_id = id_of_record(self.pages.content_of(self.game))
            set_seating(self.game, replace(self.seating, game_id=game_id))

    @property
    def seating(self) -> Seating:
        seating = seating_of(self.game)
        assert seating
        return seating

    @property
    def number(self) -> int:
        """Of this game in the match."""
        return self.seating.match.number if self.seating.match else 1

    @property
    def own(self) -> Seat:
        return self.seating.at(self.side)

    @property
    def friend(self) -> Seat:
        return next(seat for seat in self.seating.seats if seat.side != self.side)

    @property
    def steps(self) -> list[GameStep]:
        return self.pages.steps(self.game)

    @property
    def is_own_turn(self) -> bool:
        return not self.game.outcome and self.game.position.to_move == self.side

    @property
    def has_link(self) -> bool:
        """Whether a turn has ended here, which the friend needs to hear of."""
        return not self.is_own_turn and len(self.steps) > self.received

    @property
    def owes_link(self) -> bool:
        return self.has_link and len(self.steps) != self.sent

    @property
    def has_unsent_step(self) -> bool:
        return len(self.steps) > max(self.received, self.sent, 0)

    @property
    def is_untouched(self) -> bool:
        """Whether it was only begun, so that nothing would be lost with it."""
        has_traveled = max(self.received, self.sent) != _NEVER
        return self.number == 1 and not (has_traveled or self.steps or self.friend.name)

    @property
    def has_free_seat(self) -> bool:
        """Whether nobody has yet taken this browser's side, or played it."""
        has_played = any(step.side == self.side and not step.was_forced for step in self.steps)
        return not (self.own.learner or has_played or self.game.outcome)

    def name(self, seat: Seat, name: str) -> None:
        set_seating(self.game, self.seating.having(replace(seat, name=name)))

    def relation_of(self, link: "LinkGame") -> Relation:
        if link.number != self.number:
            return "newer" if link.number > self.number else "older"
        return relation(self.pages, link.game, self.game)

    def followed_by(self, link: "LinkGame") -> "LinkGame":
        return replace(self._with(link.game), received=link.received)

    def rematch(self) -> "LinkGame":
        return self._with(_unaided(self.pages.rematch(self.game)))

    def _with(self, game: Seated) -> "LinkGame":
        """A later state of this match, in which the sides swap with each game."""
        later = LinkGame(self.pages, self.id, self.side, game, before=self.before)
        if later.number != self.number:
            later.before = self.pages.content_of(self.game)
        if (later.number - self.number) % 2:
            later.side = self.friend.side
        own = replace(later.own, name=self.own.name or later.own.name, learner=self.own.learner)
        set_seating(game, later.seating.having(own))
        later.name(later.friend, later.friend.name or self.friend.name)
        return later

    def link_content(self) -> JsonTable:
        return _FORMAT.content(id=self.id, to=self.friend.side, game=self.pages.content_of(self.game))

    def state(self) -> JsonTable:
        counts = {"received": self.received, "sent": self.sent}
        return {"side": self.side, "game": self.pages.content_of(self.game), **counts, "before": self.before}


def begun(pages: GamePages[Seated], rules: RuleSet) -> LinkGame:
    """Whoever begins a game moves first."""
    game = _unaided(pages.first_by_link(rules))
    return LinkGame(pages, secrets.token_hex(_ID_BYTES), str(game.position.to_move), game)


def _unaided(game: Seated) -> Seated:
    """A fresh game, whose record can say that no help has been used so far."""
    seating = seating_of(game)
    return set_seating(game, seating and replace(seating, used_undo=False, used_aid=False))


def from_link(pages: GamePages[Seated], content: object) -> LinkGame:
    """As it is for the one to whom the link is sent."""
    table = _FORMAT.checked(content)
    if not ID.fullmatch(str(table["id"])):
        raise VenablesError(f"{checks.shown(table['id'])} is not the id of a game.")
    link = _checked(pages, str(table["id"]), table["to"], table["game"])
    link.received = len(link.steps)
    return link


def from_state(pages: GamePages[Seated], game_id: str, state: JsonTable) -> LinkGame:
    kept = _checked(pages, game_id, state.get("side"), state.get("game"))
    received, sent = (checks.integer(key, state.get(key), _NEVER) for key in ("received", "sent"))
    return replace(kept, received=received, sent=sent, before=state.get("before"))


def _checked(pages: GamePages[Seated], game_id: str, side: object, record: object) -> LinkGame:
    game = pages.game_from(record)
    seating = seating_of(game)
    if not seating or len(seating.seats) != 2 or any(seat.player for seat in seating.seats):
        raise VenablesError("A game by link is for two people.")
    pages.check_for_link(game)
    return LinkGame(pages, game_id, checks.choice("side", side, [seat.side for seat in seating.seats]), game)
