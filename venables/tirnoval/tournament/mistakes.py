"""A player's mistakes in a game of Tirnoval, for a tournament's report."""

from collections.abc import Iterator, Sequence

from venables.common.description import Mistake, Standstill, rules_argument
from venables.common.refereeing import Made
from venables.common.runs.seeds import PLAY
from venables.common.runs.stored import StoredRow
from venables.tirnoval.coach.judging import judge
from venables.tirnoval.drawing.board import board_scene
from venables.tirnoval.drawing.marks import slip_marks
from venables.tirnoval.engine.game import course_of
from venables.tirnoval.players.lookup import draw_for
from venables.tirnoval.simulation.rebuild import rebuild

MODULE = "vn.tirnoval"


def mistakes(row: StoredRow, seat: int) -> Iterator[Mistake | None]:
    for turn in course_of(rebuild(row)).turns():
        state = turn[0].before
        if state.seat != seat:
            continue
        if not (judged := judge(turn)).is_marked:
            yield None
            continue
        explanation = f"In turn {state.turns + 1} it played {state.colors[seat]}. {judged.comment}"
        yield Mistake(judged.lost, explanation, board_scene(state, above=[slip_marks(turn, judged)]))


def standstill(row: StoredRow, steps: Sequence[Made]) -> Standstill:
    """An answer is one step, so a forfeit leaves none half made."""
    game = rebuild(row)
    course, rules = course_of(game), rules_argument(game.rules, MODULE)
    setup = f"game = vn.tirnoval.Game({list(game.colors)}{rules})"
    if choices := [step.choice for step in course.steps if step.asked]:
        setup += f"\nfor choice in {choices}:\n    game.decide(choice)"
    draw = draw_for(course.stream(PLAY), course.state)
    question = "print(play(game.copy(seed=int(rng.integers(2**32))), rng))"
    return Standstill(board_scene(course.state), f"It was asked: {game.decision}", setup, draw, question)
