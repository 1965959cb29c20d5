"""Who sits in each seat of a match: the controls for that, and the question when it is in doubt."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Generic

from markupsafe import Markup

from venables.common.game_kind import GameKind
from venables.common.lessons.progress import same_name
from venables.common.runs.players import Player
from venables.common.seats import (
    MAX_NAME,
    G,
    Match,
    Seat,
    Seating,
    checked_name,
    seating_of,
    set_seating,
    stored_name,
    stored_names,
)
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.history import MatchGame, MatchHistory
from venables.common.widgets.html import box, button, field, select, tag
from venables.common.words import listed
from venables.errors import VenablesError

# In a seat's list. No player's name is empty.
PERSON = ""


class Seats(Part, Generic[G]):
    """`players` are offered beside the built-in ones. `on_choice` is called when one is chosen.

    `check` may refuse a player.
    `is_bound_to_name` says whether a new name for a seat hands it to another person.
    The `seed` serves a match that brings none, if its games do not hold their own.
    """

    def __init__(
        self,
        kind: GameKind[G],
        game: G,
        players: Iterable[Player] = (),
        on_choice: Callable[[], None] = lambda: None,
        is_bound_to_name: Callable[[Seat], bool] = lambda _: False,
        seed: int | None = None,
        check: Callable[[Player], None] = lambda _: None,
    ) -> None:
        self._check = check
        self._kind, self._on_choice, self._is_bound_to_name = kind, on_choice, is_bound_to_name
        self._seed = seed
        built_in = map(kind.roster.built_in.named, kind.roster.names)
        offered = (*(who for who in built_in if who.can_play_here), *players)
        self.players: dict[str, Any] = {stored_name(who): who for who in offered}
        self.history = MatchHistory(kind, self.seated(game))

    @property
    def asking(self) -> bool:
        """Whether it waits to hear who plays which side. Nothing moves meanwhile."""
        return self.history.current.proposal is not None

    @property
    def seating(self) -> Seating:
        return self.history.current.seating

    @property
    def match(self) -> Match:
        match = self.seating.match or Match()
        return match if match.seed is not None else replace(match, seed=self._seed)

    @property
    def computers(self) -> dict[str, Any]:
        """By the side that each plays."""
        return {seat.side: self.players[seat.player] for seat in self.seating.seats if seat.player}

    def seated(self, game: G, floor: int = 0) -> MatchGame[G]:
        """The game with everyone back in their seat, or with a question where that is in doubt."""
        seating = seating_of(game)
        if seating is None:
            return MatchGame(
                game, floor, self._kind.people_for(game), "This game does not say who played it."
            )
        if absent := [seat for seat in seating.seats if seat.player and not self._finds(seat.player)]:
            names = listed(dict.fromkeys(repr(seat.player) for seat in absent), "or")
            proposal = seating.given_to({seat.side: None for seat in absent})
            return MatchGame(game, floor, proposal, f"This widget was not given the player {names}.")
        if own := self._own_namesakes(seating):
            why = "A player in it has the name of a built-in one, and also of one that you gave."
            return MatchGame(game, floor, seating.given_to(own), why)
        if seating.match is None:
            return MatchGame(game, floor, seating, "This game comes from a simulation.")
        return MatchGame(game, floor)

    def _own_namesakes(self, seating: Seating) -> dict[str, str]:
        """By side. A user's player may have been stored under a name before a built-in one took it."""
        unseated = self.players.keys() - {seat.player for seat in seating.seats}
        guarded = {seat.side: self._kind.roster.guarded(seat.player) for seat in seating.seats if seat.player}
        return {side: name for side, name in guarded.items() if name in unseated}

    def _finds(self, name: str) -> bool:
        """Whether this player is on offer. A tuned level is added to the list when it is first met."""
        if name not in self.players and self._kind.roster.is_built_in(name):
            try:
                who = self._kind.roster.player(name)
            except VenablesError:
                return False
            self.players[name] = self.players[who.name] = who
        return name in self.players

    def offer(self, side: str) -> None:
        """Where only computers have played, propose that a person takes this side."""
        if not self.seating.has_person:
            self.history.current.proposal = self.seating.given_to({side: None})
            self.history.current.why = "Computers have played it so far."

    def reseat(self, seating: Seating) -> None:
        if self.asking:
            self.history.current.proposal = seating
        else:
            set_seating(self.history.current.game, seating)

    def actions(self) -> Actions:
        return {"seat *": self._choose_player, "name *": self._name_person, "seated": self._accept_answer}

    def _choose_player(self, place: str, choice: str) -> None:
        side, player = self.seating.seats[int(place)].side, None if choice == PERSON else self.players[choice]
        if player:
            self._check(player)
        self._hand_over(self.seating.given_to(stored_names({side: player})))
        self._on_choice()

    def _name_person(self, place: str, text: str) -> None:
        side, name = self.seating.seats[int(place)].side, checked_name(text)
        if self._is_bound_to_name(old := self.seating.at(side)):
            if name and not same_name(name, old.name):
                self._hand_over(self.seating.vacated(side).named(side, name))
        elif any(name and seat.name == name for seat in self.seating.waiting):
            self._hand_over(self.seating.named(side, name))
        else:
            self.reseat(self.seating.named(side, name))

    def _accept_answer(self, _: str) -> None:
        if self.asking:
            answer = self._kind.arranged(replace(self.seating, match=self.match))
            self.history.current.proposal = None
            self._hand_over(answer)

    def _hand_over(self, seating: Seating) -> None:
        """The steps made so far stay with those who made them."""
        game = self.history.current.game
        before = seating_of(game) or self._kind.people_for(game)
        self.reseat(seating.succeeding(before, self._kind.step_count(game)))

    def options(self) -> dict[str, str]:
        return {PERSON: "a person", **{name: name for name in self.players}}

    def select(self, label: str, place: int) -> Markup:
        return select(label, f"seat {place}", self.options(), self.seating.seats[place].player or PERSON)

    def render(self) -> Markup:
        """For each seat, who sits there, and a person's name."""
        rows = []
        for place, seat in enumerate(self.seating.seats):
            label = seat.label
            name = field("named", f"name {place}", seat.name, f"Name for {label}", maxlength=MAX_NAME)
            rows.append(box("bar seat", self.select(f"{label} is", place), None if seat.player else name))
        return box("seats", *rows)

    def question(self, standing: str) -> Markup:
        """`standing` says where the game has got to."""
        cancel = button("Cancel", "cancel") if len(self.history.games) > 1 else None
        return box(
            "note task question",
            tag("p", tag("b", "Who plays which side? "), f"{self.history.current.why} {standing}"),
            self.render(),
            box("bar", button("Continue", "seated", primary=True), cancel),
            role="group",
            aria_label="Who plays which side?",
        )
