"""Endless puzzles: random positions, kept when the search proves a solution of the right length."""

from dataclasses import replace

from venables.classic.engine.game import Game
from venables.classic.engine.opening import deal
from venables.classic.engine.rules import Rules
from venables.classic.lessons.duels import KINDS, duel
from venables.classic.lessons.exercise import Exercise, Goal, solve
from venables.classic.lessons.rescues import RESCUE, rescue
from venables.common.lessons.outline import Outline
from venables.common.runs.seeds import PUZZLES, Stream

# For each difficulty: goals with the shortest and longest par, and the smallest and largest team.
CAPTURES = {
    "easy": ([(Goal("capture"), 2, 3)], 3, 5),
    "medium": ([(Goal("capture"), 4, 6), (Goal("capture", captures=2), 2, 3)], 4, 6),
    "hard": ([(Goal("capture"), 7, 10), (Goal("capture", captures=2), 5, 8)], 5, 7),
}
DIFFICULTIES = (*CAPTURES, RESCUE, *KINDS)
OUTLINE = Outline("Puzzles")
_NODES = 600


def puzzle(seed: int, number: int, difficulty: str) -> Exercise:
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
