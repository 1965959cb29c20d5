"""An exercise that is under way, as plain data, so that it can outlast a reload."""

from typing import Any, NamedTuple

from venables.common import checks


class Attempt(NamedTuple):
    """`task` tells the exercise from any other, also once its lesson has been edited.

    made: the moves or choices so far.
    picked: what has been marked, for an answer that is still to be given.
    """

    task: str
    made: list[Any]
    picked: list[str]


def attempt_from(stored: object) -> Attempt:
    table = checks.options("An attempt", stored, Attempt._fields)
    made, picked = (checks.instance(name, table.get(name), list) for name in ("made", "picked"))
    return Attempt(str(table.get("task")), made, list(map(str, picked)))
