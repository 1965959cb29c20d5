"""`tirnoval.simulate`: many games as a DataFrame, on the shared runner."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from venables.common import checks
from venables.common.options import options_of, resolve_rules
from venables.common.runs import seeds
from venables.common.runs.results import MAX_ROUNDS, REASONS, SEATS
from venables.common.runs.runner import Run
from venables.common.runs.stored import StoredRow
from venables.errors import VenablesError
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import CENTER, NAMES, Board, layout_of, resolve_board
from venables.tirnoval.engine.course import roll_of
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.rules import Rules, clockwise, listed_colors
from venables.tirnoval.engine.state import State
from venables.tirnoval.players.lookup import Player, PlayerLike, draw_for, player
from venables.tirnoval.players.strategies import STRATEGIES

FORMAT_VERSION = 1
DEFAULT_PLAYERS = ("rush", "builder")
# The winner's seat or -1, the reason's index, then rounds, turns, the score, and marbles displaced.
Figures = tuple[int, int, int, int, int, int]


@dataclass(frozen=True)
class Series:
    players: tuple[Player, ...]
    colors: tuple[str, ...]
    seed: int
    rules: Rules
    board: Board
    swap_sides: bool
    max_rounds: int

    releases_gil = False

    def prepare(self) -> None:
        """Nothing is compiled."""

    def opening(self, index: Any) -> Any:
        return index // len(self.players) if self.swap_sides else index

    def seated(self, index: int) -> tuple[Player, ...]:
        shift = index % len(self.players) * self.swap_sides
        return self.players[shift:] + self.players[:shift]

    def play(self, first: int, count: int) -> list[Figures]:
        quick = not any(who.function for who in self.players)
        states = (
            self._quickly(index) if quick else course_of(self.game(index)).state
            for index in range(first, first + count)
        )
        return [self.figures(state) for state in states]

    def game(self, index: int) -> Game:
        game = Game(self.colors, rules=self.rules, board=self.board, seed=self.seed)
        course, seated = course_of(game), self.seated(index)
        course.number = self.opening(index)
        while not game.outcome and course.state.round <= self.max_rounds:
            if course.state.phase == "roll":
                game.decide()
            else:
                seated[turn.decider(course.state)].act(game)
        return game

    def _quickly(self, index: int) -> State:
        """The same game as `game`, without its checks and history."""
        state = State(self.colors, self.rules, self.board)
        strategies = [STRATEGIES[who.name] for who in self.seated(index)]
        dice, play = (
            seeds.Stream(self.seed, self.opening(index), purpose) for purpose in (seeds.DICE, seeds.PLAY)
        )

        def draw() -> int:
            return draw_for(play, state)

        while not state.outcome and state.round <= self.max_rounds:
            if state.phase == "roll":
                turn.apply(state, roll_of(dice, state))
            else:
                turn.apply(state, strategies[turn.decider(state)](state, draw))
        return state

    def figures(self, state: State) -> Figures:
        outcome = state.outcome
        seat = state.colors.index(outcome.winner) if outcome and outcome.winner else -1
        reason = REASONS.index(outcome.reason if outcome else "unfinished")
        return (
            seat,
            reason,
            min(state.round, self.max_rounds),
            state.turns,
            state.score(0),
            sum(state.displaced),
        )

    def frame(self, first: int, chunks: list[list[Figures]]) -> pd.DataFrame:
        seat, reason, *counts = (
            np.array([row for chunk in chunks for row in chunk], np.int64).reshape(-1, 6).T
        )
        index, size = np.arange(first, first + len(seat)), len(self.players)
        names = list(dict.fromkeys(who.name for who in self.players))
        codes = np.array([names.index(who.name) for who in self.players])

        def coded(values: Any, categories: Sequence[str]) -> Any:
            return pd.Categorical.from_codes(values, pd.Index(categories, dtype=str))

        def sitting(at: Any) -> Any:
            return codes[(at + index * self.swap_sides) % size]

        rounds, turns, score, displaced = counts
        constants = {
            **asdict(self.rules),
            "duels": self.rules.duels or "off",
            "colors": " ".join(self.colors),
        }
        constants |= {"players": size, "max_rounds": self.max_rounds, "format_version": FORMAT_VERSION}
        if self.board != Board.default():
            constants["board"] = " ".join(layout_of(self.board))
        return pd.DataFrame(
            {
                "seed": np.full(len(index), self.seed),
                "game": index,
                **{f"{SEATS[at]}_player": coded(sitting(at), names) for at in range(size)},
                "result": coded(seat % (size + 1), [*SEATS[:size], "unfinished"]),
                "winner": coded(np.where(seat < 0, -1, sitting(seat)), names),
                "reason": coded(reason, REASONS),
                "rounds": rounds,
                "turns": turns,
                "score": np.where((seat == 0) & (size == 1), score, np.nan),
                "displaced": displaced,
                "opening": self.opening(index),
                **{
                    name: coded(index * 0, [value]) if isinstance(value, str) else np.full(len(index), value)
                    for name, value in constants.items()
                },
            }
        )


def new_series(
    players: object,
    seed: object,
    rules: object,
    *,
    colors: object = None,
    board: object = None,
    swap_sides: object = False,
    max_rounds: object = MAX_ROUNDS,
) -> Series:
    if not isinstance(players, tuple | list):
        raise VenablesError(
            f'players must be a list, such as ("rush", "builder"), not {checks.shown(players)}.'
        )
    listed = listed_colors(len(players) if colors is None else colors)
    if len(listed) != len(players):
        raise VenablesError(f"There are {len(players)} players, but {len(listed)} colors.")
    by_color = dict(zip(listed, map(player, players), strict=True))
    distinct = set(by_color.values())
    if len({who.name for who in distinct}) < len(distinct):
        raise VenablesError(
            "Two different players have one name. Rename one with tirnoval.player(f, name=...)."
        )
    return Series(
        tuple(by_color[color] for color in clockwise(listed)),
        clockwise(listed),
        seeds.resolve(seed),
        resolve_rules(Rules, rules),
        resolve_board(board),
        checks.flag("swap_sides", swap_sides),
        checks.integer("max_rounds", max_rounds, 1, 10**6),
    )


def simulate(
    count: int,
    *,
    players: Sequence[PlayerLike] = DEFAULT_PLAYERS,
    colors: Sequence[str] | None = None,
    seed: int | None = None,
    rules: Rules | None = None,
    board: Board | None = None,
    swap_sides: bool = False,
    max_rounds: int = MAX_ROUNDS,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play `count` games, and return a row for each. Its `result` is the winner's seat, or "unfinished".

    players, colors: one to five of each. Without colors, they sit clockwise from green.
    swap_sides: move the players one seat along for each game; a full rotation shares one `opening`, its dice.
    executor, workers: the games are plain Python, so only an executor of processes uses more than one core.
    """
    series = new_series(
        players, seed, rules, colors=colors, board=board, swap_sides=swap_sides, max_rounds=max_rounds
    )
    return Run(series, count, workers, executor, progress).collect()


def recreate(
    row: "pd.Series[Any] | Mapping[str, Any]",
    *,
    players: Sequence[PlayerLike] = (),
) -> Game:
    """The game behind a row. Pass any `players` of your own that the run had."""
    stored = StoredRow(row, FORMAT_VERSION)
    colors = str(stored["colors"]).split()
    own = {who.name: who for who in map(player, players)}
    in_any_case = {name.casefold(): who for name, who in own.items()}
    names = [stored[f"{seat}_player"] for seat in SEATS[: len(colors)]]
    rules = Rules(**{name: stored[name] for name in options_of(Rules)})
    seed = checks.integer("seed", stored["seed"], 0)
    seated = [own.get(name) or in_any_case.get(str(name).casefold(), name) for name in names]
    for name in seated:
        if isinstance(name, str) and name.casefold() not in STRATEGIES:
            raise VenablesError(f"{name!r} is a player of your own. Pass it back, as players=[...].")
    layout = stored.optional("board")
    board = Board(dict(zip(NAMES[:CENTER], str(layout).split(), strict=False))) if layout else None
    series = new_series(seated, seed, rules, colors=colors, board=board, max_rounds=stored["max_rounds"])
    game = series.game(checks.integer("opening", stored["opening"], 0))
    rebuilt = StoredRow(series.frame(0, [[series.figures(course_of(game).state)]]), FORMAT_VERSION)
    stored.confirm(
        {name: rebuilt[name] for name in ("result", "reason", "rounds", "turns", "score", "displaced")}
    )
    return game
