"""A game as an animation."""

from venables.common import checks
from venables.common.drawing.gif import write_gif
from venables.common.drawing.look import Look
from venables.common.drawing.scene import Polygon, Scene
from venables.common.drawing.typeset import column, gap, text_lines
from venables.common.files.paths import PathLike
from venables.tirnoval.drawing.board import WIDTH, board_scene, outline
from venables.tirnoval.engine.game import Game, course_of

_CAPTION_HEIGHT, _CAPTION_LINES = 80, 4


def save_gif(
    game: Game,
    path: PathLike,
    *,
    by: str | None = None,
    pace: float = 1.5,
    palette: str = "standard",
    letters: bool = True,
) -> None:
    """What happened is told below the board. A "move" is one phase of a turn."""
    course, look = course_of(checks.instance("game", game, Game)), Look(palette, letters)
    by_turn = checks.choice("by", "turn" if by is None else by, ("move", "turn")) == "turn"
    steps, states = course.steps, [*(step.before for step in course.steps), course.state]
    shown = [
        number
        for number in range(1, len(states))
        if not by_turn or number == len(steps) or states[number].turns > states[number - 1].turns
    ]
    told_from = dict(zip(shown, [0, *shown], strict=False))

    def scene(number: int) -> Scene:
        latest = steps[told_from.get(number, 0) : number]
        is_attack = bool(latest) and latest[-1].before.phase not in ("supply", "pass")
        marks = (
            [Polygon(outline(states[number].target), stroke="#ff8a00", stroke_width=4)] if is_attack else []
        )
        words = " ".join(step.told for step in latest) if latest else "The start."
        lines = text_lines(words, WIDTH - 30, 13)[:_CAPTION_LINES]
        rest = gap(_CAPTION_HEIGHT - sum(line.height for line in lines))  # every frame has one size
        return column([board_scene(states[number], look, marks), *lines, rest])

    write_gif(path, scene, shown, pace)
