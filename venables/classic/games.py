"""Games of Venables as DataFrames, and the way back from their rows."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import pandas as pd

from venables.classic.engine.game import Game, load, split_turns
from venables.classic.engine.rules import Rules
from venables.classic.kernel.levels import MAX_MOVES, MAX_TURNS
from venables.classic.players.judging import USUAL_NODES
from venables.classic.players.levels import MAX_NODES
from venables.classic.players.review import VERDICTS, Judgement, judge
from venables.classic.simulation.rebuild import rebuild, table_of_turns
from venables.classic.simulation.series import ClassicSeries
from venables.classic.simulation.starts import StartLike
from venables.common import checks
from venables.common.files.paths import PathLike
from venables.common.runs.partial import note_new_run
from venables.common.runs.players import PlayerLike
from venables.common.runs.runner import Run
from venables.common.runs.stored import StoredRow


def simulate(
    count: int,
    *,
    players: Sequence[PlayerLike] = ClassicSeries.default_players,
    seed: int | None = None,
    rules: Rules | None = None,
    swap_sides: bool = False,
    start: StartLike | None = None,
    max_turns: int = MAX_TURNS,
    max_moves: int = MAX_MOVES,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play many games, and return a DataFrame with a row for each.

    Game i of a seed is always the same game, however many are played and on however many workers.

    Args:
        count: How many games to play.
        players: Two levels' names, or functions of your own. The first takes the first side.
        seed: Decides the openings and the play. Without one, a fresh seed is picked and stored in the rows.
        rules: A variant of the game, as `vn.Rules`.
        swap_sides: Play each opening twice, once each way round. `count` still counts games.
        start: Where to begin, in place of a random opening: a game, a position or its line; a list of them,
            taken in rotation; or a function that takes a NumPy generator and returns one for each opening.
        max_turns: A game that reaches so many turns is cut off as "unfinished".
        max_moves: The same, for moves.
        workers: How many threads to use. By default, one for each core.
        executor: Any `concurrent.futures.Executor` to play the games on, such as a Dask cluster's.
        progress: Show a bar once the run has taken two seconds.

    Example:
        >>> games = vn.simulate(100, players=("greedy", "random"), seed=1, swap_sides=True)
        >>> int((games.winner == "greedy").sum())
        100
    """
    note_new_run()
    series = ClassicSeries(
        players, seed, rules, swap_sides, count, start=start, max_turns=max_turns, max_moves=max_moves
    )
    return Run([series], count, workers, executor, progress).collect()


def recreate(row: "pd.Series[Any] | Mapping[str, Any] | pd.DataFrame") -> Game:
    """The very game behind a row of `simulate`, played again in the engine.

    It raises if the game does not come out as the row says, rather than show another.

    Args:
        row: One row of the table, with all its columns.

    Example:
        >>> games = vn.simulate(5, players=("greedy", "random"), seed=1)
        >>> vn.recreate(games.iloc[3]).outcome.result
        'first'
    """
    return rebuild(StoredRow(ClassicSeries, row))


def turns(games: pd.DataFrame) -> pd.DataFrame:
    """A row for each turn of these games. Its `row` is the game's place in `games`, counted from 0.

    Args:
        games: A table from `simulate`, or some of its rows.

    Example:
        >>> games = vn.simulate(5, players=("greedy", "greedy"), seed=1)
        >>> len(vn.turns(games)) == int(games.turns.sum())
        True
    """
    return table_of_turns(games)


def review(game: Game | PathLike, *, nodes: int = USUAL_NODES) -> pd.DataFrame:
    """A row for each turn of a game, judged by the winning chances that it gave away.

    `before` and `after` are the mover's chances, with a draw as half, and `lost` is how much more the best
    line would have kept. The `verdict` is "good", or from 10, 20 and 30 points on "inaccuracy", "mistake" and
    "blunder". Those three come with a `better` line.

    Args:
        game: A game, or a saved game's file.
        nodes: The budget for each position, as in `evaluate`.

    Example:
        >>> vn.review(vn.scenario("win").game())[["side", "after", "verdict"]]
            side  after verdict
        0  first    1.0    good
    """
    game = load(game) if isinstance(game, str | os.PathLike) else checks.instance("game", game, Game)
    nodes, rows = checks.integer("nodes", nodes, 1, MAX_NODES), []
    for number, turn in enumerate(split_turns(game.history), start=1):
        *figures, better = judge(turn, game.rules, nodes)
        line = " ".join(result.move for result in turn)
        rows.append((number, turn[0].side.value, line, *figures, " ".join(better) or None))
    table = pd.DataFrame(rows, columns=["turn", "side", "line", *Judgement._fields])
    verdicts = pd.CategoricalDtype(list(reversed(VERDICTS)), ordered=True)
    return table.astype({"verdict": verdicts, "better": "string"})
