"""The tutorial's positions and moves."""

from dataclasses import dataclass
from functools import cache

from venables import _checks
from venables._files import bundled, parse_toml, read_text
from venables.engine.game import Game, replayed
from venables.engine.icc import Move
from venables.engine.position import Position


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
            table["title"], Position.parse(table["start"]), tuple(map(Move, table["moves"].split()))
        )
        for name, table in tables.items()
        if name != "version"
    }


def scenario(name: str) -> Scenario:
    """The position and moves behind one of the tutorial's pictures, such as "details3"."""
    return scenarios()[_checks.choice("scenario", name, scenarios())]
