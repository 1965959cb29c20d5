"""What each game hands to the code that serves both: a few parts, each with a small interface."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from venables.common.drawing.scene import Scene
from venables.common.game_kind import GameKind
from venables.common.options import RuleSet
from venables.common.refereeing import Refereeing
from venables.common.runs.series import Series
from venables.common.runs.stored import StoredRow


class Commands(Protocol):
    """What the `venables` command needs of a game."""

    # The name of the format of its saved games.
    record_format: str

    def flags(self) -> Mapping[str, Mapping[str, Any]]:
        """argparse's settings for each option of its `Series`, beyond the rules."""

    def load(self, path: Path) -> Any:
        """A saved game."""

    def transcript(self, game: Any) -> Iterable[str]:
        """The lines that tell a game's turns and its result."""

    def handout(self, lesson: Path | None, path: Path, *, palette: str, letters: bool) -> None:
        """Print a lesson file, or else the built-in tutorial."""


class Mistake(NamedTuple):
    """A bad turn. Its `cost` is in the game's own unit."""

    cost: float
    explanation: str
    scene: Scene


class Standstill(NamedTuple):
    """Where a player forfeited, as a picture and as a sentence.

    `setup` is Python that builds that `game`, and `question` then asks `play` again with `rng`. That
    generator had the `seed` when the answer began.
    """

    scene: Scene
    situation: str
    setup: str
    seed: int
    question: str


def rules_argument(rules: RuleSet, module: str) -> str:
    """For a `setup`: the `rules=` of a call, with its comma. The standard game needs none."""
    standard = asdict(type(rules)())
    changed = [f"{name}={value!r}" for name, value in asdict(rules).items() if value != standard[name]]
    return f", rules={module}.Rules({', '.join(changed)})" if changed else ""


class Review(Protocol):
    """What a tournament's report needs, to show a player its worst turn and its forfeits."""

    # For the reader: where their code finds this game's functions, and how the turns were judged.
    module: str
    method: str

    def mistakes(self, row: StoredRow, seat: int) -> Iterator[Mistake | None]:
        """An item for each turn of that seat that is judged. It is None for a good turn."""

    def standstill(self, row: StoredRow, steps: Sequence[Any]) -> Standstill:
        """Where a forfeited game stood, after those `steps` of the answer that was never finished."""


class Records(GameKind[Any], Protocol):
    """What `read_games` needs, to turn a saved game into a row."""

    def row_of(self, game: Any) -> dict[str, Any]:
        """The cells that `recreate` needs, but for the game's number, its players and the version."""


@dataclass(frozen=True)
class Description:
    """The parts of one game. Its `series` plays games, and has its players and the schema of its results."""

    series: type[Series[Any, Any]]
    commands: Commands
    refereeing: Refereeing
    review: Review
    records: Records
