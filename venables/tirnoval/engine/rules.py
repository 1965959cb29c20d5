"""Tirnoval's options, and who sits where."""

from dataclasses import dataclass

from venables.common import checks
from venables.common.options import RuleSet, option
from venables.errors import VenablesError
from venables.tirnoval.engine.board import COLORS, parse_color

_WEIGHTS = range(1_001)


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSet):
    """The designer's tentative rules, all off by default, and the numbers that he left open.

    The three kinds of `duels` are "eliminate", "send_home" and "defender_out".

    Args:
        {options}

    Example:
        >>> tirnoval.Rules(duels=True).duels
        'eliminate'
    """

    sides_only: bool = option(False, "Sides only", "After leaving home, move only across a side.")
    supply: bool = option(False, "Supply", "A chain of claims to your start area brings up a marble a turn.")
    duels: str | bool = option(
        False,
        "Duels",
        "Tokens can be attacked. The loser is out, or goes home, or is out only as the defender.",
        ("off", "eliminate", "send_home", "defender_out"),
    )
    defense: bool = option(
        False, "Defense", "Your token may rush to a claim under attack. It needs duels.", needs="duels"
    )
    diceless: bool = option(False, "Diceless", "Play without the die. Ring 1 starts in the start areas.")
    center: int = option(15, "Center", "The neutral marbles in the center, 10 to 20.", range(10, 21))
    owned_weight: int = option(
        1, "Solitaire: owned", "In solitaire, the points for each marble owned.", _WEIGHTS
    )
    displaced_weight: int = option(
        1, "Solitaire: displaced", "In solitaire, the points for each marble displaced.", _WEIGHTS
    )
    turn_cost: int = option(
        5, "Solitaire: turn cost", "In solitaire, the points that each turn costs.", _WEIGHTS
    )


def listed_colors(players: object) -> list[str]:
    """The colors as given; for a number of players, that many from green onward."""
    if not isinstance(players, str | tuple | list):
        return _colors_from("green")[: checks.integer("The number of players", players, 1, len(COLORS))]
    colors = [parse_color(name) for name in ([players] if isinstance(players, str) else players)]
    checks.integer("The number of players", len(colors), 1, len(COLORS))
    for color in colors:
        if colors.count(color) > 1:
            raise VenablesError(f"Each player needs a color of their own, but {color} is given twice.")
    return colors


def clockwise(colors: list[str]) -> tuple[str, ...]:
    """The order of play: clockwise from the first color listed."""
    return tuple(color for color in _colors_from(colors[0]) if color in colors)


def _colors_from(first: str) -> list[str]:
    corner = COLORS.index(first)
    return [*COLORS[corner:], *COLORS[:corner]]
