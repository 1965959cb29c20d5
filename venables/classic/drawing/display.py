"""How a game shows itself as a cell's last line."""

from venables.classic.drawing.marks import move_marks
from venables.classic.drawing.seated import seated_style, short_names
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rules import Rules
from venables.common.drawing.svg import scene_bundle
from venables.common.seats import Seating


def position_bundle(
    position: Position, rules: Rules, last: MoveResult | None, text: str, seating: Seating | None = None
) -> dict[str, str]:
    table = Table(position, rules, seated_style(Style(), seating), trails=True, notes=short_names(seating))
    if last:
        table.on_board(move_marks(last, landed=True))
    return scene_bundle(table.scene(), text)
