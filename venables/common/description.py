"""What the analysis, the commands and the tournament need of a game, beyond what any game can do."""

import builtins
from argparse import Action
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple, Protocol, TypedDict

from venables.common.drawing.look import Look
from venables.common.drawing.scene import Scene
from venables.common.files.paths import PathLike
from venables.common.game_kind import GameKind
from venables.common.options import RuleSet
from venables.common.refereeing import Cure, Made, RefereedGame, Toolbox
from venables.common.runs.seeds import Stream
from venables.common.runs.series import Series
from venables.common.runs.stored import StoredRow
from venables.common.seats import G


class Flag(TypedDict, total=False):
    """argparse's settings for one option."""

    help: str
    metavar: str
    nargs: str
    type: type[int]
    action: str | builtins.type[Action]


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


class Description(GameKind[G], Protocol[G]):
    """All of a game but its widgets. It needs pandas, and so cannot run in a browser.

    series: plays its games, and has the schema of their results.
    ladder: built-in players to measure a file against, from the weakest up.
    cures: for "illegal" and "time", and for "endless" if its turns can be.
    module, method: for a report's reader, where their code finds this game, and how the turns were judged.
    """

    series: type[Series[G]]
    ladder: tuple[str, ...]
    toolbox: Toolbox
    cures: Mapping[str, Cure]
    module: str
    method: str

    def flags(self) -> Mapping[str, Flag]:
        """For each option of its `Series`, beyond the rules."""

    def handout(self, lesson: Path | None, path: Path, *, palette: str, letters: bool) -> None:
        """Print a lesson file, or else the built-in tutorial."""

    def save_gif(self, game: G, path: PathLike, look: Look, pace: float, by: str | None) -> None: ...

    def limits(self) -> Mapping[str, int]:
        """The options of its `Series` that say where a tournament cuts a game off."""

    def prepare(self) -> None:
        """Do slow first-time work here, so that not every player's process does it."""

    def begin(self, game: G, stream: Stream) -> RefereedGame[G]:
        """Put a new game under the referee. Its players draw their random numbers from `stream`."""

    def mistakes(self, row: StoredRow, seat: int) -> Iterator[Mistake | None]:
        """An item for each turn of that seat that is judged. It is None for a good turn."""

    def standstill(self, row: StoredRow, steps: Sequence[Made]) -> Standstill:
        """Where a forfeited game stood, after those `steps` of the answer that was never finished."""
