"""The rulings that can be switched, and the house rules."""

from dataclasses import dataclass

from venables.common.options import RuleSet, option, options_of
from venables.errors import VenablesError

MAX_TURN_LIMIT = 99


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
    fair_deal: bool = option(
        False,
        "Fair deal",
        "Deal again if the opener has a double capture.",
        is_house_rule=True,
        only_deals=True,
    )
    turn_limit: int | None = option(
        None,
        "Turn limit",
        "A turn has at most this many moves, from 1 to 99.",
        range(1, MAX_TURN_LIMIT + 1),
        is_house_rule=True,
    )
    quiet_opening: bool = option(
        False, "Quiet opening", "The game's first turn may not capture.", is_house_rule=True
    )
    min_pieces: int = option(
        1,
        "Minimum team",
        "A side with fewer pieces than this loses at once.",
        range(1, 17),
        is_house_rule=True,
    )
    same_square: bool = option(
        True, "Same Square", "Without it, a piece may return to a square within a turn.", is_house_rule=True
    )
    same_color: bool = option(
        True,
        "Same Color",
        "Without it, a piece may step onto a teammate in a same-color move.",
        is_house_rule=True,
    )
    sacrifices: bool = option(
        True, "Sacrifices", "Without them, no piece may step onto a teammate.", is_house_rule=True
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_pieces > self.pieces:
            raise VenablesError(
                f"min_pieces is {self.min_pieces}, but a team has only {self.pieces} pieces, so every game "
                "would be over at once. Lower min_pieces first."
            )

    def without_house_rules(self) -> "Rules":
        """The rules by which a fair deal is judged, so that a house rule never changes a seed's deal."""
        kept = [name for name, it in options_of(Rules).items() if not it.is_house_rule]
        return Rules(**{name: getattr(self, name) for name in kept})


# What a widget offers first.
NAMED_VARIANTS = {
    "Standard": Rules(),
    "Quiet opening": Rules(quiet_opening=True),
    "Short turns": Rules(turn_limit=6),
    "Short game": Rules(min_pieces=4),
    "For a class": Rules(pieces=6, min_pieces=3, fair_deal=True),
}
