"""The tutorial's 16 pictures as scenes. Every mark and count comes from playing a scenario."""

from typing import NamedTuple

from venables.classic.drawing import plates, printed
from venables.classic.drawing.figures import position_scene
from venables.classic.drawing.marks import move_marks, own_marks
from venables.classic.drawing.shields import SHIELDS
from venables.classic.drawing.style import Style
from venables.classic.drawing.table import Table
from venables.classic.engine.board import COLORS
from venables.classic.engine.game import Game
from venables.classic.engine.icc import MOVES
from venables.classic.lessons.scenarios import scenarios
from venables.common.drawing.annotations import NO_ANNOTATIONS, Annotations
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
        scene = printed.shields_scene() if style.compact else plates.shields_plate()
        return Picture(scene, "The shields", f"Each team picks one of {len(SHIELDS)} patterns.")
    if name == "colors":
        scene = printed.colors_scene(style) if style.compact else plates.colors_plate(style)
        return Picture(scene, "The colors", f"Each square has one of {len(COLORS)} colors.")
    scenario = scenarios()[name]
    cursor = scenario.start.cursor
    if name == "icc":
        caption = f"Its {len(MOVES)} icons pair each color with each. The cursor is on {cursor.words}."
        scene = printed.icc_scene(cursor, style) if style.compact else plates.icc_plate(cursor, style)
        return Picture(scene, scenario.title, caption)
    if name == "iccmove":
        offered, (move,) = Game(scenario.start).legal_moves(), scenario.moves
        caption = f"From {cursor}, the cross offers {listed(offered)}. Then the cursor steps to {move}."
        scene = (
            printed.cursor_scene(cursor, move) if style.compact else plates.cursor_plate(cursor, move, style)
        )
        return Picture(scene, scenario.title, caption)
    return game_picture(scenario.game(), scenario.title, style)


def game_picture(
    game: Game, title: str, style: Style, own: Annotations = NO_ANNOTATIONS, *, icc: bool = True
) -> Picture:
    """A game's last move; or its position, if it has no moves."""
    position, outcome, last = game.position, game.outcome, game.history[-1:]
    to_move, sides = style.shields.of(position.to_move), (game.start.to_move,)
    start = last[0].before if last else position
    scene = position_scene(start, game.rules, style, last, own, icc=icc, sides=sides)
    if last and not outcome:
        return Picture(scene, title, f"{last[0]} {to_move} is next." if last[0].ends_turn else str(last[0]))

    opening = "After this move, " if last else ""
    if last and icc and not style.compact:  # there is room to show the end itself
        table, opening = Table(position, game.rules, style, sides), ""
        table.on_board(move_marks(last[0], landed=True), own_marks(own, style))
        scene = table.scene()
    first, second = map(len, position.pieces)
    material = f"{style.shields.first} has {counted(first, 'piece')} against {second}."
    if not outcome:
        verdict = f"{to_move} is to move."
    elif outcome.result == "draw":
        verdict = "The game is drawn, for no points."
    else:
        verdict = f"{style.shields.of(outcome.result)} wins {counted(outcome.points, 'point')}."
    return Picture(scene, title, f"{opening}{material} {verdict}")
