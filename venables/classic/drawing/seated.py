"""How the seats of a game show in its pictures and sentences."""

from dataclasses import replace

from venables.classic.drawing.style import Style
from venables.classic.engine.sides import BySide, Side
from venables.common.seats import Seating

# What fits under the count of pieces.
_SHORT_NAME = 12


def seated_style(style: Style, seating: Seating | None) -> Style:
    """The style with each side's own shield."""
    if seating is None:
        return style
    return replace(style, shields=BySide(*(seating.at(side).shield for side in Side)))


def captions(style: Style, seating: Seating | None, step: int) -> Style:
    """A style for sentences about this step only, which calls a side "Black Tree (Ada)"."""
    if seating is None:
        return style
    seating = seating.during(step)
    return replace(style, shields=BySide(*(seating.at(side).title for side in Side)))


def short_names(seating: Seating | None) -> dict[Side, str]:
    """Who plays each side, for the `notes` of a `Table`."""
    names = {Side(seat.side): seat.occupant for seat in seating.seats} if seating else {}
    return {
        side: name if len(name) <= _SHORT_NAME else f"{name[: _SHORT_NAME - 1]}…"
        for side, name in names.items()
    }
