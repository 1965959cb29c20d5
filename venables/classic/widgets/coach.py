"""The coaching switches: the ICC map, hints and threats."""

from markupsafe import Markup

from venables.classic.drawing import advice
from venables.classic.drawing.icc import route
from venables.classic.drawing.table import Table
from venables.classic.engine import coaching
from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES
from venables.classic.engine.rulebook import resolve
from venables.classic.kernel import loader
from venables.classic.widgets.gauge import Gauge
from venables.common.drawing.scene import Group, Text
from venables.common.widgets.controller import Actions, Part
from venables.common.widgets.html import box, button, join, switch
from venables.common.words import counted

AIDS = {"map": "ICC map", "threats": "Threats", "hints": "Hints", "chances": "Chances"}
# How much a hint gives away.
DISTANCE, NEXT_MOVE, WHOLE_ROUTE = range(3)


def draw_icc_map(table: Table, game: Game) -> None:
    position = game.position
    table.on_icc(position.to_move, advice.icc_map(resolve(position, move, game.rules) for move in MOVES))
    table.below_icc(position.to_move, advice.icc_map_key())


class Coach(Part):
    def __init__(self) -> None:
        self.aids: set[str] = set()
        self.hint_step = DISTANCE
        self.gauge = Gauge()

    def actions(self) -> Actions:
        return {"aid": self._toggle_aid, "hint": self._tell_more}

    def _toggle_aid(self, aid: str) -> None:
        self.aids ^= {aid}
        self.hint_step = DISTANCE

    def _tell_more(self, _: str) -> None:
        self.hint_step = min(self.hint_step + 1, WHOLE_ROUTE)

    def switches(self) -> Markup:
        offered = [aid for aid in AIDS if aid != "chances" or loader.is_available()]
        return join(*(switch(AIDS[aid], "aid", aid in self.aids, aid) for aid in offered))

    @property
    def shows_chances(self) -> bool:
        return "chances" in self.aids and loader.is_available()

    def advise(self, table: Table, game: Game) -> Markup:
        """Draw the advice for the side to move, and return the hint in words."""
        position, side = game.position, game.position.to_move
        if "map" in self.aids:
            draw_icc_map(table, game)
        if "threats" in self.aids:
            threats = coaching.threats(position, game.rules)
            table.on_board(advice.threat_marks(threats))
            table.below_icc(side.other, _threat_key(bool(threats)))
        if "hints" not in self.aids:
            return Markup()

        moves, certain = coaching.hint(position, game.rules)
        if not moves:
            return box("hint", "No capture is possible this turn." if certain else "No capture is in sight.")
        if self.hint_step == DISTANCE:
            distance = f"A capture is {counted(len(moves), 'move')} away. "
            return box("hint", distance, button("Show the next move", "hint"))
        if self.hint_step == NEXT_MOVE:
            table.on_icc(side, route(position.cursor, moves[:1]))
            return box("hint", f"Play {moves[0].words}. ", button("Show the route", "hint"))
        table.on_icc(side, route(position.cursor, moves))
        return box("hint", f"Route: {' '.join(moves)}")


def _threat_key(any_found: bool) -> Group:
    if not any_found:
        return Group((Text(0, 0, f"No threat within {coaching.THREAT_DEPTH} moves.", 12, anchor="start"),))
    lines = ("Key: a piece with this sign", "could be taken in n moves,", "if your turn ended now.")
    words = (Text(32, 16 * row - 4, line, 12, anchor="start") for row, line in enumerate(lines))
    return Group((Group(advice.threat(0, 0, "n").shapes, 14, 2), *words))
