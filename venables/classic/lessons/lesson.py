"""A lesson: pages and exercises, read from a TOML file."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from venables.classic.engine.game import MAX_STORED_MOVES, Game, replayed
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.classic.lessons.exercise import GOALS, Exercise, Goal, solve
from venables.classic.lessons.pictures import picture_names
from venables.classic.lessons.scenarios import scenario
from venables.common import checks
from venables.common.files.paths import PathLike, as_path, bundled
from venables.common.files.reading import (
    check_length,
    check_version,
    located,
    parse_toml,
    read_text,
    without_traceback,
)
from venables.common.lessons.progress import Outline, Step
from venables.common.options import options_of, rules_from_table
from venables.common.words import counted
from venables.errors import NotationError, VenablesError

FORMAT_VERSION = 1
MAX_PAGES = 500
_MOST_WORDS_IN_A_MOVE = 5
_PROOF_NODES = 200_000
_SHARED_KEYS = ("topic", "title", "text", "afterward", "scenario", "position", "moves", "rules")
_KEYS = {
    "page": (*_SHARED_KEYS, "pictures"),
    "exercise": (*_SHARED_KEYS, "goal", "par", "cell", "captures", "within", "keep_all"),
}


@dataclass(frozen=True, eq=False)
class Page:
    """A page or an exercise. `game` has all its moves played; on a page, the learner makes the last.

    `pictures` stand in for the game in print; None means that the game itself is drawn.
    """

    label: str
    topic: str
    title: str
    text: str
    afterward: str
    game: Game | None
    pictures: tuple[str, ...] | None
    exercise: Exercise | None = None


@dataclass(frozen=True)
class Lesson:
    title: str
    pages: tuple[Page, ...]
    exercises: tuple[Page, ...]

    @cached_property
    def steps(self) -> tuple[Page, ...]:
        """In reading order: an exercise follows the last page of its topic, or else all the pages."""
        last_page = {page.topic: index for index, page in enumerate(self.pages)}
        places = [*range(len(self.pages)), *(last_page.get(e.topic, len(self.pages)) for e in self.exercises)]
        placed = sorted(zip(places, self.pages + self.exercises, strict=True), key=lambda pair: pair[0])
        return tuple(step for _, step in placed)

    @cached_property
    def outline(self) -> Outline:
        return tuple(Step(step.label, step.title, step.topic, bool(step.exercise)) for step in self.steps)


def load_lesson(path: PathLike | None = None) -> Lesson:
    """The lesson in a file; without one, the built-in tutorial."""
    with without_traceback():
        file = bundled("data/tutorial.toml") if path is None else as_path(path)
        text = read_text(file)
        with located(str(file)):
            return parse_lesson(text)


def parse_lesson(text: str) -> Lesson:
    try:
        document = parse_toml(text)
    except VenablesError as error:
        raise VenablesError(f"{_place_of(text, str(error))}{error}") from None
    checks.keys([key for key in document if key.casefold() == "version"], ("version",))
    check_version(document.get("version"), FORMAT_VERSION, "lesson")
    checks.keys(document, ("version", "title", "rules", "page", "exercise"))
    topics: dict[str, str] = {}
    lesson = Lesson(
        _text(document, "title"), _steps(document, "page", topics), _steps(document, "exercise", topics)
    )
    if not lesson.steps:
        raise VenablesError("A lesson needs at least one [[page]] or [[exercise]].")
    return lesson


def page_source(position: Position, rules: Rules) -> str:
    """A page for a lesson file, on which the learner explores this position."""
    lines = [
        "[[page]]",
        'title = "My position"',
        'text = "What would you play here?"',
        f'position = "{position}"',
    ]
    # TOML writes flags, numbers and words as JSON does.
    changed = [
        f"{name} = {json.dumps(getattr(rules, name))}"
        for name, option in options_of(Rules).items()
        if getattr(rules, name) != option.default
    ]
    if changed:
        lines.append(f"rules = {{ {', '.join(changed)} }}")
    return "\n".join(lines) + "\n"


def _place_of(text: str, toml_error: str) -> str:
    """The page or exercise that holds the line which a TOML error names."""
    line = re.search(r"at line (\d+)", toml_error)
    above = text.split("\n")[: int(line[1]) if line else None]
    kinds = [header[1] for row in above if (header := re.match(r"\s*\[\[(page|exercise)]]", row))]
    return f"{kinds[-1]} {kinds.count(kinds[-1])}: " if kinds else ""


def _steps(document: dict[str, Any], kind: str, topics: dict[str, str]) -> tuple[Page, ...]:
    """`topics` gathers the first spelling of each topic, which stands for all the others."""
    tables, rules = document.get(kind, []), rules_from_table(Rules, document.get("rules", {}))
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise VenablesError(f"Begin each {kind} with [[{kind}]], in double brackets.")
    if len(tables) > MAX_PAGES:
        raise VenablesError(f"A lesson holds at most {MAX_PAGES} {kind}s, and this one has {len(tables):,}.")
    steps: list[Page] = []
    for number, table in enumerate(tables, start=1):
        with located(f"{kind} {number} ({checks.shown(table.get('title', 'no title'))})"):
            checks.keys(table, _KEYS[kind])
            page = _page(table, f"{kind.capitalize()} {number}", steps[-1].topic if steps else "", rules)
            page = replace(page, topic=topics.setdefault(" ".join(page.topic.casefold().split()), page.topic))
            steps.append(replace(page, exercise=_exercise(table, page.game)) if kind == "exercise" else page)
    return tuple(steps)


def _text(table: dict[str, Any], key: str, default: str | None = None) -> str:
    value = table.get(key, default)
    if value is None:
        raise VenablesError(f'{key} is missing. Add {key} = "...".')
    if not isinstance(value, str):
        raise VenablesError(f"{key} must be text in quotes, not {checks.shown(value)}.")
    return value.strip()


def _names(table: dict[str, Any], key: str) -> list[Any]:
    """A list, which may also be written as one text with spaces between its items."""
    value = table.get(key, [])
    if not isinstance(value, str | list):
        raise VenablesError(f"{key} must be text in quotes or a list, not {checks.shown(value)}.")
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _moves(table: dict[str, Any]) -> list[Any]:
    """A move may take several words, as "green to blue" does. One that cannot be read ends the list."""
    if not isinstance(text := table.get("moves"), str):
        return _names(table, "moves")
    moves: list[str] = []
    for words in (part.split() for part in re.split("[,;]", text)):
        start = 0
        while start < len(words):
            ahead = tuple(words[start : start + _MOST_WORDS_IN_A_MOVE])
            length = _words_in_first_move(ahead)
            if not length:
                is_spelled_out = ahead[1:] and ahead[1].lower() in ("to", ">", "→")
                return [*moves, " ".join(ahead[:3]) if is_spelled_out else ahead[0]]
            moves.append(" ".join(ahead[:length]))
            start += length
    return moves


@lru_cache(maxsize=4096)
def _words_in_first_move(words: tuple[str, ...]) -> int:
    for length in range(1, len(words) + 1):
        with suppress(NotationError):
            Move.parse(" ".join(words[:length]))
            return length
    return 0


def _page(table: dict[str, Any], label: str, topic: str, rules: Rules) -> Page:
    pictures = tuple(checks.choice("picture", name, picture_names()) for name in _names(table, "pictures"))
    return Page(
        label=label,
        topic=_text(table, "topic", topic),
        title=_text(table, "title"),
        text=_text(table, "text", ""),
        afterward=_text(table, "afterward", ""),
        game=_game(table, rules_from_table(Rules, table["rules"]) if "rules" in table else rules),
        pictures=pictures if "pictures" in table else None,
    )


def _game(table: dict[str, Any], rules: Rules) -> Game | None:
    if "scenario" in table:
        if table.keys() & {"position", "moves", "rules"}:
            raise VenablesError("A scenario brings its own position, moves and rules. Give it or them.")
        return scenario(table["scenario"]).game()
    if "position" in table:
        check_length(len(moves := _moves(table)), MAX_STORED_MOVES, "moves")
        return replayed(Game(_text(table, "position"), rules=rules), moves)
    if "moves" in table:
        raise VenablesError("moves need a position to be played from.")
    return None


def _goal(table: dict[str, Any]) -> Goal:
    kind = checks.choice("goal", _text(table, "goal"), GOALS)
    fits = {"cell": kind in ("reach", "predict"), "captures": kind == "capture"}
    for key in ("cell", "captures", "within", "keep_all"):
        if key in table and not fits.get(key, kind != "predict"):
            raise VenablesError(f"{key} does not go with the goal {kind!r}.")
    return Goal(
        kind,
        cell=Move.parse(_text(table, "cell")) if fits["cell"] else None,
        captures=checks.integer("captures", table.get("captures", 1), 1),
        within=checks.integer("within", table["within"], 1) if "within" in table else None,
        keep_all=checks.flag("keep_all", table.get("keep_all", False)),
    )


def _exercise(table: dict[str, Any], game: Game | None) -> Exercise:
    """The search proves that the goal can be met, and that par is the minimum."""
    goal = _goal(table)
    if game is None:
        raise VenablesError("An exercise needs a position.")
    if game.outcome:
        raise VenablesError(f"The game is already over in this position. {game.outcome}")
    if goal.kind == "predict" and goal.cell:
        game.preview(goal.cell)
    solution, certain = solve(game, goal, _PROOF_NODES)
    if solution is None:
        finding = "No line meets" if certain else f"None of the first {_PROOF_NODES:,} lines meets"
        raise VenablesError(f"{finding} the goal: {goal}")
    if checks.integer("par", table.get("par", len(solution)), 1) != len(solution):
        raise VenablesError(
            f"par is {table['par']}, but the shortest solution has {counted(len(solution), 'move')}: "
            f"{' '.join(solution)}."
        )
    return Exercise(game, goal, solution)
