"""`tirnoval.tutorial`: short scenes, each played out by the engine."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from markupsafe import Markup

from venables import _checks
from venables._files import bundled, parse_toml, read_text
from venables.drawing.style import Style, checked_style
from venables.lessons.prose import to_html
from venables.tirnoval.choices import Decision
from venables.tirnoval.game import Game
from venables.tirnoval.rules import Rules
from venables.tirnoval.table import TableController
from venables.widgets.html import box, button, join, tag
from venables.widgets.panel import Panel
from venables.widgets.stepper import Stepper


@dataclass(frozen=True)
class Scene:
    """One turn to play. The die is fixed at `roll`, and `choices` are the ones that the text suggests."""

    label: str
    topic: str
    title: str
    text: str
    game: Game
    roll: int
    choices: dict[str, Any]


@cache
def scenes() -> tuple[Scene, ...]:
    made = []
    for number, page in enumerate(
        parse_toml(read_text(bundled("data/tirnoval-tutorial.toml")))["page"], start=1
    ):
        setup = {name: page.get(name) for name in ("marbles", "tokens")}
        game = Game(page["players"], rules=Rules(**page.get("rules", {})), seed=0, **setup)
        for earlier in page.get("turns", ()):
            game.play(**earlier)
        made.append(
            Scene(
                f"Page {number}",
                page["topic"],
                page["title"],
                page["text"],
                game,
                page["roll"],
                page["choices"],
            )
        )
    return tuple(made)


def tutorial(*, page: int = 1, pace: float = 0.7, palette: str = "standard", letters: bool = True) -> Panel:
    """A widget that teaches Tirnoval and each of its options, a turn to a page."""
    index = _checks.integer("page", page, 1, len(scenes())) - 1
    return Panel(
        TutorialController(index, checked_style(palette, letters), _checks.number("pace", pace, 0, 60))
    )


class TutorialController(TableController, Stepper):
    label = "Tirnoval tutorial"

    def __init__(self, index: int, style: Style, pace: float) -> None:
        super().__init__(style, pace)
        self.steps = scenes()
        self._done: set[int] = set()
        self.go_to(index)

    def open_step(self, index: int) -> None:
        self.scene = scenes()[index]
        self.lay(self.scene.game.copy())

    def step_is_done(self, index: int) -> bool:
        return index in self._done

    def is_live(self) -> bool:
        return self.game._state.turns == self.scene.game._state.turns

    def decide_unasked(self, decision: Decision) -> None:
        self.game.decide(self.scene.roll if decision.kind == "roll" else decision.default)

    def on_reset(self, _: str) -> None:
        self.open_step(self.index)

    def render(self) -> Markup:
        scene, began = self.scene, len(self.scene.game._steps)
        ending = None
        if not self.is_live() and self.shown == len(self.game._steps):
            played = self.game.history[len(scene.game.history)].choices
            if scene.choices.items() <= played.items():
                self._done.add(self.index)
                ending = "✓ That was the turn. Press Next, or Reset to try it another way."
            else:
                ending = "That was legal, but not what this page suggests. Press Reset to try again."
        bar = self.stepper_bar(len(self.steps), button("Reset", "reset", enabled=self.shown > began))
        if self.showing_contents:
            return join((bar, self.contents()))
        prose = box("prose", tag("h3", scene.title), to_html(scene.text))
        aside = box("aside", prose, self.prompt(ending), self.story(began))
        return join((bar, box("tirnoval", self.board(), aside, data_key="lesson")))
