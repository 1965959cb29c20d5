"""The course of a game of Tirnoval as a JSON file."""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from venables.common import checks
from venables.common.files.reading import check_length, located, read_json
from venables.common.files.saving import write_json
from venables.common.options import rules_from_table
from venables.errors import VenablesError
from venables.tirnoval.engine.board import Board, layout_of
from venables.tirnoval.engine.choices import inward
from venables.tirnoval.engine.course import Course, new_course
from venables.tirnoval.engine.rules import Rules

FORMAT, FORMAT_VERSION = "tirnoval game", 1
MAX_STORED_TURNS = 20_000
_PARTS = ("players", "rules", "notches", "marbles", "tokens", "dice", "seed", "number", "turns")


def write_record(file: Path, course: Course) -> None:
    """Forced choices are left out: reading makes them again."""
    state, asked = course.state, (step for step in course.steps if step.asked)
    turns = [
        {step.before.phase: step.choice for step in steps}
        for _, steps in groupby(asked, lambda step: step.before.turns)
    ]
    check_length(len(turns), MAX_STORED_TURNS, "turns")
    content = {
        "players": state.colors,
        "rules": asdict(state.rules),
        "notches": dict(zip(state.board.tiles, layout_of(state.board), strict=True)),
        **course.setup,
        "dice": "hand" if course.by_hand else "seeded",
        "seed": course.seed,
        "number": course.number,
        "turns": turns,
    }
    write_json(file, FORMAT, FORMAT_VERSION, content)


def read_record(file: Path) -> Course:
    record = read_json(file, FORMAT, FORMAT_VERSION, _PARTS)
    with located(str(file)):
        options = {name: record[name] for name in ("players", "seed", "dice", "marbles", "tokens")}
        rules = rules_from_table(Rules, record["rules"])
        course = new_course(rules=rules, board=Board(record["notches"]), **options)
        course.number = checks.integer("number", record["number"], 0)
        turns = checks.instance("turns", record["turns"], list)
        check_length(len(turns), MAX_STORED_TURNS, "turns")
        for number, stored in enumerate(turns, start=1):
            with located(f"Turn {number}"):
                _play_turn(course, dict(checks.instance("A turn", stored, dict)))
    return course


def _play_turn(course: Course, choices: dict[str, object]) -> None:
    while choices:
        state = course.state
        if state.outcome or state.phase not in choices:
            due = "the game is over" if state.outcome else f"the {state.phase} is to be chosen"
            raise VenablesError(f"It gives {checks.shown(choices)}, but {due}.")
        course.apply(inward(state, choices.pop(state.phase)))
        course.skip_forced()
