"""Endless puzzles: random positions, kept when the search proves a solution of the right length."""

import re
from dataclasses import replace
from typing import NamedTuple

from venables.classic.engine.game import Game
from venables.classic.engine.opening import deal
from venables.classic.engine.rules import Rules
from venables.classic.lessons.duels import KINDS, duel
from venables.classic.lessons.exercise import Exercise, Goal, solve
from venables.classic.lessons.rescues import RESCUE, rescue
from venables.classic.lessons.themes import THEMES, next_shifts, themed
from venables.common.lessons.marks import Entry, Marks
from venables.common.lessons.outline import Outline, OutlineStep
from venables.common.runs.seeds import PUZZLES, Stream

# For each difficulty: goals with the shortest and longest par, and the smallest and largest team.
CAPTURES = {
    "easy": ([(Goal("capture"), 2, 3)], 3, 5),
    "medium": ([(Goal("capture"), 4, 6), (Goal("capture", captures=2), 2, 3)], 4, 6),
    "hard": ([(Goal("capture"), 7, 10), (Goal("capture", captures=2), 5, 8)], 5, 7),
}
DIFFICULTIES = (*CAPTURES, RESCUE, *KINDS, *THEMES)
OUTLINE = Outline("Puzzles")
_NODES = 600


_LABEL = re.compile(rf"Seed (\d{{1,19}}), ({'|'.join(DIFFICULTIES)})(?: in ([1-4]))? ([1-9]\d{{0,8}})")


class PuzzleKey(NamedTuple):
    """Only a theme's puzzle has `shifts`."""

    seed: int
    difficulty: str
    number: int = 1
    shifts: int = 0

    @property
    def step(self) -> OutlineStep:
        kind = f"{self.difficulty} in {self.shifts}" if self.shifts else self.difficulty
        return OutlineStep(f"Seed {self.seed}, {kind} {self.number}", f"Puzzle {self.number}")


def key_in(label: str) -> PuzzleKey | None:
    if not (found := _LABEL.fullmatch(label)):
        return None
    key = PuzzleKey(int(found[1]), found[2], int(found[4]), int(found[3] or 0))
    allowed = THEMES[key.difficulty].shifts if key.difficulty in THEMES else (0,)
    return key if key.shifts in allowed else None


def tried_in(marks: Marks, difficulty: str) -> list[tuple[PuzzleKey, Entry]]:
    """The learner's puzzles of one kind, in the order of their numbers."""
    keyed = ((key_in(step.item), entry) for step, entry in marks.entries.items())
    own = [(key, entry) for key, entry in keyed if key and key.difficulty == difficulty]
    return sorted(own, key=lambda pair: (pair[0].number, pair[0]))


def at_level(key: PuzzleKey, marks: Marks) -> PuzzleKey:
    """With the shifts at which it was tried, or else those that the earlier puzzles have earned."""
    if key.difficulty not in THEMES:
        return key._replace(shifts=0)
    tried = [pair for pair in tried_in(marks, key.difficulty) if pair[0].seed == key.seed]
    earlier = ((it.shifts, entry) for it, entry in tried if it.number < key.number)
    earned = key._replace(shifts=next_shifts(key.difficulty, earlier))
    return next((it for it, _ in tried if it.number == key.number), earned)


def puzzle(seed: int, number: int, difficulty: str, shifts: int = 0) -> Exercise:
    if difficulty in THEMES:
        return themed(seed, number, difficulty, shifts or THEMES[difficulty].shifts[0])
    if difficulty in KINDS:
        return duel(seed, number, difficulty)
    if difficulty == RESCUE:
        return rescue(seed, number)
    goals, smallest, largest = CAPTURES[difficulty]
    stream = Stream(seed, number, PUZZLES)
    goal, shortest, longest = goals[stream.below(len(goals))]
    while True:
        rules = Rules(pieces=smallest + stream.below(largest - smallest + 1))
        game = Game(deal(stream.next(), 0, rules), rules=rules)
        solution, _ = solve(game, replace(goal, within=longest), _NODES)
        if solution and len(solution) >= shortest:
            return Exercise(game, goal, solution)
