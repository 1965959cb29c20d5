"""The tutorial's pages."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from venables.common.files.paths import bundled
from venables.common.files.reading import parse_toml, read_text
from venables.common.lessons.progress import Outline, Step
from venables.tirnoval.engine.game import Game
from venables.tirnoval.engine.rules import Rules

LESSON_TITLE = "How to play Tirnoval"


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


def outline() -> Outline:
    """Every page is an exercise, since its turn can go another way than the text suggests."""
    return tuple(Step(page.label, page.title, page.topic, exercise=True) for page in pages())


def _page(label: str, table: dict[str, Any]) -> Page:
    setup: dict[str, Any] = {name: table.get(name) for name in ("marbles", "tokens")}
    game = Game(table["players"], rules=Rules(**table.get("rules", {})), seed=0, **setup)
    for earlier in table.get("turns", ()):
        game.play(**earlier)
    return Page(label, table["topic"], table["title"], table["text"], game, table["roll"], table["choices"])
