"""A second look at each attack: was it on the quickest way to the center, and how did the die fall?"""

from typing import NamedTuple

from venables.common.judgement import GOOD, MISTAKE, Judgement
from venables.tirnoval.engine.board import NAMES, parse_tile, tiles_in
from venables.tirnoval.engine.course import Course
from venables.tirnoval.engine.state import FACES
from venables.tirnoval.players.strategies import turns_to_win

# The planner's estimates are rough, so a smaller gap shows nothing.
DETOUR_TURNS = 1.5


class Attack(NamedTuple):
    """`step` is where its target was named. `chance` is as the die was rolled, after any defense.

    `captured` is None while the attack is still under way.
    """

    step: int
    color: str
    tile: str
    chance: float
    captured: bool | None
    best_tile: str
    turns_lost: float

    @property
    def is_detour(self) -> bool:
        return self.turns_lost >= DETOUR_TURNS

    @property
    def judgement(self) -> Judgement:
        if not self.is_detour:
            return Judgement(GOOD, f"No way to the center is much quicker than that by {self.tile}.")
        comment = (
            f"The attack on {self.tile} is a detour. By way of {self.best_tile}, a win is expected "
            f"{self.turns_lost:.1f} turns sooner."
        )
        return Judgement(MISTAKE, comment, "detour", self.turns_lost, (self.best_tile,))


def attack_steps(course: Course) -> list[int]:
    return [number for number, step in enumerate(course.steps) if step.before.phase == "target"]


def review_attack(course: Course, number: int) -> Attack:
    """The attack whose target was named at this step."""
    state, tile = course.steps[number].before, parse_tile(course.steps[number].choice)
    turns = {target: turns_to_win(state, target) for target in tiles_in(state.targets())}
    best = min(turns, key=turns.__getitem__)

    phases = {step.before.phase: step.before for step in course.steps_of_turn(state.turns)}
    captured = "carry" in phases if phases.keys() & {"carry", "token"} else None
    if rolling := phases.get("roll"):
        chance = rolling.winning_rolls(len(rolling.defenders()), rolling.army(state.seat)) / FACES
    else:
        chance = 1.0 if captured else 0.0  # no die had a say
    color = state.colors[state.seat]
    return Attack(number, color, NAMES[tile], chance, captured, NAMES[best], turns[tile] - turns[best])
