"""A lesson of either game: pages and exercises, read from a TOML file."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from venables.common import checks
from venables.common.files.paths import PathLike, as_path, bundled
from venables.common.files.reading import check_version, from_file, located, parse_toml, without_traceback
from venables.common.lessons.outline import Outline, OutlineStep, fingerprint
from venables.common.options import RuleSet, rules_from_table
from venables.common.plain_data import JsonTable
from venables.common.words import one_line
from venables.errors import VenablesError

FORMAT_VERSION = 1
MAX_PAGES = 500
# The game of a lesson that names none.
USUAL_GAME = "venables"
# Some archives and builds give files no true date. A progress file holds none before 1971.
_EARLIEST_TIME = datetime(1980, 1, 1, tzinfo=UTC).timestamp()
_WORDING_KEYS = ("id", "topic", "title", "text", "afterward", "optional")


@dataclass(frozen=True, eq=False)
class Wording:
    """What a page or an exercise says. Each game adds its position and its task."""

    label: str
    topic: str
    title: str
    text: str
    afterward: str
    id: str = field(default="", kw_only=True)
    optional: bool = field(default=False, kw_only=True)

    @property
    def can_be_failed(self) -> bool:
        return True

    @property
    def task(self) -> object:
        """What the learner is to do, as plain data, or None. Marks last as long as this stays the same."""
        return None

    @property
    def outline_step(self) -> OutlineStep:
        task = "" if self.task is None else fingerprint(self.task)
        text = self.text and fingerprint(self.text.split())
        return OutlineStep(self.label, self.title, self.topic, self.can_be_failed, task, text, self.id)


P = TypeVar("P", bound=Wording)


@dataclass(frozen=True)
class Lesson(Generic[P]):
    """`id`, `file` and `date` are those of its `Outline`."""

    title: str
    pages: tuple[P, ...]
    exercises: tuple[P, ...]
    id: str = ""
    file: str = ""
    date: datetime = field(default_factory=lambda: datetime.now(UTC))

    @cached_property
    def steps(self) -> tuple[P, ...]:
        """In reading order: an exercise follows the last page of its topic, or else all the pages."""
        last_page = {page.topic: index for index, page in enumerate(self.pages)}
        places = [*range(len(self.pages)), *(last_page.get(e.topic, len(self.pages)) for e in self.exercises)]
        placed = sorted(zip(places, self.pages + self.exercises, strict=True), key=lambda pair: pair[0])
        return tuple(step for _, step in placed)

    @cached_property
    def outline(self) -> Outline:
        steps = tuple(step.outline_step for step in self.steps)
        return Outline(self.title, steps, self.id, self.file, self.date)

    def count_like(self, step: P) -> int:
        return len(self.exercises if step in self.exercises else self.pages)

    def place_of(self, page: object, exercise: object) -> int | None:
        """Where the page or the exercise with this number stands among the steps."""
        if page is not None and exercise is not None:
            raise VenablesError("Give page= or exercise=, not both.")
        for name, number, among in (("page", page, self.pages), ("exercise", exercise, self.exercises)):
            if number is not None:
                if not among:
                    raise VenablesError(f"This lesson has no {name}s.")
                return self.steps.index(among[checks.integer(name, number, 1, len(among)) - 1])
        return None


@dataclass(frozen=True, eq=False)
class LessonFormat(Generic[P]):
    """One game's lessons. `tutorial` is the built-in one, and `keys` are its own for each kind of step.

    `make` is given a step's wording, its kind, its table and its rules.
    """

    game: str
    rules: type[RuleSet]
    tutorial: str
    keys: Mapping[str, tuple[str, ...]]
    make: Callable[[Wording, str, JsonTable, Any], P]

    def load(self, path: PathLike | None = None) -> Lesson[P]:
        """The lesson in a file; without one, the built-in tutorial."""
        with without_traceback():
            file = bundled(self.tutorial) if path is None else as_path(path)
            lesson = from_file(file, self.parse)
        written = min(max(file.stat().st_mtime, _EARLIEST_TIME), lesson.date.timestamp())
        return replace(lesson, file=one_line(file.name), date=datetime.fromtimestamp(written, UTC))

    def parse(self, text: str) -> Lesson[P]:
        return replace(self._proven(text), date=datetime.now(UTC))

    @lru_cache(maxsize=8)  # noqa: B019 - each game has one format, which lasts as long as the program
    def _proven(self, text: str) -> Lesson[P]:
        """Proving every par takes a while, and each widget of a notebook opens the same lesson."""
        document = _document(text)
        checks.keys([key for key in document if key.casefold() == "version"], ("version",))
        check_version(document.get("version"), FORMAT_VERSION, "lesson")
        checks.keys(document, ("version", "game", "id", "title", "rules", "page", "exercise"))
        if (named := _game_of(document)) != self.game:
            raise VenablesError(
                f"This lesson is for {checks.shown(named)}. One for {self.game.capitalize()} says "
                f'game = "{self.game}" below its version.'
            )
        rules_from_table(self.rules, document.get("rules", {}))
        topics: dict[str, str] = {}
        title = text_in(document, "title")
        pages, exercises = (self._steps(document, kind, topics) for kind in ("page", "exercise"))
        lesson = Lesson(title, pages, exercises, text_in(document, "id", ""))
        if not lesson.steps:
            raise VenablesError("A lesson needs at least one [[page]] or [[exercise]].")
        return lesson

    def _steps(self, document: JsonTable, kind: str, topics: dict[str, str]) -> tuple[P, ...]:
        """`topics` gathers the first spelling of each topic, which stands for all the others."""
        tables = document.get(kind, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise VenablesError(f"Begin each {kind} with [[{kind}]], in double brackets.")
        if len(tables) > MAX_PAGES:
            raise VenablesError(
                f"A lesson holds at most {MAX_PAGES} {kind}s, and this one has {len(tables):,}."
            )
        steps: list[P] = []
        for number, table in enumerate(tables, start=1):
            with located(f"{kind} {number} ({checks.shown(table.get('title', 'no title'))})"):
                checks.keys(table, (*_WORDING_KEYS, *self.keys[kind]))
                topic = text_in(table, "topic", steps[-1].topic if steps else "")
                wording = Wording(
                    f"{kind.capitalize()} {number}",
                    topics.setdefault(" ".join(topic.casefold().split()), topic),
                    text_in(table, "title"),
                    text_in(table, "text", ""),
                    text_in(table, "afterward", ""),
                    id=text_in(table, "id", ""),
                    optional=checks.flag("optional", table.get("optional", False)),
                )
                if twin := next((step for step in steps if step.id and step.id == wording.id), None):
                    raise VenablesError(f"{twin.label} has the id {checks.shown(twin.id)} too. Change one.")
                rules = rules_from_table(self.rules, table.get("rules", document.get("rules", {})))
                steps.append(self.make(wording, kind, table, rules))
        return tuple(steps)


def game_in(text: str) -> str:
    """The game that a lesson names, in small letters."""
    return _game_of(_document(text))


def _game_of(document: JsonTable) -> str:
    return text_in(document, "game", USUAL_GAME).lower()


def _document(text: str) -> JsonTable:
    try:
        return parse_toml(text)
    except VenablesError as error:
        raise VenablesError(f"{_place_of(text, str(error))}{error}") from None


def _place_of(text: str, toml_error: str) -> str:
    """The page or exercise that holds the line which a TOML error names."""
    line = re.search(r"at line (\d+)", toml_error)
    above = text.split("\n")[: int(line[1]) if line else None]
    kinds = [header[1] for row in above if (header := re.match(r"\s*\[\[(page|exercise)]]", row))]
    return f"{kinds[-1]} {kinds.count(kinds[-1])}: " if kinds else ""


def text_in(table: JsonTable, key: str, default: str | None = None) -> str:
    value = table.get(key, default)
    if value is None:
        raise VenablesError(f'{key} is missing. Add {key} = "...".')
    if not isinstance(value, str):
        raise VenablesError(f"{key} must be text in quotes, not {checks.shown(value)}.")
    return value.strip()


def names_in(table: JsonTable, key: str) -> list[str]:
    """A list, which may also be written as one text with spaces between its items."""
    value = table.get(key, [])
    if not isinstance(value, str | list):
        raise VenablesError(f"{key} must be text in quotes or a list, not {checks.shown(value)}.")
    return value.replace(",", " ").split() if isinstance(value, str) else list(map(str, value))
