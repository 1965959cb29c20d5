"""A game of Tirnoval as a JSON file."""

from dataclasses import asdict
from itertools import groupby

from venables.common import checks
from venables.common.files.paths import PathLike, as_path
from venables.common.files.reading import check_length, located, read_json
from venables.common.files.saving import write_json
from venables.common.options import rules_from_table
from venables.errors import VenablesError
from venables.tirnoval.engine.board import Board, layout_of
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.rules import Rules

FORMAT, FORMAT_VERSION = "tirnoval game", 1
MAX_STORED_TURNS = 20_000
_PARTS = ("players", "rules", "notches", "marbles", "tokens", "dice", "seed", "number", "turns")


def save(game: Game, path: PathLike) -> None:
    course = course_of(game)
    asked = (step for step in course.steps if step.asked)
    turns = [
        {step.before.phase: step.choice for step in steps}
        for _, steps in groupby(asked, lambda step: step.before.turns)
    ]
    check_length(len(turns), MAX_STORED_TURNS, "turns")
    content = {
        "players": game.colors,
        "rules": asdict(game.rules),
        "notches": dict(zip(game.board.tiles, layout_of(game.board), strict=True)),
        **course.setup,
        "dice": "hand" if course.by_hand else "seeded",
        "seed": course.seed,
        "number": course.number,
        "turns": turns,
    }
    write_json(as_path(path), FORMAT, FORMAT_VERSION, content)


def load(path: PathLike) -> Game:
    """The game that `Game.save` wrote. Every choice is played again, and so checked."""
    file = as_path(path)
    record = read_json(file, FORMAT, FORMAT_VERSION, _PARTS)
    with located(str(file)):
        options = {name: record[name] for name in ("seed", "dice", "marbles", "tokens")}
        game = Game(
            record["players"],
            rules=rules_from_table(Rules, record["rules"]),
            board=Board(record["notches"]),
            **options,
        )
        course = course_of(game)
        course.number = checks.integer("number", record["number"], 0)
        turns = checks.instance("turns", record["turns"], list)
        check_length(len(turns), MAX_STORED_TURNS, "turns")
        for number, stored in enumerate(turns, start=1):
            with located(f"Turn {number}"):
                choices = dict(checks.instance("A turn", stored, dict))
                while choices:
                    if game.outcome or course.state.phase not in choices:
                        due = (
                            "the game is over"
                            if game.outcome
                            else f"the {course.state.phase} is to be chosen"
                        )
                        raise VenablesError(f"It gives {checks.shown(choices)}, but {due}.")
                    game.decide(choices.pop(course.state.phase))
    return game
