"""An engine game in the kernel's terms, so that both fill the same columns."""

from typing import NamedTuple

import numpy as np

from venables.classic.engine.game import Game, split_turns
from venables.classic.engine.icc import CURSOR_STEPS, DIRECTIONS, MOVE_INDEX
from venables.classic.kernel import layout
from venables.classic.kernel.layout import Array, Record
from venables.errors import VenablesError

# In the order in which the kernel numbers them.
RESULTS = ("first", "second", "draw", "unfinished")
# For each of the cursor's `DIRECTIONS`.
PATH_LETTERS = "URDL"
_DIRECTIONS = dict(zip(PATH_LETTERS, DIRECTIONS, strict=True))


class Log(NamedTuple):
    tally: Record
    moves: Array


def log_of(game: Game) -> Log:
    turns = split_turns(game.history)
    captures, sacrifices, captured_first = [0, 0], [0, 0], layout.NOBODY
    moves, checksum = [], 0
    for turn in turns:
        side = RESULTS.index(turn[0].side)
        for result in turn:
            captures[side] += len(result.captured)
            sacrifices[side] += len(result.sacrificed)
            moves.append(MOVE_INDEX[result.move])
            checksum = checksum * layout.CHECKSUM_FACTOR + moves[-1] & layout.CHECKSUM_MASK
        if turn[-1].captured and captured_first == layout.NOBODY:
            captured_first = side

    outcome = game.outcome
    ending = (RESULTS.index(outcome.result), outcome.points) if outcome else (layout.UNFINISHED, 0)
    longest = max(map(len, turns), default=0)
    tally = (*ending, len(turns), len(moves), captures, sacrifices, captured_first, longest, checksum)
    return Log(np.array([tally], layout.TALLY)[0], np.array(moves, np.uint8))


def cursor_path(game: Game) -> str:
    """A letter for each move: the cursor went Up, Right, Down or Left."""
    steps = CURSOR_STEPS[game.rules.icc_wraps]
    return "".join(
        letter
        for result in game.history
        for letter, direction in _DIRECTIONS.items()
        if steps[result.before.cursor].get(direction) is result.move
    )


def follow_path(game: Game, path: str) -> None:
    steps = CURSOR_STEPS[game.rules.icc_wraps]
    for number, letter in enumerate(path.upper(), start=1):
        move = steps[game.position.cursor].get(_DIRECTIONS.get(letter, ""))
        if move is None or game.outcome:
            raise VenablesError(f"The row's cursor_path does not fit its game: step {number} is {letter!r}.")
        game.play(move)
