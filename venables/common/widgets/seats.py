"""What the play widgets of both games share: the seats, saving and loading, and the games before this."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic

from markupsafe import Markup

from venables.common.runs.players import Player, Roster
from venables.common.seats import (
    G,
    Match,
    Seating,
    checked_name,
    seating_of,
    set_seating,
    stored_name,
    stored_names,
)
from venables.common.widgets.controller import Controller
from venables.common.widgets.controls import WithDrawer, WithFile, WithPace
from venables.common.widgets.html import box, button, field, join, select, tag
from venables.common.words import listed
from venables.errors import VenablesError

# In a seat's list. No player's name is empty.
PERSON = ""


@dataclass
class _Sitting(Generic[G]):
    """A game that has been on the table.

    floor: how many of its steps came with it, and are not for Undo to take back one by one.
    proposal, why: while the widget asks who plays which side, the answer so far, and its reason to ask.
    """

    game: G
    floor: int = 0
    proposal: Seating | None = None
    why: str = ""


class WithSeats(WithFile, WithDrawer, WithPace, Generic[G]):
    """Each game carries its own seats and score, so saving, loading and Undo need no other bookkeeping."""

    roster: Roster[Any, Any]
    read_game: Callable[[Path], G]
    people_for: Callable[[G], Seating]  # a person in every seat

    def open_table(self, game: G, players: Iterable[Player]) -> None:
        """Begin with this game. `players` are offered beside the built-in ones."""
        built_in = map(self.roster.built_in.named, self.roster.names)
        offered = (*(who for who in built_in if who.can_play_here), *players)
        self.players: dict[str, Any] = {stored_name(who): who for who in offered}
        self._sittings: list[_Sitting[G]] = []
        self.begin(game)

    @abstractmethod
    def steps_in(self, game: G) -> int: ...

    @abstractmethod
    def undo_stop(self, floor: int) -> int | None:
        """How many steps Undo would keep; None if it has nothing to take back past the first `floor`."""

    @abstractmethod
    def rewind(self, steps: int) -> None: ...

    @abstractmethod
    def game_changed(self, game: G) -> None:
        """This game is now on the table."""

    def arranged(self, answer: Seating) -> Seating:
        """The seats to play with, once it has been said who plays which side."""
        return answer

    @property
    def asking(self) -> bool:
        """Whether it waits to hear who plays which side. Nothing moves meanwhile."""
        return self._sittings[-1].proposal is not None

    @property
    def seating(self) -> Seating:
        sitting = self._sittings[-1]
        seating = sitting.proposal or seating_of(sitting.game)
        assert seating
        return seating

    @property
    def match(self) -> Match:
        return self.seating.match or Match()

    @property
    def computers(self) -> dict[str, Any]:
        """By the side that each plays."""
        return {seat.side: self.players[seat.player] for seat in self.seating.seats if seat.player}

    def reseat(self, seating: Seating) -> None:
        sitting = self._sittings[-1]
        if self.asking:
            sitting.proposal = seating
        else:
            set_seating(sitting.game, seating)

    def begin(self, game: G, floor: int = 0) -> None:
        """Put a game on the table, with everyone back in their seat. Where that is in doubt, ask."""
        sitting, seating = _Sitting(game, floor), seating_of(game)
        if seating is None:
            sitting.proposal, sitting.why = self.people_for(game), "This game does not say who played it."
        elif absent := [seat for seat in seating.seats if seat.player and not self._finds(seat.player)]:
            names = listed(dict.fromkeys(repr(seat.player) for seat in absent), "or")
            sitting.proposal = seating.given_to({seat.side: None for seat in absent})
            sitting.why = f"This widget was not given the player {names}."
        elif seating.match is None:
            sitting.proposal, sitting.why = seating, "This game comes from a simulation."
        self._sittings.append(sitting)
        self.paused = self.drawer_is_open = False
        self.game_changed(game)

    def offer_seat(self, side: str) -> None:
        """Where only computers have played, propose that a person takes this side."""
        if not self.seating.has_person:
            sitting = self._sittings[-1]
            sitting.proposal = self.seating.given_to({side: None})
            sitting.why = "Computers have played it so far."

    def follow(self, earlier: "WithSeats[G]") -> None:
        """Let Undo lead back from this table's one game to another table's games."""
        (sitting,) = self._sittings
        if earlier.has_been_played():
            sitting.floor = self.steps_in(sitting.game)
            self._sittings = [*earlier._sittings, sitting]
            self.players = earlier.players | self.players

    def has_been_played(self) -> bool:
        return len(self._sittings) > 1 or self.steps_in(self._sittings[0].game) > 0

    def sittings(self) -> list[tuple[G, int]]:
        """Each game that Undo can reach, with the steps that came with it. `restore` takes them back."""
        return [(self._to_keep(sitting), sitting.floor) for sitting in self._sittings]

    def _to_keep(self, sitting: _Sitting[G]) -> G:
        """While a person is offered a seat, the computers must not play on after a reload."""
        seating = seating_of(sitting.game)
        if sitting.proposal and seating and not seating.has_person:
            return set_seating(copy(sitting.game), replace(seating, match=None))
        return sitting.game

    def restore(self, sittings: list[tuple[G, int]]) -> None:
        self._sittings = []
        for game, floor in sittings:
            self.begin(game, floor)

    def _finds(self, name: str) -> bool:
        """Whether this player is on offer. A tuned level is added to the list when it is first met."""
        if name not in self.players and self.roster.is_built_in(name):
            try:
                who = self.roster.player(name)
            except VenablesError:
                return False
            self.players[name] = self.players[who.name] = who
        return name in self.players

    def on_seat(self, place: str, choice: str) -> None:
        side, player = self.seating.seats[int(place)].side, None if choice == PERSON else self.players[choice]
        self.paused = False
        self._hand_over(self.seating.given_to(stored_names({side: player})))

    def on_name(self, place: str, text: str) -> None:
        side, name = self.seating.seats[int(place)].side, checked_name(text)
        is_back = any(name and seat.name == name for seat in self.seating.waiting)
        (self._hand_over if is_back else self.reseat)(self.seating.named(side, name))

    def _hand_over(self, seating: Seating) -> None:
        """The steps made so far stay with those who made them."""
        game = self._sittings[-1].game
        self.reseat(seating.succeeding(seating_of(game) or self.people_for(game), self.steps_in(game)))

    def on_seated(self, _: str) -> None:
        if self.asking:
            answer = self.arranged(replace(self.seating, match=self.match))
            self._sittings[-1].proposal = None
            self._hand_over(answer)

    def can_undo(self) -> bool:
        return len(self._sittings) > 1 or self.undo_stop(self._sittings[-1].floor) is not None

    def on_undo(self, _: str) -> None:
        """Back to a person's last move; with none in this game, back to the game before."""
        sitting = self._sittings[-1]
        stop = None if self.asking else self.undo_stop(sitting.floor)
        if stop is not None:
            self.rewind(stop)
            sitting.floor = min(sitting.floor, stop)
        elif len(self._sittings) > 1:
            self._sittings.pop()
            self.game_changed(self._sittings[-1].game)
        self.paused = not self.seating.has_person

    def on_cancel(self, _: str) -> None:
        if self.asking:
            self.on_undo("")

    def on_save(self, _: str) -> str:
        self.game.save(path := self.path_to_write())
        return f"Saved the game to {path}."

    def on_load(self, upload: str) -> str | None:
        path = self.path_to_read(upload)
        return self.take_up(self.read_game(path), str(path))

    def take_up(self, game: G, source: str) -> str | None:
        """Put a game from elsewhere on the table, and say so."""
        replaces_play = self.has_been_played()
        self.begin(game, self.steps_in(game) if replaces_play else 0)
        if self.asking:
            return None
        way_back = " Undo returns to the game that was here." if replaces_play else ""
        return f"Opened {source}.{way_back}"

    def match_buttons(self) -> Markup:
        new = button("New game", "new", primary=bool(self.game.outcome))
        return join(self.drawer_button("Setup"), button("Undo", "undo", enabled=self.can_undo()), new)

    def game_file_controls(self) -> Markup:
        return join(self.file_field(), button("Save", "save"), self.load_button())

    def player_options(self) -> dict[str, str]:
        return {PERSON: "a person", **{name: name for name in self.players}}

    def seat_select(self, label: str, place: int) -> Markup:
        chosen = self.seating.seats[place].player or PERSON
        return select(label, f"seat {place}", self.player_options(), chosen)

    def seat_controls(self) -> Markup:
        """For each seat, who sits there, and a person's name."""
        rows = []
        for place, seat in enumerate(self.seating.seats):
            label = seat.label
            name = None if seat.player else field("named", f"name {place}", seat.name, f"Name for {label}")
            rows.append(box("bar seat", self.seat_select(f"{label} is", place), name))
        return box("seats", *rows)

    def seat_question(self, standing: str) -> Markup:
        """`standing` says where the game has got to."""
        cancel = button("Cancel", "cancel") if len(self._sittings) > 1 else None
        return box(
            "note task question",
            tag("p", tag("b", "Who plays which side? "), f"{self._sittings[-1].why} {standing}"),
            self.seat_controls(),
            box("bar", button("Continue", "seated", primary=True), cancel),
            role="group",
            aria_label="Who plays which side?",
        )


class WithMatch(Controller):
    """A widget that opens a match as its guest, and keeps it when the players come back."""

    kept_match: WithSeats[Any] | None = None

    def open_match(self, table: WithSeats[Any]) -> str | None:
        earlier = self.kept_match
        self.guest = self.kept_match = table
        if earlier is None or not earlier.has_been_played():
            return None
        table.follow(earlier)
        return "Undo returns to the match that you left."

    def on_return(self, _: str) -> None:
        self.guest = self.kept_match

    def return_button(self) -> Markup | None:
        return button("Return to the match", "return") if self.kept_match else None
