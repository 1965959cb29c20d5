"""Many games of Tirnoval as a DataFrame, and the way back from its rows."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import pandas as pd

from venables.common import checks
from venables.common.files.paths import PathLike
from venables.common.judgement import VERDICTS
from venables.common.runs.partial import note_new_run
from venables.common.runs.players import PlayerLike
from venables.common.runs.runner import Run
from venables.common.runs.stored import StoredRow
from venables.tirnoval.coach.judging import judge
from venables.tirnoval.engine.board import Board
from venables.tirnoval.engine.game import Game, course_of, load
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.simulation.rebuild import rebuild
from venables.tirnoval.simulation.series import MAX_ROUNDS, TirnovalSeries
from venables.tirnoval.simulation.tables import table_of_turns


def simulate(
    count: int,
    *,
    players: Sequence[PlayerLike] = TirnovalSeries.default_players,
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
    """Play many games, and return a DataFrame with a row for each. A `result` is the winner's seat.

    Args:
        count: How many games to play.
        players: One to five built-in players' names, or functions of your own.
        colors: One for each player. By default they sit clockwise from green.
        seed: Decides the dice and the play. Without one, a fresh seed is picked and stored in the rows.
        rules: A variant of the game, as `tirnoval.Rules`.
        board: A layout of your own.
        swap_sides: Move the players one seat along for each game. A full rotation shares its dice.
        max_rounds: A game that reaches so many rounds is cut off as "unfinished".
        workers: How many of the executor's workers to keep busy.
        executor: Any `concurrent.futures.Executor`. Only one of processes uses more than one core.
        progress: Show a bar once the run has taken two seconds.

    Example:
        >>> games = tirnoval.simulate(3, players=("rush", "builder", "planner"), seed=1, swap_sides=True)
        >>> list(games.first_player)
        ['rush', 'builder', 'planner']
    """
    note_new_run()
    series = TirnovalSeries(
        players, seed, rules, swap_sides, count, colors=colors, board=board, max_rounds=max_rounds
    )
    return Run([series], count, workers, executor, progress).collect()


def recreate(row: "pd.Series[Any] | Mapping[str, Any]", *, players: Sequence[PlayerLike] = ()) -> Game:
    """The very game behind a row of `simulate`. It raises if the game does not come out as the row says.

    Args:
        row: One row of the table, with all its columns.
        players: Your own players, for a row of format version 1. Later rows hold their decisions.

    Example:
        >>> games = tirnoval.simulate(2, seed=1)
        >>> tirnoval.recreate(games.iloc[1]).outcome.reason
        'center'
    """
    return rebuild(StoredRow(TirnovalSeries, row, players))


def turns(games: pd.DataFrame) -> pd.DataFrame:
    """A row for each turn of these games. `row` is the game's place in `games`, and `turn` counts from 1.

    - side, player, color: who played it.
    - target, army, recruits: the tile attacked, the marbles at hand before, and those that joined there.
    - resistance, odds, roll: what had to be removed after any defense, the chance of that, and the die.
    - captured, carried: whether the tile fell, and how many marbles went on to it.
    - center_left: the marbles in the center after the turn.

    A pass has no target. The games are played again, and may have a million turns in all.

    Args:
        games: A table from `tirnoval.simulate` or `read_games`, or some of its rows.

    Example:
        >>> games = tirnoval.simulate(5, seed=1)
        >>> len(tirnoval.turns(games)) == int(games.turns.sum())
        True
    """
    return table_of_turns(games)


def review(game: Game | PathLike) -> pd.DataFrame:
    """A row for each turn of a game, with a verdict on its target and on what it carried.

    The `verdict` is "good", "mistake" or "blunder", and `comment` says why. The last two have a `reason`:
    "detour" or "long odds", for which `better` is a tile, or "army left behind", for which it is the number
    of marbles to carry. `lost` is how many turns later the win is then expected. A turn that is not over
    has no verdict.

    Args:
        game: A game, or a saved game's file.

    Example:
        >>> game = tirnoval.Game(["green", "blue"], seed=1)
        >>> _ = game.play("1D", roll=4)
        >>> tirnoval.review(game)[["turn", "side", "verdict"]]
           turn   side verdict
        0     1  green    good
    """
    if isinstance(game, str | os.PathLike):
        game = load(game)
    game = checks.instance("game", game, Game, "For a row of a table, pass tirnoval.recreate(row).")
    rows = []
    for number, turn in enumerate(course_of(game).turns(), start=1):
        state, judged = turn[0].before, judge(turn)
        better = str(judged.better[0]) if judged.better else None
        rows.append({"turn": number, "side": state.colors[state.seat], **judged._asdict(), "better": better})
    table = pd.DataFrame(rows, columns=["turn", "side", "verdict", "reason", "better", "lost", "comment"])
    texts = dict.fromkeys(("reason", "better", "comment"), "string")
    return table.astype(
        {"verdict": pd.CategoricalDtype(list(VERDICTS), ordered=True), "lost": float, **texts}
    )
