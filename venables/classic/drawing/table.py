"""The board with the teams' ICCs and indicator shields beside it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from venables.classic.drawing import board, marks
from venables.classic.drawing.icc import ICC, icc
from venables.classic.drawing.seated import seated_style, short_names
from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.drawing.turn import turn_marks, turn_route
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rulebook import moves_left, outcome_of
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import SIDES, Side
from venables.common.drawing.scene import WHITE, Group, Rect, Scene, Shape, Text
from venables.common.options import differences
from venables.common.seats import Seating
from venables.common.words import counted

_MARGIN = 8
_GUTTER = 30
_ICC_TOP = 84
# Room for outlines around a part, and for the names of the ranks and files.
_EDGE, _COORDINATES = 2, 20
_CAPTION_TOP, _CAPTION_HEIGHT = 20, 74
_TO_MOVE = "to move"
_RULES_HEIGHT = 20
_ACTIVE = "#1565c0"
# Fades the ICC of a team that cannot move.
_VEIL = Rect(-1.5, -1.5, ICC + 3, ICC + 3, fill="#b4b8bf", opacity=0.55)
INDICATOR_BOX = (0, 8, ICC, 62)


class Table:
    """Lays out a position, and takes further shapes in board, ICC or team panel coordinates.

    With both `sides`, the board stands between them; with one, that team stands to its left.
    `notes` follow the teams' piece counts, and `activity` labels the team to move. On a narrow screen, the
    team `in_front` has its ICC next to the board; by default that is the one to move.
    """

    def __init__(
        self,
        position: Position,
        rules: Rules,
        style: Style,
        sides: Sequence[Side] = SIDES,
        *,
        trails: bool = True,
        keys: Mapping[str, str] | None = None,
        notes: Mapping[Side, str] | None = None,
        activity: str = _TO_MOVE,
        show_outcome: bool = True,
        in_front: Side | None = None,
    ) -> None:
        self._in_front = in_front or position.to_move
        self._position, self._style, self._activity = position, style, activity
        if activity == _TO_MOVE and (left := moves_left(position.turn, rules)):
            self._activity = f"{counted(left, 'move')} left"
        self._rules_caption = differences(rules, with_deal=False)
        self._outcome = outcome_of(position, rules) if show_outcome else None
        self._board_left = _MARGIN + ICC + _GUTTER
        right = self._board_left + board.BOARD + _GUTTER - 10
        self._panel_left = dict(zip(sides, (_MARGIN, right), strict=False))
        self._width = (right + ICC if len(sides) == 2 else self._board_left + board.BOARD) + _MARGIN
        self._on_board: list[Shape] = []
        self._on_panel: dict[Side, list[Shape]] = defaultdict(list)
        self._on_icc: dict[Side, list[Shape]] = defaultdict(list)
        self._below_icc: dict[Side, list[Shape]] = defaultdict(list)

        self.on_board(
            board.squares(position.board, style),
            marks.trail_marks(position.trails if trails else ()),
            board.pieces(position, style, keys),
        )
        for side in sides:
            self.on_panel(side, *self._indicator(side, (notes or {}).get(side, "")))
            self.on_icc(side, icc(position.cursors.of(side), rules.icc_wraps, style))
            if not self._to_move(side):
                self.on_icc(side, _VEIL)

    def on_board(self, *shapes: Shape) -> None:
        self._on_board += shapes

    def on_panel(self, side: Side, *shapes: Shape) -> None:
        self._on_panel[side] += shapes

    def on_icc(self, side: Side, *shapes: Shape) -> None:
        self._on_icc[side] += shapes

    def below_icc(self, side: Side, *shapes: Shape) -> None:
        self._below_icc[side] += shapes

    def show_turn(self, turn: Sequence[MoveResult]) -> None:
        """On the board, and on the ICC of whoever plays it."""
        self.on_board(turn_marks(turn, self._style))
        self.on_icc(turn[0].side, turn_route(turn, self._style))

    def scene(self) -> Scene:
        description, height = describe(self._position, self._style), board.BOARD + _MARGIN + _COORDINATES
        layers = (*self._on_board, board.letters(self._position, self._style))
        whole: list[Shape] = [Group(layers, self._board_left, _MARGIN)]
        squares = Group(layers, _COORDINATES, _EDGE)
        side_length = _COORDINATES + board.BOARD + _EDGE
        parts = [Scene(side_length, side_length, (squares,), description, "board")]

        has_both = len(self._panel_left) == len(SIDES)
        in_front = self._in_front if has_both else next(iter(self._panel_left))
        for place, (side, left) in zip(("left", "right"), self._panel_left.items(), strict=False):
            name, roles = self._style.shields.of(side), f"{place} {'front' if side is in_front else 'behind'}"
            # Each with its height, and where its own origin lies within it.
            pieces = (
                ("team", name, self._on_panel[side], _ICC_TOP - _EDGE, _EDGE),
                ("control", f"{name}'s ICC", self._on_icc[side], ICC + 2 * _EDGE, _EDGE),
                ("caption", f"Key for {name}", self._below_icc[side], _CAPTION_HEIGHT, _CAPTION_TOP),
            )
            top = _MARGIN - _EDGE
            for role, label, shapes, room, origin in pieces:
                if shapes:
                    whole.append(Group(tuple(shapes), left, top + origin))
                    placed = Group(tuple(shapes), _EDGE, origin)
                    parts.append(Scene(ICC + 2 * _EDGE, room, (placed,), label, f"{role} {roles}"))
                top += room
        if self._rules_caption:  # a widget shows the parts, and says this in its own text
            size = min(13, 1.8 * self._width / len(self._rules_caption))
            whole.append(Text(self._width / 2, height + _RULES_HEIGHT / 3, self._rules_caption, size))
            height += _RULES_HEIGHT
        role = "table both" if has_both else "table"
        return Scene(self._width, height, tuple(whole), description, role, tuple(parts))

    def _to_move(self, side: Side) -> bool:
        return side is self._position.to_move and not self._outcome

    def _indicator(self, side: Side, note: str) -> Iterable[Shape]:
        name, outcome = self._style.shields.of(side), self._outcome
        if outcome:
            states = {"draw": "draw", side.value: f"wins {counted(outcome.points, 'point')}"}
            state = states.get(outcome.result, "")
        else:
            state = self._activity if self._to_move(side) else ""
        yield Rect(*INDICATOR_BOX, 8, stroke=_ACTIVE if state else "#9aa0a8", stroke_width=3 if state else 1)
        yield Group(SHIELDS[name], 32, 38, 1.3, role="indicator")
        count = counted(len(self._position.pieces.of(side)), "piece")
        heights = (26, 43, 58) if note else (29, 51)
        yield Text(64, heights[0], name, 16, anchor="start", bold=True)
        for height, words in zip(heights[1:], (count, note), strict=False):
            yield Text(64, height, words, 12, anchor="start")
        if state:
            width = 14 + 9.5 * len(state)
            yield Rect(ICC - 10 - width, -1, width, 16, 8, fill=_ACTIVE)
            yield Text(ICC - 10 - width / 2, 7, state, 11.5, WHITE, bold=True)


def describe(position: Position, style: Style) -> str:
    """The position in words, for a screen reader."""
    return " ".join(
        f"{name}: cursor on {cursor.words}, pieces on {', '.join(team) or 'no square'}."
        for name, cursor, team in zip(style.shields, position.cursors, position.pieces, strict=True)
    )


def seated_table(
    position: Position, rules: Rules, style: Style, seating: Seating | None, last: MoveResult | None
) -> Table:
    """A game as it stands, with its players' names and shields, and the marks of its last move."""
    table = Table(position, rules, seated_style(style, seating), notes=short_names(seating))
    if last:
        table.on_board(marks.move_marks(last, landed=True))
    return table
