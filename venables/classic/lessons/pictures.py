"""The tutorial's 16 pictures as scenes. Every mark and count comes from playing a scenario."""

from typing import NamedTuple

from venables.classic.drawing import plates
from venables.classic.drawing.marks import move_marks
from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table, move_scene
from venables.classic.engine.board import COLORS
from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES
from venables.classic.lessons.scenarios import scenarios
from venables.common.drawing.scene import Scene
from venables.common.words import counted, listed


class Picture(NamedTuple):
    scene: Scene
    title: str
    caption: str


def picture_names() -> list[str]:
    return ["shields", "colors", *scenarios()]


def picture(name: str, style: Style) -> Picture:
    if name == "shields":
        caption = f"Each team picks one of {len(SHIELDS)} patterns."
        return Picture(plates.shields_plate(), "The shields", caption)
    if name == "colors":
        caption = f"Each square has one of {len(COLORS)} colors."
        return Picture(plates.colors_plate(style), "The colors", caption)
    scenario = scenarios()[name]
    cursor = scenario.start.cursor
    if name == "icc":
        caption = f"Its {len(MOVES)} icons pair each color with each. The cursor is on {cursor.words}."
        return Picture(plates.icc_plate(cursor, style), scenario.title, caption)
    if name == "iccmove":
        offered, (move,) = Game(scenario.start).legal_moves(), scenario.moves
        caption = f"From {cursor}, the cross offers {listed(offered)}. Then the cursor steps to {move}."
        return Picture(plates.cursor_plate(cursor, move, style), scenario.title, caption)
    return game_picture(scenario.game(), scenario.title, style)


def game_picture(game: Game, title: str, style: Style) -> Picture:
    """A game's last move; or its position, if it has no moves or is over."""
    position, outcome = game.position, game.outcome
    to_move = style.shields.of(position.to_move)
    if game.history and not outcome:
        last = game.history[-1]
        caption = f"{last} {to_move} is next." if last.ends_turn else str(last)
        return Picture(move_scene(last, game.rules, style, trails=True), title, caption)

    table = Table(position, game.rules, style, (game.start.to_move,))
    if game.history:
        table.on_board(move_marks(game.history[-1], landed=True))
    first, second = map(len, position.pieces)
    material = f"{style.shields.first} has {counted(first, 'piece')} against {second}."
    if not outcome:
        verdict = f"{to_move} is to move."
    elif outcome.result == "draw":
        verdict = "The game is drawn, for no points."
    else:
        verdict = f"{style.shields.of(outcome.result)} wins {counted(outcome.points, 'point')}."
    return Picture(table.scene(), title, f"{material} {verdict}")
