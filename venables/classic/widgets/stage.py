"""The playable board that the widgets share: the table, its clickable cells and their previews."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from venables.classic.drawing.icc import cell_box
from venables.classic.drawing.marks import move_marks
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table
from venables.classic.engine.game import Game, split_turns, turn_ends
from venables.classic.engine.icc import Move
from venables.classic.engine.position import Position
from venables.classic.engine.result import MoveResult
from venables.classic.engine.rulebook import moves_left, outcome_of, played_out
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import Side
from venables.common.drawing.scene import Group, Rect
from venables.common.seats import Seating
from venables.common.widgets.controller import Observed
from venables.common.widgets.html import box, join, note, picture, tag, target
from venables.common.widgets.rule_picker import rules_line
from venables.common.words import abridged, counted

_LISTED_TURNS = 300
# More numbers than these would crowd the ICC.
NUMBERED_MOVES = 12
HOW_TO_MOVE = "Tap or click an arm of the white cross. For a preview, hold it or point at it."


def piece_keys(game: Game) -> dict[str, str]:
    """A lasting name for the piece on each square: the game, and the square where it began."""
    prefix = f"{hash(game.start.board):x}"
    keys = {square: f"{prefix} {square}" for team in game.start.pieces for square in team}
    for result in game.history:
        keys.update({landing: keys.pop(origin) for origin, landing in result.steps})
    return keys


class Stage(Table):
    """One repaint of a game. With `playable`, the legal cells respond and carry previews.

    `arrows` marks the last move. Without `is_dealt`, the rules of dealing go unmentioned. The other `options`
    are those of `Table`.
    """

    def __init__(
        self,
        game: Game,
        style: Style,
        sides: Sequence[Side],
        *,
        playable: bool,
        arrows: bool = True,
        is_dealt: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(game.position, game.rules, style, sides, keys=piece_keys(game), **options)
        self._side = game.position.to_move
        self._rules_line = rules_in_force(game.position, game.rules, is_dealt=is_dealt)
        self._previews = [game.preview(move) for move in game.legal_moves()] if playable else []
        latest = tuple(move_marks(result, landed=True) for result in game.history[-1:] if arrows)
        self.on_board(Group(latest, role="latest"), Group(tuple(map(_preview_marks, self._previews))))

    def board(self, steers: str | None = None) -> Markup:
        """The finished picture. Call it last, so that the clickable cells lie on top.

        The arrow keys steer the mover's cursor, or else what `steers` names.
        """
        if self._previews:
            self.on_icc(self._side, *map(self._cell, self._previews))
        steered = self._side if self._previews else steers
        return join(self._rules_line, box("stage", picture(self.scene()), data_steers=steered))

    def show_line(self, game: Game, moves: Sequence[Move]) -> None:
        """A turn that could be played from here."""
        self.show_turn(played_out(game.position, moves, game.rules))

    def note(self, *latest: str | None, tone: str = "") -> Markup:
        """A box of explanation, which gives way to a preview while a cell is pointed at."""
        return note(tone, *latest, previews={result.move: _forecast(result) for result in self._previews})

    def _cell(self, result: MoveResult) -> Group:
        area, value = Rect(*cell_box(result.move), 3), f"{self._side} {result.move}"
        label = f"{result.move.words}: {_consequence(result)}"
        return target(area, label, "move", value, previews=result.move)


def rules_in_force(position: Position, rules: Rules, *, is_dealt: bool = True) -> Markup | None:
    """The rules that differ from the standard game, and what they mean for this turn."""
    now = []
    if left := moves_left(position.turn, rules):
        now.append(f"{counted(left, 'move')} left in this turn.")
    if position.turn.is_quiet:
        now.append("This turn may not capture.")
    shown = tag("b", " ".join(now)) if now and not outcome_of(position, rules) else None
    return rules_line(rules, shown, with_deal=is_dealt)


def _preview_marks(result: MoveResult) -> Group:
    return Group(
        (move_marks(result, landed=False),), role="preview", attributes={"data-preview": result.move}
    )


def _forecast(result: MoveResult) -> Markup:
    return join(tag("b", f"{_consequence(result).capitalize()}. "), str(result))


def _consequence(result: MoveResult) -> str:
    endings = {"win": "would win the game", "loss": "would lose the game", "draw": "would draw the game"}
    return endings.get(result.reason, "would end the turn" if result.ends_turn else "would keep the turn")


def told(result: MoveResult, style: Style) -> Markup:
    return join(tag("b", f"{style.shields.of(result.side)}: "), str(result))


def status(game: Game, style: Style) -> str:
    outcome = game.outcome
    if outcome is None:
        return f"{style.shields.of(game.position.to_move)} to move"
    return "Drawn game" if outcome.result == "draw" else f"{style.shields.of(outcome.result)} wins"


def move_list(game: Game, seating: Seating) -> Markup:
    turns, ends, items = split_turns(game.history), turn_ends(game), []
    for number, turn in list(enumerate(turns))[-_LISTED_TURNS:]:
        mover = seating.title_for(turn[0].side, range(ends[number], ends[number + 1]))
        items.append(tag("li", f"{mover} ", tag("code", abridged(list(map(_listed_move, turn))))))
    content = tag("ol", *items, start=len(turns) - len(items) + 1) if items else box("muted", "No moves yet.")
    return box("moves", content, role="group", aria_label="Move list", tabindex="0")


def _listed_move(result: MoveResult) -> str:
    return f"{result.move}{'×' * len(result.captured)}{'−' * len(result.sacrificed)}"


def observed(game: Game | None) -> Observed:
    return Observed(game.position, game.moves, game.outcome) if game else Observed()
