"""Finds the puzzles of two turns, and writes duels.toml: python data/find_duels.py

Progress files name a puzzle by its place in that file, so a released list must not change.
"""

from itertools import islice
from pathlib import Path

import numpy as np

import venables as vn
from venables.classic.engine.board import SQUARES
from venables.classic.engine.lines import Lines
from venables.classic.kernel.master.calls import thread_searcher
from venables.classic.kernel.master.proof import SUCCEEDS
from venables.classic.kernel.master.solving import Prover
from venables.classic.lessons.duels import KINDS, LONGEST_TURN, NODES, after, defense, endings, finish

SEED, PUZZLES = 1998, 30
# The learner's pieces and the enemy's. Whoever must save the draw is a piece down.
TEAMS = {"win in two turns": [(2, 1), (2, 2), (3, 2)], "save the draw": [(2, 3)]}
# A puzzle needs a choice, and few of the first turns may work.
FEWEST_CHOICES, MOST_CHOICES, MOST_RIGHT = 4, 60, 1 / 3


def is_promising(position, may_keep):
    """A quick look by the compiled solver, which spares the plain engine most positions."""
    game, searcher = vn.Game(position), thread_searcher()
    searcher.set_up(game)
    prover = Prover(searcher, NODES)
    in_one, in_two = (prover.examine(game, position.to_move, may_keep, turns)[0] for turns in (1, 2))
    if in_one == SUCCEEDS or in_two != SUCCEEDS:
        return False
    # A won game needs no saving.
    return may_keep == 0 or prover.examine(game, position.to_move, 0, 2)[0] != SUCCEEDS


def is_small(position):
    lines = Lines(position, vn.Rules(), NODES)
    for _ in lines:
        pass
    return not lines.cut_off


def solution_of(position, may_keep):
    """The line with the fewest moves of the learner's, if this makes a good puzzle."""
    if not is_small(position) or finish(position, may_keep) is not None:
        return None
    choices, solutions = list(endings(position)), []
    if not FEWEST_CHOICES <= len(choices) <= MOST_CHOICES:
        return None
    for first, _ in choices:
        middle = after(position, first)
        if middle.outcome:
            continue
        if not is_small(middle.position):
            return None
        reply = defense(middle.position, may_keep)
        last = after(middle.position, reply).position
        if (second := finish(last, may_keep)) is not None:
            solutions.append((len(first) + len(second), first, reply, second))
        elif not is_small(last):
            return None
        if len(solutions) > MOST_RIGHT * len(choices):
            return None
    if not solutions:
        return None
    _, first, reply, second = min(solutions)
    return (*first, *reply, *second) if second and max(len(first), len(second)) <= LONGEST_TURN else None


def puzzles(kind):
    teams, may_keep = TEAMS[kind], KINDS[kind]
    rng, moves = np.random.default_rng(SEED), [str(move) for move in vn.Move]
    while True:
        board = vn.Game.new(seed=int(rng.integers(2**32))).position.board
        own, enemies = teams[rng.integers(len(teams))]
        for _ in range(40):
            squares = rng.choice(SQUARES, own + enemies, replace=False)
            line = " ".join(
                [str(board), ",".join(squares[:own]), ",".join(squares[own:]), *rng.choice(moves, 2), "1"]
            )
            position = vn.Position.parse(line)
            if is_promising(position, may_keep) and (solution := solution_of(position, may_keep)):
                yield f"{position}: {' '.join(solution)}"
                break


if __name__ == "__main__":
    text = (
        "# Each is a position and its shortest solution, with the defense. See find_duels.py.\nversion = 1\n"
    )
    for kind in KINDS:
        text += (
            f'\n"{kind}" = [\n'
            + "".join(f'    "{line}",\n' for line in islice(puzzles(kind), PUZZLES))
            + "]\n"
        )
    Path(__file__).with_name("duels.toml").write_text(text)
