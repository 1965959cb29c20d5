"""`tirnoval.tutorial`: short lessons, each played out by the engine."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from markupsafe import Markup

from venables.classic.drawing.style import Style, checked_style
from venables.common import checks
from venables.common.files.paths import bundled
from venables.common.files.reading import parse_toml, read_text
from venables.common.lessons.prose import to_html
from venables.common.widgets.controls import DEFAULT_PACE, checked_pace
from venables.common.widgets.html import box, button, join, tag
from venables.common.widgets.panel import Panel
from venables.common.widgets.stepper import Stepper
from venables.tirnoval.engine.choices import Decision
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.widgets.table import TableController


@dataclass(frozen=True)
class Page:
    """One turn to play. The die is fixed at `roll`, and `choices` are the ones that the text suggests."""

    label: str
    topic: str
    title: str
    text: str
    game: Game
    roll: int
    choices: dict[str, Any]


@cache
def pages() -> tuple[Page, ...]:
    tables = parse_toml(read_text(bundled("data/tirnoval-tutorial.toml")))["page"]
    return tuple(_page(f"Page {number}", table) for number, table in enumerate(tables, start=1))


def _page(label: str, table: dict[str, Any]) -> Page:
    setup: dict[str, Any] = {name: table.get(name) for name in ("marbles", "tokens")}
    game = Game(table["players"], rules=Rules(**table.get("rules", {})), seed=0, **setup)
    for earlier in table.get("turns", ()):
        game.play(**earlier)
    return Page(label, table["topic"], table["title"], table["text"], game, table["roll"], table["choices"])


def tutorial(
    *, page: int = 1, pace: float = DEFAULT_PACE, palette: str = "standard", letters: bool = True
) -> Panel:
    """A widget that teaches Tirnoval and each of its options, a turn to a page."""
    index = checks.integer("page", page, 1, len(pages())) - 1
    return Panel(TutorialController(index, checked_style(palette, letters), checked_pace(pace)))


class TutorialController(TableController, Stepper):
    label = "Tirnoval tutorial"

    def __init__(self, index: int, style: Style, pace: float) -> None:
        super().__init__(style, pace)
        self.steps = pages()
        self._done: set[int] = set()
        self.go_to(index)

    def open_step(self, index: int) -> None:
        self.page = pages()[index]
        self.lay(self.page.game.copy())

    def step_is_done(self, index: int) -> bool:
        return index in self._done

    def is_live(self) -> bool:
        return self.course.state.turns == course_of(self.page.game).state.turns

    def decide_unasked(self, decision: Decision) -> None:
        self.game.decide(self.page.roll if decision.kind == "roll" else decision.default)

    def on_reset(self, _: str) -> None:
        self.open_step(self.index)

    def render(self) -> Markup:
        page, began = self.page, len(course_of(self.page.game).steps)
        ending = None
        if not self.is_live() and self.shown == len(self.course.steps):
            played = self.game.history[len(page.game.history)].choices
            if page.choices.items() <= played.items():
                self._done.add(self.index)
                ending = "✓ That was the turn. Press Next, or Reset to try it another way."
            else:
                ending = "That was legal, but not what this page suggests. Press Reset to try again."
        bar = self.stepper_bar(len(self.steps), button("Reset", "reset", enabled=self.shown > began))
        if self.showing_contents:
            return join((bar, self.contents()))
        prose = box("prose", tag("h3", page.title), to_html(page.text))
        aside = box("aside", prose, self.prompt(ending), self.story(began))
        return join((bar, box("tirnoval", self.board(), aside, data_key="lesson")))
