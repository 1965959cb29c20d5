"""What lies behind a `Game`. The package's other modules work on this; users never see it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from venables.common.runs import seeds
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.choices import Choice, outward
from venables.tirnoval.engine.state import State


class Step(NamedTuple):
    """One phase as it was played. `asked` is False where there was only one option."""

    before: State
    choice: Choice
    told: str
    asked: bool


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
    steps: list[Step] = field(default_factory=list)

    def stream(self, purpose: int) -> seeds.Stream:
        return seeds.Stream(self.seed, self.number, purpose)

    def apply(self, choice: object, *, asked: bool) -> None:
        before, self.state = self.state, self.state.copy()
        self.steps.append(Step(before, outward(before, choice), turn.apply(self.state, choice), asked))

    def skip_forced(self) -> None:
        while not self.state.outcome and self.state.phase != "target":
            first, *others = turn.options(self.state)
            if others:
                return
            self.apply(first, asked=False)

    def steps_of_turn(self, number: int) -> list[Step]:
        return [step for step in self.steps if step.before.turns == number]

    def rewind(self, steps: int) -> None:
        """Keep only so many steps."""
        if steps < len(self.steps):
            self.state = self.steps[steps].before
            del self.steps[steps:]

    def rewind_to_turn(self, number: int) -> None:
        self.rewind(sum(step.before.turns < number for step in self.steps))


def roll_of(dice: seeds.Stream, state: State) -> int:
    return 1 + seeds.below(dice.at(state.rolls), 6)
