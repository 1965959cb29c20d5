"""A game as a JSON file."""

from dataclasses import asdict

from venables.classic.engine.game import Game, replayed, split_turns
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.common import checks
from venables.common.files.paths import PathLike, as_path
from venables.common.files.reading import check_length, located, read_json
from venables.common.files.saving import write_json
from venables.common.options import rules_from_table
from venables.errors import VenablesError

FORMAT, FORMAT_VERSION = "venables game", 1
MAX_STORED_MOVES = 500_000


def save(game: Game, path: PathLike) -> None:
    check_length(len(game.history), MAX_STORED_MOVES, "moves")
    turns = [" ".join(result.move for result in turn) for turn in split_turns(game.history)]
    content = {"rules": asdict(game.rules), "start": str(game.start), "turns": turns}
    write_json(as_path(path), FORMAT, FORMAT_VERSION, content)


def load(path: PathLike) -> Game:
    """The game that `Game.save` wrote. Every move is played again, and so checked."""
    file = as_path(path)
    record = read_json(file, FORMAT, FORMAT_VERSION, ("rules", "start", "turns"))
    with located(str(file)):
        turns = record["turns"]
        if not isinstance(turns, list) or not all(isinstance(turn, str) for turn in turns):
            raise VenablesError(f'turns must be a list such as ["GB BB", "RG"], not {checks.shown(turns)}.')
        moves = " ".join(turns).split()
        check_length(len(moves), MAX_STORED_MOVES, "moves")
        return replayed(
            Game(Position.parse(record["start"]), rules=rules_from_table(Rules, record["rules"])), moves
        )
