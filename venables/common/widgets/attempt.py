"""An exercise that is under way, as plain data, so that it can outlast a reload."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from venables.common import checks
from venables.common.refereeing import Made
from venables.common.widgets.controller import Controller


class Attempt(NamedTuple):
    """`task` tells the exercise from any other, also once its lesson has been edited.

    made: the moves or choices so far.
    picked: what has been marked, for an answer that is still to be given.
    """

    task: str
    made: Sequence[Made]
    picked: list[str]


def attempt_from(stored: object) -> Attempt:
    table = checks.options("An attempt", stored, Attempt._fields)
    made, picked = (checks.instance(name, table.get(name), list) for name in ("made", "picked"))
    return Attempt(str(table.get("task")), made, list(map(str, picked)))


class PageWithAttempt(Protocol):
    def attempt(self) -> Attempt | None:
        """What has been done here, unless it has had its verdict."""

    def take_up(self, attempt: Attempt) -> None: ...


class Exercising(Controller):
    """A lesson, or the puzzles."""

    page: PageWithAttempt
