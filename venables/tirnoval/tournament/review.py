"""A player's mistakes in a game of Tirnoval, for a tournament's report."""

from collections.abc import Iterator

from venables.common.description import Mistake
from venables.common.runs.stored import StoredRow
from venables.tirnoval.drawing.board import board_scene
from venables.tirnoval.engine.game import course_of
from venables.tirnoval.players.review import attack_steps, review_attack
from venables.tirnoval.simulation.rebuild import rebuild


class TirnovalReview:
    module = "vn.tirnoval"
    method = "the replay's review"

    def mistakes(self, row: StoredRow, seat: int) -> Iterator[Mistake | None]:
        course = course_of(rebuild(row))
        for step in attack_steps(course):
            state = course.steps[step].before
            if state.seat != seat:
                continue
            attack = review_attack(course, step)
            explanation = f"In turn {state.turns + 1} it played {attack.color}. {attack.judgement.comment}"
            yield Mistake(attack.turns_lost, explanation, board_scene(state)) if attack.is_detour else None
