"""A game as an animation."""

from venables.common.drawing.gif import frame_steps, write_gif
from venables.common.drawing.look import Look
from venables.common.drawing.scene import Scene
from venables.common.drawing.typeset import column, gap, text_lines
from venables.common.files.paths import PathLike
from venables.tirnoval.drawing.board import WIDTH, board_scene, target_mark
from venables.tirnoval.engine.game import Game, course_of

_CAPTION_HEIGHT, _CAPTION_LINES = 80, 4


def save_gif(game: Game, path: PathLike, look: Look, pace: float, by: str | None = None) -> None:
    """What happened is told below the board. A "move" is one phase of a turn."""
    course = course_of(game)
    steps, states = course.steps, [*(step.before for step in course.steps), course.state]
    shown = frame_steps("turn" if by is None else by, course.turn_ends())
    told_from = dict(zip(shown, [0, *shown], strict=False))

    def scene(number: int) -> Scene:
        latest = steps[told_from[number] : number]
        is_attack = bool(latest) and latest[-1].before.phase not in ("supply", "pass")
        marks = [target_mark(states[number].target)] if is_attack else []
        words = " ".join(step.told for step in latest) if latest else "The start."
        lines = text_lines(words, WIDTH - 30, 13)[:_CAPTION_LINES]
        rest = gap(_CAPTION_HEIGHT - sum(line.height for line in lines))  # every frame has one size
        return column([board_scene(states[number], look, marks), *lines, rest])

    write_gif(path, scene, shown, pace)
