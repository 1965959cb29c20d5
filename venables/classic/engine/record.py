"""A game's rules, start and moves as a JSON file."""

from dataclasses import asdict
from pathlib import Path

from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.common import checks
from venables.common.files.reading import check_length, located, read_json
from venables.common.files.saving import write_json
from venables.common.options import rules_from_table
from venables.errors import VenablesError

FORMAT, FORMAT_VERSION = "venables game", 1
MAX_STORED_MOVES = 500_000


def write_record(file: Path, rules: Rules, start: Position, turns: list[list[MoveResult]]) -> None:
    check_length(sum(map(len, turns)), MAX_STORED_MOVES, "moves")
    lines = [" ".join(result.move for result in turn) for turn in turns]
    write_json(file, FORMAT, FORMAT_VERSION, {"rules": asdict(rules), "start": str(start), "turns": lines})


def read_record(file: Path) -> tuple[Rules, Position, list[str]]:
    """The rules, the start, and the moves as they are written."""
    record = read_json(file, FORMAT, FORMAT_VERSION, ("rules", "start", "turns"))
    with located(str(file)):
        turns = record["turns"]
        if not isinstance(turns, list) or not all(isinstance(turn, str) for turn in turns):
            raise VenablesError(f'turns must be a list such as ["GB BB", "RG"], not {checks.shown(turns)}.')
        moves = " ".join(turns).split()
        check_length(len(moves), MAX_STORED_MOVES, "moves")
        return rules_from_table(Rules, record["rules"]), Position.parse(record["start"]), moves
