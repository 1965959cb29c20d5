"""Games of Venables as DataFrames, and the way back from their rows."""

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

import pandas as pd

from venables.classic.coach.judging import judge, with_chances
from venables.classic.coach.sight import USUAL_SHIFTS, Sight, in_moves, in_shifts
from venables.classic.drawing.seated import seated_style
from venables.classic.drawing.style import Style
from venables.classic.engine.game import Game, load, split_turns
from venables.classic.engine.rules import Rules
from venables.classic.kernel.levels import MAX_MOVES, MAX_TURNS
from venables.classic.master import verdicts as masters_review
from venables.classic.players.levels import MAX_NODES
from venables.classic.players.refusals import check_master_plays
from venables.classic.simulation import tables
from venables.classic.simulation.rebuild import rebuild
from venables.classic.simulation.replays import GamesToReplay
from venables.classic.simulation.series import ClassicSeries
from venables.classic.simulation.starts import StartLike
from venables.common import checks
from venables.common.files.paths import PathLike
from venables.common.judgement import VERDICTS
from venables.common.runs.partial import note_new_run
from venables.common.runs.players import PlayerLike
from venables.common.runs.runner import Run
from venables.common.runs.stored import StoredRow
from venables.common.seats import seating_of
from venables.errors import VenablesError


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
    """The very game behind a row of `simulate` or `read_games`, played again in the engine.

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
        games: A table from `simulate` or `read_games`, or some of its rows.

    Example:
        >>> games = vn.simulate(5, players=("greedy", "greedy"), seed=1)
        >>> len(vn.turns(games)) == int(games.turns.sum())
        True
    """
    return tables.table_of_turns(games)


def moves(games: pd.DataFrame) -> pd.DataFrame:
    """A row for each move of these games. `row` and `turn` are those of `turns`.

    `step` counts the moves of a turn from 1, and `move` is the cell. The move `moved` so many pieces, made
    so many `captures` and `sacrifices`, and perhaps `ends_turn`.

    Args:
        games: A table from `simulate` or `read_games`, or some of its rows.

    Example:
        >>> games = vn.simulate(5, players=("greedy", "greedy"), seed=1)
        >>> len(vn.moves(games)) == int(games.moves.sum())
        True
    """
    return tables.table_of_moves(games)


def positions(games: pd.DataFrame, *, turn: int | None = None, nodes: int = 20_000) -> pd.DataFrame:
    """A row for the start of each turn, with the line of its `position`. `row` and `turn` are as in `turns`.

    The features are as the side to move sees them:

    - own_pieces, enemy_pieces: how many each side has.
    - contacts: the pairs of an own piece and an enemy that are neighbors.
    - mobility: the cells of the ICC that would move a piece, wherever the cursor is.
    - shortest_capture, most_captures: the fewest moves that capture, if any do, and the most taken at once.
    - shortest_threat, most_threatened: the same for the enemy, if it were to move.
    - states: how many states of the turn were searched. If that equals `nodes`, there may be more captures.

    Args:
        games: A table from `simulate` or `read_games`, or some of its rows.
        turn: Only this turn of each game, counted from 1. With 1, the rows are the deals.
        nodes: The most states to search for captures, as in `best_turns`.

    Example:
        >>> deals = vn.positions(vn.simulate(5, seed=17), turn=1)
        >>> deals.position[0] == str(vn.Game.new(seed=17).position)
        True
    """
    turn = None if turn is None else checks.integer("turn", turn, 1, 2**31 - 1)
    return tables.table_of_positions(games, turn, checks.integer("nodes", nodes, 1, MAX_NODES))


def review(
    game: Game | PathLike | pd.DataFrame,
    *,
    shifts: int | None = None,
    sight: int | None = None,
    nodes: int | None = None,
) -> pd.DataFrame:
    """A row for each turn of a game, judged by what a person could have seen.

    The `verdict` is "good", "inaccuracy", "mistake" or "blunder", and `comment` says why. The last three come
    with a `reason`, a `better` line, and the `reply` that punishes them if there is one. `before` and `after`
    are the mover's chances, with a draw as half, and `lost` is what the slip cost of them. A turn that is
    not over has no verdict.

    Args:
        game: A game, or a saved game's file. For a table from `simulate` or `read_games`, all its games are
            reviewed, and each turn also has its game's `row` and its `player`, as in `turns`.
        shifts: How many shifts of a turn the coach looks at, from 1 to 4. By default, 2. A shift is a move
            that moves a piece; the cursor's walks between them are free.
        sight: A limit in moves in place of `shifts`, from 3 to 8.
        nodes: Ask `master` in place of the coach, with this budget for each position, such as 200,000.

    Example:
        >>> vn.review(vn.scenario("win").game()).comment[0]
        'This takes the attacker on c5 and wins the game.'
    """
    options = {"shifts=": shifts, "sight=": sight, "nodes=": nodes}
    if len(given := [name for name, value in options.items() if value is not None]) > 1:
        raise VenablesError(f"Give {given[0]} or {given[1]}, not both: each says how far the review looks.")
    budget = None if nodes is None else checks.integer("nodes", nodes, 1, MAX_NODES)
    reach = in_shifts(USUAL_SHIFTS if shifts is None else shifts) if sight is None else in_moves(sight)
    if not isinstance(game, pd.DataFrame):
        if isinstance(game, str | os.PathLike):
            game = load(game)
        game = checks.instance("game", game, Game, "For one row of a table, pass games.iloc[[i]].")
        return _review_table(list(_judged_turns(game, reach, budget)), ["turn", "side"])
    games, rows = tables.checked_games(game), []
    tables.check_size("reviewed turns", GamesToReplay(games).turns)
    for place, row in enumerate(games.to_dict("records")):
        for turn in _judged_turns(rebuild(StoredRow(ClassicSeries, row)), reach, budget):
            rows.append({"row": place, "player": row[f"{turn['side']}_player"], **turn})
    return _review_table(rows, ["row", "turn", "side", "player"])


def _judged_turns(game: Game, reach: Sight, budget: int | None) -> Iterator[dict[str, Any]]:
    if budget:
        check_master_plays(game.rules, instead="Leave out nodes= for the coach's review.")
    names = seated_style(Style(), seating_of(game)).shields
    for number, turn in enumerate(split_turns(game.history), start=1):
        side, line = turn[0].side, " ".join(result.move for result in turn)
        if budget:
            judged = masters_review.judge(turn, game.rules, budget)
        else:
            judged = with_chances(judge(turn, game.rules, reach, names.of(side.other)), turn, game.rules)
        lines = {"better": " ".join(judged.better) or None, "reply": " ".join(judged.reply) or None}
        yield {"turn": number, "side": side.value, "line": line, **judged._asdict(), **lines}


def _review_table(rows: list[dict[str, Any]], keys: list[str]) -> pd.DataFrame:
    texts = dict.fromkeys(("better", "reason", "reply", "comment"), "string")
    table = pd.DataFrame(rows, columns=[*keys, "line", "before", "after", "lost", "verdict", *texts])
    return table.astype({"verdict": pd.CategoricalDtype(list(VERDICTS), ordered=True), **texts})
