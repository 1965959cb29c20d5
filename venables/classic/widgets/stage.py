"""The playable board that the widgets share: the table, its clickable cells and their previews."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from venables.classic.coach.advice import passed, threats
from venables.classic.coach.sight import Reach
from venables.classic.coach.walk import is_idle, walks
from venables.classic.drawing import advice
from venables.classic.drawing.icc import cell_box
from venables.classic.drawing.marks import move_marks
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table
from venables.classic.drawing.turn import turn_route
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
from venables.common.widgets.html import box, join, narrow_only, note, picture, tag, target
from venables.common.widgets.rule_picker import rules_line
from venables.common.words import abridged, counted, spelled

_LISTED_TURNS = 300
# More numbers than these would crowd the ICC.
NUMBERED_MOVES = 12


def how_to_move(has_map: bool) -> str:
    cell = "a marked cell of the ICC" if has_map else "an arm of the white cross"
    return f"Tap or click {cell}. For a preview, hold it or point at it."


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
        if game.outcome and game.history:  # a phone shows one ICC, and the last move is the one to see
            options.setdefault("in_front", game.history[-1].side)
        super().__init__(game.position, game.rules, style, sides, keys=piece_keys(game), **options)
        self._side = game.position.to_move
        self._rules_line = rules_in_force(game.position, game.rules, is_dealt=is_dealt)
        self._game = game
        # For a phone, where the opponent's ICC is off the screen.
        self._threat: Markup | None = None
        # For each cell that responds, the moves that a click on it makes.
        self._ways: dict[Move, Sequence[MoveResult]] = {}
        if playable:
            self._ways = {move: [game.preview(move)] for move in game.legal_moves()}
        latest = tuple(move_marks(result, landed=True) for result in game.history[-1:] if arrows)
        self.on_board(Group(latest, role="latest"))

    def board(self, steers: str | None = None) -> Markup:
        """The finished picture. Call it last, so that the clickable cells lie on top.

        The arrow keys steer the mover's cursor, or else what `steers` names.
        """
        if self._ways:
            ways = self._ways.values()
            self.on_board(Group(tuple(_preview(way, move_marks(way[-1], landed=False)) for way in ways)))
            routes = (_preview(way, turn_route(way, self._style)) for way in ways if len(way) > 1)
            self.on_icc(self._side, Group(tuple(routes)), *map(self._cell, ways))
        steered = self._side if self._ways else steers
        return join(self._rules_line, box("stage", picture(self.scene()), data_steers=steered))

    def show_map(self, most_moves: int | None = None) -> None:
        """Where the cursor can walk. If the board is playable, one click goes to any of those cells."""
        position = self._game.position
        ways = {
            cell: way
            for cell, way in walks(position, self._game.rules).items()
            if most_moves is None or len(way) <= most_moves
        }
        self._draw_walks(position.to_move, ways.values())
        self.below_icc(self._side, advice.walk_map_key())
        if self._ways:
            self._ways = {cell: way for cell, way in ways.items() if cell != position.cursor or way[-1].steps}

    def show_threats(self, reach: Reach) -> None:
        """What the opponent could take if the turn passed now, and the nearest way to it."""
        position, rules = passed(self._game.position), self._game.rules
        found, enemy = threats(self._game.position, rules, reach), self._style.shields.of(position.to_move)
        self._draw_walks(position.to_move, walks(position, rules).values())
        words = f"{enemy} has no threat within {reach}."
        if found:
            square, line = next(iter(found.items()))
            nearest = played_out(position, line.moves, rules)
            self.on_icc(position.to_move, turn_route(nearest, self._style))
            self.on_board(advice.attackers_way(nearest))
            words = f"{enemy} threatens {square} in {reach.length_of(line)}."
        self.on_board(
            advice.threat_marks({square: reach.length_of(line).number for square, line in found.items()})
        )
        self.below_icc(position.to_move, advice.threat_key(bool(found), str(reach), reach.unit))
        self._threat = narrow_only(box("muted", f"{words} Its map is further down."))

    def _draw_walks(self, side: Side, ways: Iterable[Sequence[MoveResult]]) -> None:
        ends = [way[-1] for way in ways]
        idle, edge = [it.move for it in ends if is_idle(it)], [it for it in ends if not is_idle(it)]
        self.on_icc(side, advice.walk_map(idle, edge))

    def show_line(self, game: Game, moves: Sequence[Move]) -> None:
        """A turn that could be played from here."""
        self.show_turn(played_out(game.position, moves, game.rules))

    def note(self, *latest: str | None, tone: str = "") -> Markup:
        """A box of explanation, which gives way to a preview while a cell is pointed at."""
        previews: dict[str, str] = {cell: _forecast(way) for cell, way in self._ways.items()}
        return note(tone, *latest, self._threat, previews=previews)

    def _cell(self, way: Sequence[MoveResult]) -> Group:
        """The arrow keys walk, so Tab passes over the idle cells that are further off."""
        last, is_far = way[-1], len(way) > 1
        area, value = Rect(*cell_box(last.move), 3), f"{self._side} {last.move}"
        label = f"{'Walk to ' if is_far else ''}{last.move.words}: {_consequence(last)}"
        tabbable = not (is_far and is_idle(last))
        return target(area, label, "walk" if is_far else "move", value, tabbable=tabbable, previews=last.move)


def rules_in_force(position: Position, rules: Rules, *, is_dealt: bool = True) -> Markup | None:
    """The rules that differ from the standard game, and what they mean for this turn."""
    now = []
    if left := moves_left(position.turn, rules):
        now.append(f"{counted(left, 'move')} left in this turn.")
    if position.turn.is_quiet:
        now.append("This turn may not capture.")
    shown = tag("b", " ".join(now)) if now and not outcome_of(position, rules) else None
    return rules_line(rules, shown, with_deal=is_dealt)


def _preview(way: Sequence[MoveResult], marks: Group) -> Group:
    return Group((marks,), role="preview", attributes={"data-preview": way[-1].move})


def _forecast(way: Sequence[MoveResult]) -> Markup:
    walk = f"After a walk of {spelled(len(way) - 1, 'step')}: " if len(way) > 1 else ""
    return join(tag("b", f"{_consequence(way[-1]).capitalize()}. "), walk, str(way[-1]))


def _consequence(result: MoveResult) -> str:
    endings = {"win": "would win the game", "loss": "would lose the game", "draw": "would draw the game"}
    words = endings.get(result.reason, "would end the turn" if result.ends_turn else "would keep the turn")
    return f"{words}, with a sacrifice" if result.sacrificed else words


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
