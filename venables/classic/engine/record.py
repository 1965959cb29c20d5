"""A game's rules, start, seats and moves as plain data."""

from dataclasses import asdict
from typing import Any

from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.classic.engine.seats import SHIELD_NAMES
from venables.classic.engine.sides import Side
from venables.common import checks
from venables.common.files.reading import check_length, checked_content
from venables.common.options import rules_from_table
from venables.common.seats import SEATING_PARTS, Seating, seating_content, seating_from
from venables.errors import VenablesError

FORMAT, FORMAT_VERSION = "venables game", 2
MAX_STORED_MOVES = 500_000


def to_record(
    rules: Rules, start: Position, seating: Seating | None, turns: list[list[MoveResult]]
) -> dict[str, Any]:
    check_length(sum(map(len, turns)), MAX_STORED_MOVES, "moves")
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "rules": asdict(rules),
        "start": str(start),
        **seating_content(seating),
        "turns": [" ".join(result.move for result in turn) for turn in turns],
    }


def from_record(content: object) -> tuple[Rules, Position, Seating | None, list[str]]:
    """The rules, the start, the seats, and the moves as they are written."""
    record = checked_content(content, FORMAT, FORMAT_VERSION, ("rules", "start", "turns"), SEATING_PARTS)
    turns = record["turns"]
    if not isinstance(turns, list) or not all(isinstance(turn, str) for turn in turns):
        raise VenablesError(f'turns must be a list such as ["GB BB", "RG"], not {checks.shown(turns)}.')
    moves = " ".join(turns).split()
    check_length(len(moves), MAX_STORED_MOVES, "moves")
    seating = seating_from(record, [side.value for side in Side], SHIELD_NAMES)
    return rules_from_table(Rules, record["rules"]), Position.parse(record["start"]), seating, moves
