"""What lies behind a `Game`. The package's other modules work on this; users never see it."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate, groupby
from typing import NamedTuple

from venables.common import checks
from venables.common.options import resolve_rules
from venables.common.runs import seeds
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import resolve_board
from venables.tirnoval.engine.choices import Choice, outward
from venables.tirnoval.engine.position import construct
from venables.tirnoval.engine.rules import Rules, clockwise, listed_colors
from venables.tirnoval.engine.state import FACES, State


class PlayedPhase(NamedTuple):
    """One phase as it was played."""

    before: State
    choice: Choice
    told: str

    @property
    def asked(self) -> bool:
        return not turn.is_forced(self.before)


@dataclass
class Course:
    """The table, the steps that led to it, and the dice: those of game `number` of the seed.

    `setup` has the marbles and tokens of a constructed start, as they were given.
    """

    state: State
    seed: int
    by_hand: bool
    setup: dict[str, dict[str, str]]
    number: int = 0
    steps: list[PlayedPhase] = field(default_factory=list)

    def stream(self, purpose: int) -> seeds.Stream:
        return seeds.Stream(self.seed, self.number, purpose)

    def apply(self, choice: object) -> None:
        before, self.state = self.state, self.state.copy()
        self.steps.append(PlayedPhase(before, outward(before, choice), turn.apply(self.state, choice)))

    def skip_forced(self) -> None:
        while not self.state.outcome and turn.is_forced(self.state):
            self.apply(turn.default(self.state))

    def turns(self) -> list[list[PlayedPhase]]:
        return [list(steps) for _, steps in groupby(self.steps, lambda step: step.before.turns)]

    def turn_ends(self) -> list[int]:
        """How many steps have been made after each turn, from turn 0."""
        return [0, *accumulate(map(len, self.turns()))]

    def steps_before_turn(self, number: int) -> int:
        return bisect_left(self.steps, number, key=lambda step: step.before.turns)

    def steps_of_turn(self, number: int) -> list[PlayedPhase]:
        return self.steps[self.steps_before_turn(number) : self.steps_before_turn(number + 1)]

    def rewind(self, steps: int) -> None:
        """Keep only so many steps."""
        if steps < len(self.steps):
            self.state = self.steps[steps].before
            del self.steps[steps:]


def new_course(
    players: object,
    rules: object,
    board: object,
    seed: object,
    dice: object,
    marbles: object,
    tokens: object,
) -> Course:
    """The start of a game, from the arguments of `Game`."""
    state = State(clockwise(listed_colors(players)), resolve_rules(Rules, rules), resolve_board(board))
    setup = {"marbles": _by_name("marbles", marbles), "tokens": _by_name("tokens", tokens)}
    if marbles or tokens:
        construct(state, **setup)
    turn.begin_turn(state)
    by_hand = checks.choice("kind of dice", dice, ("seeded", "hand")) == "hand"
    course = Course(state, seeds.resolve(seed), by_hand, setup)
    course.skip_forced()
    return course


def _by_name(name: str, given: object) -> dict[str, str]:
    """The center may be given as the number 6, which JSON could not keep as a key."""
    table = checks.instance(name, {} if given is None else given, dict)
    return {str(key): text for key, text in table.items()}


def roll_of(dice: seeds.Stream, state: State) -> int:
    return 1 + seeds.below(dice.at(state.rolls), FACES)
