"""The course of a game of Tirnoval, and its seats, as plain data."""

from dataclasses import asdict
from itertools import groupby

from venables.common import checks
from venables.common.files.formats import Format
from venables.common.files.reading import check_length, located
from venables.common.options import rules_from_table
from venables.common.plain_data import JsonTable
from venables.common.seats import Seating
from venables.common.stored_seats import SEATING_PARTS, seating_content, seating_from
from venables.errors import VenablesError
from venables.tirnoval.engine.board import COLORS, Board, layout_of
from venables.tirnoval.engine.choices import inward
from venables.tirnoval.engine.course import Course, new_course
from venables.tirnoval.engine.rules import Rules

MAX_STORED_TURNS = 20_000
_PARTS = ("players", "rules", "notches", "marbles", "tokens", "dice", "seed", "number", "turns")
FORMAT = Format("tirnoval game", 4, _PARTS, SEATING_PARTS)


def to_record(course: Course, seating: Seating | None) -> JsonTable:
    """Forced choices are left out: reading makes them again."""
    state, asked = course.state, (step for step in course.steps if step.asked)
    turns: list[JsonTable] = [
        {step.before.phase: step.choice for step in steps}
        for _, steps in groupby(asked, lambda step: step.before.turns)
    ]
    check_length(len(turns), MAX_STORED_TURNS, "turns")
    return FORMAT.content(
        players=list(state.colors),
        **seating_content(seating),
        rules=asdict(state.rules),
        notches=dict(zip(state.board.tiles, layout_of(state.board), strict=True)),
        **{part: dict(table) for part, table in course.setup.items()},
        dice="hand" if course.by_hand else "seeded",
        seed=course.seed,
        number=course.number,
        turns=turns,
    )


def from_record(content: object) -> tuple[Course, Seating | None]:
    record = FORMAT.checked(content)
    rules = rules_from_table(Rules, record["rules"])
    board = Board(checks.instance("notches", record["notches"], dict))
    course = new_course(
        record["players"], rules, board, record["seed"], record["dice"], record["marbles"], record["tokens"]
    )
    course.number = checks.integer("number", record["number"], 0)
    seating = seating_from(record, course.state.colors, COLORS)
    turns = checks.instance("turns", record["turns"], list)
    check_length(len(turns), MAX_STORED_TURNS, "turns")
    for number, stored in enumerate(turns, start=1):
        with located(f"Turn {number}"):
            _play_turn(course, dict(checks.instance("A turn", stored, dict)))
    return course, seating and seating.rewound(len(course.steps))


def _play_turn(course: Course, choices: dict[str, object]) -> None:
    while choices:
        state = course.state
        if state.outcome or state.phase not in choices:
            due = "the game is over" if state.outcome else f"the {state.phase} is to be chosen"
            raise VenablesError(f"It gives {checks.shown(choices)}, but {due}.")
        course.apply(inward(state, choices.pop(state.phase)))
        course.skip_forced()
