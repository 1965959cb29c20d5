"""A series of Tirnoval games."""

import json
import os
from functools import partial

import numpy as np

from venables.common import checks
from venables.common.options import stored_options
from venables.common.runs import seeds
from venables.common.runs.series import Array, Cell, Series, Tally
from venables.errors import VenablesError
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import Board, layout_of, resolve_board
from venables.tirnoval.engine.choices import word_for
from venables.tirnoval.engine.course import roll_of
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.record import to_record
from venables.tirnoval.engine.rules import Rules, clockwise, listed_colors
from venables.tirnoval.engine.state import State
from venables.tirnoval.players.lookup import ROSTER, Player, draw_for, seats_asked
from venables.tirnoval.players.strategies import STRATEGIES
from venables.tirnoval.simulation.schema import REASONS, SCHEMA

# Where a game is cut off, unless the caller says otherwise.
MAX_ROUNDS = 1_000

_FIGURES = {"result": "i8", "reason": "i8", "rounds": "i8", "turns": "i8", "score": "f8", "displaced": "i8"}


class TirnovalSeries(Series[Game]):
    schema = SCHEMA
    roster = ROSTER
    rules: Rules
    players: tuple[Player, ...]
    default_players = ("rush", "builder")
    tally_type = np.dtype(list(_FIGURES.items()))

    def set_up(self, colors: object = None, board: object = None, max_rounds: object = MAX_ROUNDS) -> None:
        listed = listed_colors(len(self.players) if colors is None else colors)
        if len(listed) != len(self.players):
            raise VenablesError(f"There are {len(self.players)} players, but {len(listed)} colors.")
        self.colors = clockwise(listed)
        self.players = tuple(self.players[listed.index(color)] for color in self.colors)
        self.board = Board.load(board) if isinstance(board, str | os.PathLike) else resolve_board(board)
        self.max_rounds = checks.integer("max_rounds", max_rounds, 1, 10**6)

    def in_engine(self, index: int) -> Game:
        game, seated = self.new_game(index), self.seated(self.players, index)
        for seat in seats_asked(game, self.max_rounds):
            seated[seat].act(game)
        return game

    def new_game(self, index: int) -> Game:
        game = Game(self.colors, rules=self.rules, board=self.board, seed=self.seed)
        course_of(game).number = self.opening(index)
        return game

    def play_built_in(self, first: int, count: int) -> Array:
        tallies = [self._tally(self._last_state(index)) for index in range(first, first + count)]
        return np.array(tallies, self.tally_type)

    def _last_state(self, index: int) -> State:
        """The same game as `in_engine` plays, without its checks and history."""
        state = State(self.colors, self.rules, self.board)
        turn.begin_turn(state)
        strategies = [STRATEGIES[who.name] for who in self.seated(self.players, index)]
        dice, play = (seeds.Stream(self.seed, self.opening(index), use) for use in (seeds.DICE, seeds.PLAY))
        draw = partial(draw_for, play, state)
        while not state.outcome and state.round <= self.max_rounds:
            if state.phase == "roll":
                turn.apply(state, roll_of(dice, state))
            else:
                turn.apply(state, strategies[turn.decider(state)](state, draw))
        return state

    def tally_of(self, game: Game) -> Tally:
        return self._tally(course_of(game).state)

    def _tally(self, state: State) -> tuple[float, ...]:
        outcome, unfinished = state.outcome, len(state.colors)
        return (
            state.colors.index(outcome.winner) if outcome and outcome.winner else unfinished,
            REASONS.index(outcome.reason if outcome else "unfinished"),
            min(state.round, self.max_rounds),
            state.turns,
            outcome.score if outcome and outcome.score is not None else np.nan,
            sum(state.displaced),
        )

    def script_of(self, game: Game) -> str:
        """Every decision but the rolls, which follow from the seed."""
        steps = course_of(game).steps
        return " ".join(word_for(step.choice) for step in steps if step.asked and step.before.phase != "roll")

    def figures(self, tallies: Array) -> dict[str, Array]:
        return {name: tallies[name] for name in _FIGURES}

    def settings(self, index: Array) -> dict[str, Cell]:
        settings: dict[str, Cell] = {
            "colors": " ".join(self.colors),
            "players": len(self.players),
            "max_rounds": self.max_rounds,
        }
        if self.board != Board.default():
            settings["board"] = " ".join(layout_of(self.board))
        return settings

    @classmethod
    def row_of(cls, game: Game) -> dict[str, Cell]:
        """It carries its record: people may roll a real die, construct a position, or stop at any point."""
        course, stand_ins = course_of(game), cls.default_players[:1] * len(game.colors)
        max_rounds = max(MAX_ROUNDS, course.state.round)
        series = cls(
            stand_ins, course.seed, game.rules, colors=game.colors, board=game.board, max_rounds=max_rounds
        )
        return {
            "seed": course.seed,
            "opening": course.number,
            **series.cells_of(series.tally_of(game)),
            **stored_options(game.rules),
            **series.settings(np.array([course.number])),
            "record": json.dumps(to_record(course, None), separators=(",", ":")),
            "decision_path": series.script_of(game),
        }
