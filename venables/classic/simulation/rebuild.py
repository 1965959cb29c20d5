"""`vn.recreate` and `vn.turns`: from rows back to the games that they stand for."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from venables.classic.engine.game import Game, replayed
from venables.classic.engine.icc import MOVES
from venables.classic.engine.rules import Rules
from venables.classic.kernel.layout import NOBODY
from venables.classic.simulation import figures
from venables.classic.simulation.games import new_series
from venables.classic.simulation.series import FORMAT_VERSION, RESULT_TYPE
from venables.common import checks
from venables.common.options import options_of
from venables.common.runs.results import RESULTS
from venables.common.runs.stored import StoredRow
from venables.errors import VenablesError

_MOVE_TEXT = np.array([f"{move} " for move in MOVES], "S3")
_KEPT_COLUMNS = ["seed", "game", "first_player", "second_player", "result"]


def recreate(row: "pd.Series[Any] | Mapping[str, Any] | pd.DataFrame") -> Game:
    """The very game behind a row of `simulate`, played again in the engine.

    It raises if the game does not come out as the row says, rather than show another.
    """
    stored = _StoredGame(row)
    game = stored.game()
    stored.check(figures.log_of(game))
    return game


def turns(games: pd.DataFrame) -> pd.DataFrame:
    """A row for each turn of these games. `row` is the game's place in `games`, counted from 0."""
    checks.instance("games", games, pd.DataFrame, "For one game, pass games.iloc[[i]].")
    if missing := [column for column in _KEPT_COLUMNS if column not in games]:
        raise VenablesError(f"The table has no column {missing[0]!r}.")
    numbers, lines = [np.zeros((0, 8), np.int32)], []
    for place, row in enumerate(games.to_dict("records")):
        stored = _StoredGame(row)
        log = stored.log()
        stored.check(log)
        numbers.append(_turn_numbers(place, stored, log))
        text, ends = _MOVE_TEXT[log.moves].tobytes().decode(), (3 * log.turns["moves"]).tolist()
        lines += [text[begin : end - 1] for begin, end in zip([0, *ends], ends, strict=False)]

    names = ["row", "turn", "side", "moves", "captures", "sacrifices", "first_pieces", "second_pieces"]
    table = pd.DataFrame(np.concatenate(numbers), columns=names)
    kept = games[_KEPT_COLUMNS].take(table["row"].to_numpy()).reset_index(drop=True)
    player = np.where(table["side"] == 0, kept["first_player"], kept["second_player"])
    table["side"] = pd.Categorical.from_codes(table["side"], dtype=RESULT_TYPE)
    table.insert(3, "player", pd.Series(player, dtype="category"))
    return pd.concat([table.assign(line=pd.array(lines, dtype="string")), kept], axis=1)


def _turn_numbers(place: int, stored: "_StoredGame", log: figures.Log) -> np.ndarray[Any, Any]:
    start, each = stored.series.start, np.arange(len(log.turns))
    teams = [len(team) for team in start.pieces] if start else [stored.series.rules.pieces] * 2
    side = (each + bool(start and start.to_move == "second")) % 2
    lost = -np.diff(log.turns["pieces"], axis=0, prepend=[teams])
    moves = np.diff(log.turns["moves"], prepend=0)
    columns = (np.full(len(each), place), each + 1, side, moves, lost[each, 1 - side], lost[each, side])
    return np.column_stack([*columns, log.turns["pieces"]]).astype(np.int32)


class _StoredGame(StoredRow):
    def __init__(self, row: Any) -> None:
        super().__init__(row, FORMAT_VERSION)
        self.index = checks.integer("game", self["game"], 0, 2**62)
        if self["opening"] not in (self.index, self.index // 2):
            raise VenablesError(f"Game {self.index} cannot have opening {self['opening']}.")
        swap_sides = self["opening"] != self.index

        self.path = self.optional("cursor_path")
        players = [self["first_player"], self["second_player"]]
        if self.path or self["moves"] == 0:
            players = ["random", "random"]  # the moves are known, so nobody is asked
        elif swap_sides and self.index % 2:
            players.reverse()
        rules = Rules(**{option: self[option] for option in options_of(Rules)})
        seed = checks.integer("seed", self["seed"], 0)
        self.series = new_series(
            players,
            seed,
            rules,
            swap_sides=swap_sides,
            start=self["start"],
            max_turns=self["max_turns"],
            max_moves=self["max_moves"],
        )

    def game(self) -> Game:
        game = self.series.opening(self.index)
        if self.path:
            figures.follow_path(game, str(self.path))
            return game
        return replayed(game, (MOVES[move] for move in self.series.logged(self.index).moves))

    def log(self) -> figures.Log:
        return figures.log_of(self.game()) if self.path else self.series.logged(self.index)

    def check(self, log: figures.Log) -> None:
        tally = log.tally
        result, captured_first = RESULTS[tally["result"]], tally["captured_first"]
        rebuilt = {
            "result": result,
            "winner": self[f"{result}_player"] if result in ("first", "second") else None,
            **{name: int(value) for name, value in figures.counts(tally).items()},
            "captured_first": None if captured_first == NOBODY else RESULTS[captured_first],
            "checksum": int(tally["checksum"]),
        }
        self.confirm(rebuilt)
