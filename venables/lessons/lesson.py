"""A lesson: pages of text and positions, read from a TOML file."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from venables import _checks
from venables._files import PathLike, as_path, bundled, check_version, read_text
from venables.engine.game import Game, replayed
from venables.engine.rules import Rules, rules_from_table
from venables.errors import VenablesError
from venables.lessons.pictures import picture_names
from venables.lessons.scenarios import scenario

FORMAT_VERSION = 1
_PAGE_KEYS = ("topic", "title", "text", "afterward", "scenario", "position", "moves", "rules", "pictures")


@dataclass(frozen=True)
class Page:
    """One page. `game` has all the page's moves played; the learner makes the last of them.

    `pictures` stand in for the game in print; None means that the game itself is drawn.
    """

    label: str
    topic: str
    title: str
    text: str
    afterward: str
    game: Game | None
    pictures: tuple[str, ...] | None


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: tuple[Page, ...]


def load_lesson(path: PathLike | None = None) -> Lesson:
    """The lesson in a file; without one, the built-in tutorial."""
    file = bundled("data/tutorial.toml") if path is None else as_path(path)
    text = read_text(file)
    with _located(str(file)):
        return parse_lesson(text)


def parse_lesson(text: str) -> Lesson:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise VenablesError(f"This is not valid TOML, or it is cut off: {error}.") from None
    check_version(document.get("version"), FORMAT_VERSION, "lesson")
    _checks.keys(document, ("version", "title", "rules", "page"))
    rules = rules_from_table(document.get("rules", {}))

    tables = document.get("page")
    if not isinstance(tables, list) or not tables or not all(isinstance(table, dict) for table in tables):
        raise VenablesError("A lesson needs at least one [[page]], written with double brackets.")
    pages: list[Page] = []
    for number, table in enumerate(tables, start=1):
        with _located(f"page {number} ({_checks.shown(table.get('title', 'no title'))})"):
            pages.append(_page(table, f"Page {number}", pages[-1].topic if pages else "", rules))
    return Lesson(_text(document, "title"), tuple(pages))


@contextmanager
def _located(where: str) -> Iterator[None]:
    try:
        yield
    except VenablesError as error:
        raise VenablesError(f"{where}: {error}") from None


def _text(table: dict[str, Any], key: str, default: str | None = None) -> str:
    value = table.get(key, default)
    if value is None:
        raise VenablesError(f'{key} is missing. Add {key} = "...".')
    if not isinstance(value, str):
        raise VenablesError(f"{key} must be text in quotes, not {_checks.shown(value)}.")
    return value.strip()


def _names(table: dict[str, Any], key: str) -> list[Any]:
    """A list, which may also be written as one text with spaces between its items."""
    value = table.get(key, [])
    if not isinstance(value, str | list):
        raise VenablesError(f"{key} must be text in quotes or a list, not {_checks.shown(value)}.")
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _page(table: dict[str, Any], label: str, topic: str, rules: Rules) -> Page:
    _checks.keys(table, _PAGE_KEYS)
    pictures = tuple(_checks.choice("picture", name, picture_names()) for name in _names(table, "pictures"))
    return Page(
        label=label,
        topic=_text(table, "topic", topic),
        title=_text(table, "title"),
        text=_text(table, "text", ""),
        afterward=_text(table, "afterward", ""),
        game=_game(table, rules_from_table(table["rules"]) if "rules" in table else rules),
        pictures=pictures if "pictures" in table else None,
    )


def _game(table: dict[str, Any], rules: Rules) -> Game | None:
    if "scenario" in table:
        if table.keys() & {"position", "moves", "rules"}:
            raise VenablesError("A scenario brings its own position, moves and rules. Give it or them.")
        return scenario(table["scenario"]).game()
    if "position" in table:
        return replayed(Game(_text(table, "position"), rules=rules), _names(table, "moves"))
    if "moves" in table:
        raise VenablesError("moves need a position to be played from.")
    return None
