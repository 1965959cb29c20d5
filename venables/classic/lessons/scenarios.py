"""The tutorial's positions and moves."""

from dataclasses import dataclass
from functools import cache

from venables.classic.engine.game import Game, replayed
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.common import checks
from venables.common.files.paths import bundled
from venables.common.files.reading import parse_toml, read_text


@dataclass(frozen=True)
class Scenario:
    """`start` is the position as the turn begins; `moves` run up to the one shown."""

    title: str
    start: Position
    moves: tuple[Move, ...]

    def game(self) -> Game:
        """A new game with all the moves played."""
        return replayed(Game(self.start), self.moves)


@cache
def scenarios() -> dict[str, Scenario]:
    tables = parse_toml(read_text(bundled("data/scenarios.toml")))
    return {
        name: Scenario(
            table["title"],
            Position.parse(table["start"]),
            tuple(map(Move, table["moves"].split())),
        )
        for name, table in tables.items()
        if isinstance(table, dict)
    }


def scenario(name: str) -> Scenario:
    """The position and moves behind a picture: its `.title`, `.start`, `.moves` and `.game()`.

    Args:
        name: The name of one of the tutorial's pictures, such as "details3".

    Example:
        >>> print(vn.scenario("win").game().outcome.result)
        first
    """
    return scenarios()[checks.choice("scenario", name, scenarios())]
