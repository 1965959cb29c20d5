"""A learner's own marked turn, set as a puzzle."""

from venables.classic.coach.sight import sight_in
from venables.classic.drawing.style import checked_shields
from venables.classic.engine.game import Game
from venables.classic.engine.rules import Rules
from venables.classic.lessons.coached import coached_turn
from venables.classic.lessons.lesson import ClassicPage
from venables.common.files.reading import located
from venables.common.lessons.own_slips import OwnSlip
from venables.common.options import rules_from_table

_TEXT = (
    "You had this position in a game, and the coach marked your turn: **{reason}**.\n\n"
    "It comes back another time, until you solve it at the first try and without the solution."
)


def label_of(slip: OwnSlip) -> str:
    return f"Slip {slip.key}"


def own_turn(slip: OwnSlip, number: int, total: int) -> ClassicPage:
    with located("A slip in the progress file"):
        game = Game(slip.position, rules=rules_from_table(Rules, slip.rules))
        exercise = coached_turn(
            game, sight_in(slip.sight, slip.unit), "Find a turn that the coach does not mark."
        )
        shields = checked_shields(slip.shields) if slip.shields else None
    title, text = f"Your own turn, {number} of {total}", _TEXT.format(reason=slip.reason)
    return ClassicPage(
        label_of(slip), "From your games", title, text, "", game, None, exercise, shields=shields
    )
