"""What a match of either game does with its parts: new games, Undo, saving and loading."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import Generic

from markupsafe import Markup

from venables.common.files.formats import read_json
from venables.common.game_kind import GameKind
from venables.common.lessons.desk import Desk
from venables.common.lessons.learner import Learner
from venables.common.options import RuleSet
from venables.common.runs.players import Player
from venables.common.seats import G, Match, Seat, Seating, seating_of, set_seating
from venables.common.widgets.controller import Actions, Controller, Part, Preferences
from venables.common.widgets.controls import Menu, Pace
from venables.common.widgets.files import Files
from venables.common.widgets.history import MatchGame
from venables.common.widgets.html import button, join, wide_only
from venables.common.widgets.learners import LearnerBar, LearnerEvents
from venables.common.widgets.ownership import identified
from venables.common.widgets.scorekeeper import Scorekeeper
from venables.common.widgets.seats import Seats


class MatchController(Controller, Generic[G]):
    """A game adds its board, and the way that its next game is dealt. The `desk` has its learner."""

    def __init__(
        self,
        kind: GameKind[G],
        game: G,
        players: Iterable[Player],
        pace: Pace,
        files: Files,
        desk: Desk | None,
        shows_learner: bool,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._kind, self._pace, self._files = kind, pace, files.named(kind.file_name)
        self._menu = Menu()
        self.seats = Seats(
            kind,
            game,
            players,
            self._player_chosen,
            lambda seat: self.scorekeeper.is_bound_to_name(seat),
            seed,
            self._check_player,
        )
        self._desk = desk
        self.scorekeeper: Scorekeeper[G] = Scorekeeper(kind, self.seats, desk, self._shows_aid)
        self.scorekeeper.settle()
        # Whose match is on the board, and the games of those who have left it.
        self._owner = desk.learner if desk else None
        self._put_aside: list[tuple[Learner, list[MatchGame[G]]]] = []
        events = LearnerEvents(resume=self._change_learner)
        self._learner = LearnerBar(desk, files, events, offers_file=False) if desk and shows_learner else None

    @property
    def game(self) -> G:
        return self.seats.history.current.game

    def parts(self) -> Sequence[Part]:
        learner = [self._learner] if self._learner else []
        return *learner, self.scorekeeper, self.seats, self._pace, self._files, self._menu

    def actions(self) -> Actions:
        return {
            "new": self._new_game,
            "undo": self._undo,
            "cancel": self._cancel,
            "save": self._save,
            "load": self._load,
            "review": lambda _: self.show_guest(self._replay_with_review()),
        }

    @abstractmethod
    def next_rules(self) -> RuleSet:
        """Those that the next game would have."""

    @abstractmethod
    def _deal(self) -> None:
        """Start the next game of the match."""

    @abstractmethod
    def _game_changed(self) -> None:
        """Another game is on the board."""

    @abstractmethod
    def _game_rewound(self) -> None: ...

    @abstractmethod
    def _replay_with_review(self) -> Controller: ...

    @abstractmethod
    def _first_game(self, seating: Seating) -> G:
        """A fresh game like the present one, which begins a match in these seats."""

    def come_back(self) -> None:
        self.scorekeeper.settle()

    def _change_learner(self) -> None:
        """Undo never leads from one learner's games to another's. A newcomer meets the same opponents."""
        assert self._desk
        assert self._owner
        self._put_aside.append((self._owner, self.seats.history.games))
        self._owner, progress = self._desk.learner, self._desk.progress
        own = next((it for it in self._put_aside if progress.continues(it[0].progress)), None)
        if own:
            self._put_aside.remove(own)
            self.seats.history.games = own[1]
        else:
            seats = tuple(
                Seat(seat.side, seat.player, shield=seat.shield) for seat in self.seats.seating.seats
            )
            self.seats.history.games = [MatchGame(self._first_game(Seating(seats, Match())))]
        self._pace.paused = self._menu.is_open = False
        self._game_changed()

    def _learner_bar(self) -> Markup:
        return join(self._learner.render() if self._learner else None, self.scorekeeper.render())

    def _learner_row(self) -> Markup | None:
        return self._learner.menu_row() if self._learner else None

    def _shows_aid(self) -> bool:
        return False

    def _check_player(self, player: Player) -> None:
        """Refuses one that cannot play this game."""

    def _player_chosen(self) -> None:
        self._pace.paused = False

    def _start(self, game: G, floor: int = 0) -> None:
        self.seats.history.games.append(self.seats.seated(game, floor))
        self._pace.paused = self._menu.is_open = False
        self._game_changed()

    def _new_game(self, _: str) -> None:
        if not self.seats.asking:
            self._deal()

    def _is_untouched(self) -> bool:
        """Whether nobody has begun to play this game. One that is set up in its place takes its number."""
        game = self.game
        return not game.outcome and self._kind.undo_stop(game, self.seats.seating, 0) is None

    def _undo(self, _: str) -> None:
        """Back to a person's last move; with none in this game, back to the game before."""
        history = self.seats.history
        if history.take_back_steps():
            self._game_rewound()
        elif len(history.games) > 1:
            history.games.pop()
            self._game_changed()
        self._pace.paused = not self.seats.seating.has_person

    def _cancel(self, _: str) -> None:
        if self.seats.asking:
            self._undo("")

    def _save(self, _: str) -> str:
        game = self.game
        game.save(path := self._files.path_to_write())
        return f"Saved the game to {path}."

    def _load(self, value: str) -> str | None:
        path = self._files.path_to_read(value)
        return self.open_game(read_json(path, self._kind.game_from), str(path))

    def open_game(self, game: G, source: str) -> str | None:
        """Put a game from elsewhere on the board, and say so."""
        replaces_play = self.seats.history.has_been_played()
        self._start(identified(self._kind, game), self._kind.step_count(game) if replaces_play else 0)
        self.scorekeeper.settle()
        if self.seats.asking:
            return None
        way_back = " Undo returns to the game that was here." if replaces_play else ""
        return f"Opened {source}.{way_back}"

    def follow(self, earlier: "MatchController[G]") -> bool:
        """Let Undo lead back to another match, if that has been played in. Says whether it has."""
        if not earlier.seats.history.has_been_played():
            return False
        self.seats.history.follow(earlier.seats.history)
        self.seats.players = earlier.seats.players | self.seats.players
        return True

    def aids_in_use(self) -> Preferences:
        """The switches that are on to help the person who plays."""
        return {}

    def last_game(self) -> G | None:
        """The latest in which a step has been made."""
        games = (entry.game for entry in reversed(self.seats.history.games))
        return next((game for game in games if self._kind.step_count(game)), None)

    def games_to_keep(self, latest: int, under_way: int) -> list[tuple[G, int]]:
        """So many of the games that Undo can reach, each with the steps that came with it, for `restore`."""
        games = self.seats.history.games
        left = [
            it for it in games[:-latest] if not it.game.outcome and self._kind.step_count(it.game) > it.floor
        ]
        return [(_to_keep(entry), entry.floor) for entry in (*left[-under_way:], *games[-latest:])]

    def restore(self, kept: Sequence[tuple[G, int]]) -> None:
        self.seats.history.games = [self.seats.seated(game, floor) for game, floor in kept]
        self.scorekeeper.settle()
        self._game_changed()

    def _buttons(self, *, is_over: bool, leads_on: bool = False) -> Markup:
        """A match that `leads_on` has its blue button elsewhere."""
        undo = button("Undo", "undo", enabled=self.seats.history.can_undo())
        new, pause = button("New game", "new"), self._pace.pause_button()
        if is_over:
            return join(undo, button("Review", "review", primary=not leads_on), new, self._menu.button())
        is_watched = self._pace.paused or not self.seats.seating.has_person
        return join(pause if is_watched else None, undo, wide_only(new), self._menu.button())

    def _pace_controls(self) -> Markup:
        return join(self._pace.select(), self._pace.pause_button() if self.seats.seating.has_person else None)

    def _file_controls(self) -> Markup:
        return join(self._files.name_field(), button("Save", "save"), self._files.load_button())


def _to_keep(entry: MatchGame[G]) -> G:
    """While a person is offered a seat, the computers must not play on after a reload."""
    seating = seating_of(entry.game)
    if entry.proposal and seating and not seating.has_person:
        return set_seating(copy(entry.game), replace(seating, match=None))
    return entry.game


class GuestMatch(Part, Generic[G]):
    """A match that another widget opens as its guest, and keeps when the players come back."""

    def __init__(self, show: Callable[[Controller | None], None]) -> None:
        self._show = show
        self.kept: MatchController[G] | None = None

    def open(self, match: MatchController[G]) -> str | None:
        earlier, self.kept = self.kept, match
        self._show(match)
        return "Undo returns to the match that you left." if earlier and match.follow(earlier) else None

    def actions(self) -> Actions:
        return {"return": lambda _: self._show(self.kept)}

    def return_button(self) -> Markup | None:
        return button("Return to the match", "return") if self.kept else None
