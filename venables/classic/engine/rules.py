"""The rulings that can be switched."""

from dataclasses import dataclass

from venables.common.options import RuleSet, option


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    """A variant of the game. `coloring`, `pieces` and `fair_deal` only shape new games.

    Args:
        {options}

    Example:
        >>> game = vn.Game.new(seed=1, rules=vn.Rules(pieces=3))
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
    )
    pieces: int = option(8, "Pieces", "The size of a team, 2 to 16.", range(2, 17))
    fair_deal: bool = option(
        False, "Fair deal", "Deal again if the opener has a double capture. This rule is the project's own."
    )
