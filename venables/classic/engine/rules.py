"""The rulings that can be switched, and the house rules."""

from dataclasses import dataclass
from typing import Any, TypeVar

from venables.common.options import RuleSet, option
from venables.errors import VenablesError

T = TypeVar("T")

MAX_TURN_LIMIT = 99


def _house_rule(default: T, label: str, help: str, values: range | tuple[()] = (), **traits: Any) -> T:
    return option(default, label, f"House rule: {help}", values, is_house_rule=True, **traits)


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    """A variant of the game. A house rule is this project's own, and no part of the original game.

    `coloring`, `pieces` and `fair_deal` only shape new games.

    Args:
        {options}

    Example:
        >>> game = vn.Game.new(seed=1, rules=vn.Rules(pieces=3, turn_limit=6))
        >>> len(game.position.pieces.first)
        3
    """

    icc_wraps: bool = option(
        False, "ICC wraps", "The cursor may step off one edge of the ICC onto the other."
    )
    diagonals: bool = option(False, "Diagonals", "Squares that share a corner are neighbors too.")
    coloring: str = option(
        "distinct",
        "Coloring",
        'With "distinct", no square has two side-neighbors of one color; "free" allows it.',
        ("distinct", "free"),
        only_deals=True,
    )
    pieces: int = option(8, "Pieces", "The size of a team, 2 to 16.", range(2, 17), only_deals=True)
    fair_deal: bool = _house_rule(
        False, "Fair deal", "deal again if the opener has a double capture.", only_deals=True
    )
    turn_limit: int | None = _house_rule(
        None, "Turn limit", "a turn ends after so many moves at most, 1 to 99.", range(1, MAX_TURN_LIMIT + 1)
    )
    quiet_opening: bool = _house_rule(False, "Quiet opening", "the game's first turn may not capture.")
    min_pieces: int = _house_rule(
        1, "Minimum team", "a side with fewer pieces than this loses.", range(1, 17)
    )
    same_square: bool = _house_rule(
        True, "Same Square", "with this off, a piece may return to a square within a turn."
    )
    same_color: bool = _house_rule(
        True, "Same Color", "with this off, a piece may step onto a teammate in a same-color move."
    )
    sacrifices: bool = _house_rule(True, "Sacrifices", "with this off, no piece may step onto a teammate.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_pieces > self.pieces:
            raise VenablesError(
                f"min_pieces is {self.min_pieces}, but a team has only {self.pieces} pieces, so every game "
                "would be over at once. Lower min_pieces first."
            )

    def without_house_rules(self) -> "Rules":
        """The rules by which a fair deal is judged, so that a house rule never changes a seed's deal."""
        return Rules(
            icc_wraps=self.icc_wraps, diagonals=self.diagonals, coloring=self.coloring, pieces=self.pieces
        )


# What a widget offers first.
NAMED_VARIANTS = {
    "Standard": Rules(),
    "Quiet opening": Rules(quiet_opening=True),
    "Short turns": Rules(turn_limit=6),
    "Short game": Rules(min_pieces=4),
}
