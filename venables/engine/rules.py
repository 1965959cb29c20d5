"""The rulings that can be switched."""

from dataclasses import dataclass, fields

from venables import _checks

COLORINGS = ("distinct", "free")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A variant of the game. `coloring` and `pieces` only shape new games.

    icc_wraps: the cursor may step off one edge of the ICC and onto the opposite one.
    diagonals: squares that share a corner are neighbors too.
    coloring: "distinct" gives no square two side-neighbors of one color; "free" colors each at random.
    pieces: the size of a team, 2 to 16.
    """

    icc_wraps: bool = False
    diagonals: bool = False
    coloring: str = "distinct"
    pieces: int = 8

    def __post_init__(self) -> None:
        checked = {
            "icc_wraps": _checks.flag("icc_wraps", self.icc_wraps),
            "diagonals": _checks.flag("diagonals", self.diagonals),
            "coloring": _checks.choice("coloring", self.coloring, COLORINGS),
            "pieces": _checks.integer("pieces", self.pieces, 2, 16),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)


def resolve_rules(rules: object) -> Rules:
    return Rules() if rules is None else _checks.instance("rules", rules, Rules, "Try Rules(diagonals=True).")


OPTIONS = tuple(field.name for field in fields(Rules))


def rules_from_table(table: object) -> Rules:
    """The rules that a file gives as names and values."""
    return Rules(**_checks.options("rules", table, OPTIONS))
