"""A game for any mix of people and computers."""

from collections.abc import Iterable, Sequence
from functools import partial

from markupsafe import Markup

from venables.common.drawing.look import Look
from venables.common.lessons.desk import Desk
from venables.common.seats import Seating, against, seating_of, set_seating
from venables.common.widgets.controller import Observed, Part
from venables.common.widgets.controls import Pace
from venables.common.widgets.files import Files
from venables.common.widgets.html import box, join, row
from venables.common.widgets.match import MatchController
from venables.common.widgets.ownership import identified
from venables.common.widgets.rule_picker import rules_line
from venables.common.widgets.seats import Seats
from venables.tirnoval.engine.choices import Decision
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.kind import TIRNOVAL_KIND
from venables.tirnoval.players.lookup import Player
from venables.tirnoval.widgets.match import (
    counted_seating,
    people_at,
    who_sits_where,
)
from venables.tirnoval.widgets.next_game import FIRST_OPPONENT, NextGame
from venables.tirnoval.widgets.phases import Phases, Questions
from venables.tirnoval.widgets.replay import ReplayController
from venables.tirnoval.widgets.table import Table, TableAppearance, observed


class _SeatedDecider:
    """People and computers decide for their own colors."""

    def __init__(self, seats: Seats[Game]) -> None:
        self._seats, self.questions = seats, Questions()

    def is_live(self, game: Game) -> bool:
        return not game.outcome and not self._seats.asking

    def asks_person(self, game: Game, decision: Decision) -> bool:
        is_computers = decision.kind != "roll" and decision.color in self._seats.computers
        return not is_computers and self.questions.is_put(game, decision)

    def decide_unasked(self, game: Game, decision: Decision) -> None:
        if decision.kind != "roll" and decision.color in self._seats.computers:
            self._seats.computers[decision.color].act(game)
        else:
            game.decide()


class PlayController(MatchController[Game]):
    """A seat's score is the number of games that it has won."""

    label = "Tirnoval game"

    def __init__(
        self,
        game: Game,
        look: Look,
        pace: Pace,
        files: Files,
        players: Iterable[Player] = (),
        *,
        desk: Desk | None = None,
        shows_learner: bool = False,
    ) -> None:
        super().__init__(TIRNOVAL_KIND, game, players, pace, files, desk, shows_learner)
        self._appearance, self._decider = TableAppearance(look), _SeatedDecider(self.seats)
        self.phases, self._next_game = Phases(game, self._decider, pace, warns=True), NextGame(self.seats)

    def parts(self) -> Sequence[Part]:
        return *super().parts(), self._appearance, self._decider.questions, self.phases, self._next_game

    def observed(self) -> Observed:
        return observed(self.game)

    def tick_delay(self) -> int | None:
        return self.phases.tick_delay()

    def next_rules(self) -> Rules:
        return self._next_game.rule_picker.confirmed()

    def _deal(self) -> None:
        opener, counted = self._next_game.opener, counted_seating(self.game, self.seats.seating)
        self._start(self._next_game.deal(counted, replaces=self._is_untouched()))
        self._next_game.opener = opener  # a color that sits out a game keeps its place in the order

    def _game_changed(self) -> None:
        self._next_game = NextGame(self.seats)
        self._game_rewound()

    def _game_rewound(self) -> None:
        self.phases = Phases(self.game, self._decider, self._pace, warns=True)

    def _replay_with_review(self) -> ReplayController:
        play_on = partial(play_from, desk=self._desk)
        return ReplayController(
            self.game, self._appearance.look, Pace(), self._files, play_on, reviewing=True
        )

    def _first_game(self, seating: Seating) -> Game:
        game = self.game
        dice = "hand" if course_of(game).by_hand else "seeded"
        return set_seating(Game(game.colors, rules=game.rules, board=game.board, dice=dice), seating)

    def render(self) -> Markup:
        game, seating = self.game, self.seats.seating
        table = Table(game, self.phases.shown, self._appearance, self.phases.question(), self.phases.at_stake)
        if self.seats.asking:
            state = course_of(game).state
            standing = str(state.outcome or f"It is {state.name(state.seat)}'s turn.")
            return box("tirnoval", table.board(), box("aside", self.seats.question(standing), table.story()))
        if self.phases.is_caught_up:  # a win counts once it has been shown
            seating = counted_seating(game, seating)
        bar = box(
            "bar",
            box("state muted score", who_sits_where(map(seating.at, game.colors), self.seats.match)),
            self._buttons(is_over=bool(game.outcome) and self.phases.is_caught_up),
        )
        menu = self._menu.render(*self._menu_rows(), self._learner_row())
        board = box("tirnoval", table.board(), table.aside())
        return join(self._learner_bar(), bar, menu, rules_line(game.rules), board)

    def _menu_rows(self) -> list[Markup]:
        asking, section = self._decider.questions.switch(), self._menu.section
        return [
            *self._next_game.company_rows(),
            section("Colors, rules and dice of the new game", *self._next_game.detail_rows()),
            section("Names and seats in this game", row("", self.seats.render())),
            section("Save or load", row("", self._file_controls())),
            section("Look and pace", row("", self._appearance.switches(), asking, self._pace_controls())),
        ]


def first_match(desk: Desk, look: Look, pace: Pace, files: Files) -> PlayController:
    """The learner against a gentle opponent."""
    game = Game()
    seating = against(FIRST_OPPONENT, people_at(game))
    return PlayController(set_seating(game, seating), look, pace, files, desk=desk)


def play_from(game: Game, look: Look, pace: Pace, files: Files, desk: Desk | None = None) -> PlayController:
    """A match that a replay begins. People play a game that has no seats."""
    match = PlayController(
        set_seating(game, seating_of(identified(TIRNOVAL_KIND, game)) or people_at(game)),
        look,
        pace,
        files,
        desk=desk,
    )
    match.seats.offer(game.position.to_move)
    return match
