"""Tirnoval's options, and who sits where."""

from dataclasses import dataclass, fields
from typing import Literal

from venables import _checks
from venables.errors import VenablesError
from venables.tirnoval.board import COLORS, parse_color

DUELS = ("eliminate", "send_home", "defender_out")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The designer's tentative rules, all off by default, and the numbers that he left open.

    sides_only: after leaving home, move only across a side.
    supply: a chain of claims to your start area brings your army a marble each turn.
    duels: tokens can be attacked. "eliminate" (or True), "send_home" or "defender_out" is the loser's fate.
    defense: your token may rush to a claim under attack. It needs duels.
    diceless: no die; ring 1 starts in the start areas.
    center: the neutral marbles in the center, 10 to 20.
    owned_weight, displaced_weight, turn_cost: the terms of the solitaire score.
    """

    sides_only: bool = False
    supply: bool = False
    duels: Literal["eliminate", "send_home", "defender_out"] | bool = False
    defense: bool = False
    diceless: bool = False
    center: int = 15
    owned_weight: int = 1
    displaced_weight: int = 1
    turn_cost: int = 5

    def __post_init__(self) -> None:
        checked: dict[str, object] = {"center": _checks.integer("center", self.center, 10, 20)}
        for name in ("sides_only", "supply", "defense", "diceless"):
            checked[name] = _checks.flag(name, getattr(self, name))
        for name in ("owned_weight", "displaced_weight", "turn_cost"):
            checked[name] = _checks.integer(name, getattr(self, name), 0, 1_000)
        if isinstance(self.duels, str):
            kind = _checks.choice("kind of duels", self.duels, (*DUELS, "off"))
            checked["duels"] = kind != "off" and kind
        else:
            checked["duels"] = self.duels is not None and _checks.flag("duels", self.duels) and DUELS[0]
        if checked["defense"] and not checked["duels"]:
            raise VenablesError('defense leads to a duel, so it needs duels. Add duels="send_home", for one.')
        for name, value in checked.items():
            object.__setattr__(self, name, value)


OPTIONS = tuple(field.name for field in fields(Rules))


def resolve_rules(rules: object) -> Rules:
    return Rules() if rules is None else _checks.instance("rules", rules, Rules, "Try tirnoval.Rules().")


def rules_from_table(table: object) -> Rules:
    return Rules(**_checks.options("rules", table, OPTIONS))


def listed_colors(players: object) -> list[str]:
    """The colors as given; for a number of players, that many from green onward."""
    if not isinstance(players, str | tuple | list):
        count = _checks.integer("The number of players", players, 1, 5)
        return [COLORS[(4 + seat) % 5] for seat in range(count)]
    colors = [parse_color(name) for name in ([players] if isinstance(players, str) else players)]
    _checks.integer("The number of players", len(colors), 1, 5)
    for color in colors:
        if colors.count(color) > 1:
            raise VenablesError(f"Each player needs a color of their own, but {color} is given twice.")
    return colors


def clockwise(colors: list[str]) -> tuple[str, ...]:
    """The order of play: clockwise from the first color listed."""
    return tuple(sorted(colors, key=lambda color: (COLORS.index(color) - COLORS.index(colors[0])) % 5))
