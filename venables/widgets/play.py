"""`vn.play`: a match on the board."""

from dataclasses import replace

from markupsafe import Markup

from venables import _seeds
from venables.drawing.scene import Rect
from venables.drawing.shields import SHIELDS
from venables.drawing.style import Style, checked_style
from venables.drawing.table import INDICATOR_BOX
from venables.engine.game import Game, as_game
from venables.engine.position import Position
from venables.engine.rules import Rules
from venables.engine.sides import BySide
from venables.widgets.html import box, button, join, tag
from venables.widgets.match import Match
from venables.widgets.panel import Panel
from venables.widgets.stage import BoardController, Stage, move_list, status, target, told

_HOW_TO = "Click an arm of the white cross, or use the arrow keys. Point at one to see what it would do."


def play(
    *,
    game: Game | Position | str | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    palette: str = "standard",
    letters: bool = True,
) -> Panel:
    """A widget in which two people play a match. Its `.game` is the game on the board.

    game: where to begin; it is copied, not changed.
    seed: decides the openings.
    """
    seed = _seeds.resolve(seed)
    first_game = Game.new(seed=seed, rules=rules) if game is None else as_game(game, rules)
    return Panel(PlayController(Match(first_game, seed), checked_style(palette, letters)))


class PlayController(BoardController):
    """`style.shields` goes by seat here: players keep their shields when they swap sides."""

    label = "Venables game"

    def __init__(self, match: Match, style: Style) -> None:
        super().__init__(style, trails=True)
        self.match = match

    @property
    def game(self) -> Game:
        return self.match.game

    def on_undo(self, _: str) -> None:
        self.match.undo()

    def on_new(self, _: str) -> None:
        self.match.next_game(self.game.rules)

    def on_shield(self, value: str) -> None:
        seat, shields = int(value), list(self.style.shields)
        free = [name for name in SHIELDS if name != shields[1 - seat]]
        shields[seat] = free[(free.index(shields[seat]) + 1) % len(free)]
        self.style = replace(self.style, shields=BySide(*shields))

    def render(self) -> Markup:
        game, sides, score = self.game, self.match.sides, self.match.score
        by_side = dict(zip(sides, self.style.shields, strict=True))
        style = replace(self.style, shields=BySide(*(by_side[side] for side in sorted(sides))))
        notes = {side: f"score {points}" for side, points in zip(sides, score, strict=True)}
        stage = Stage(game, style, sides, playable=self.playable(), trails=self.trails, notes=notes)
        for seat, side in enumerate(sides):
            stage.table.on_panel(
                side,
                target(Rect(*INDICATOR_BOX, 8), f"Change the shield of {by_side[side]}", "shield", str(seat)),
            )
        bar = box(
            "bar",
            tag("b", status(game, style), class_="vn-status", role="status"),
            box("grow muted score", f"Game {self.match.number} · Match {score[0]}–{score[1]}"),
            self.trails_switch(),
            self.look_switches(),
            button("Undo", "undo", enabled=self.match.can_undo()),
            button("New game", "new", primary=bool(game.outcome)),
        )
        note = stage.note(told(game.history[-1], style) if game.history else _HOW_TO)
        return join((bar, stage.board(), box("below", note, move_list(game, style))))
