"""The pages and exercises of a Tirnoval lesson."""

from dataclasses import dataclass, field
from typing import Any

from venables.common import checks
from venables.common.drawing.annotations import NO_ANNOTATIONS, Annotations
from venables.common.files.reading import located
from venables.common.lessons.lesson import LessonFormat, Wording, names_in, text_in
from venables.common.options import changed_options
from venables.common.plain_data import JsonTable
from venables.errors import VenablesError
from venables.tirnoval.drawing.marks import tile_annotations
from venables.tirnoval.engine.game import Game, course_of
from venables.tirnoval.engine.rules import Rules
from venables.tirnoval.engine.state import FACES
from venables.tirnoval.lessons import questions
from venables.tirnoval.lessons.questions import Question

_MOST_TURNS = 200
_POSITION_KEYS = ("players", "rules", "marbles", "tokens", "turns", "arrows", "marks")
_GOAL_KEYS = {"chance": ("target",), "safer": ("routes",), "leave": ("target", "roll", "then", "at_least")}
_KEYS = {
    "page": (*_POSITION_KEYS, "roll", "choices"),
    "exercise": (*_POSITION_KEYS, "goal", "routes", *_GOAL_KEYS["leave"]),
}


@dataclass(frozen=True, eq=False)
class TirnovalPage(Wording):
    """A turn to play, or else a `question`. The die shows `roll`, and the text suggests the `choices`."""

    game: Game
    roll: int = FACES
    choices: dict[str, Any] = field(default_factory=dict)
    question: Question | None = None
    own: Annotations = NO_ANNOTATIONS

    @property
    def task(self) -> object:
        state = course_of(self.game).state
        marbles = ["".join(sorted(pile)) for pile in state.marbles]
        position = state.colors, state.seat, marbles, state.homes, state.tokens, state.claims
        goal = self.question.goal if self.question else (self.roll, self.choices)
        return position, changed_options(state.rules), goal


def _page(wording: Wording, kind: str, table: JsonTable, rules: Rules) -> TirnovalPage:
    game, own = _game(table, rules), tile_annotations(table.get("arrows", ()), table.get("marks", ()))
    if kind == "exercise":
        return TirnovalPage(**vars(wording), game=game, own=own, question=_question(table, game))
    roll, wanted = _roll(table), checks.instance("choices", table.get("choices", {}), dict)
    if "target" not in wanted or "roll" in wanted:
        raise VenablesError(
            'A page needs a tile to attack, as in choices = { target = "1D" }, and its roll apart.'
        )
    played = game.copy().play(**wanted, roll=roll).choices
    if skipped := wanted.keys() - played.keys():
        raise VenablesError(f"With a roll of {roll}, this turn never comes to the choice of {min(skipped)}.")
    return TirnovalPage(
        **vars(wording), game=game, own=own, roll=roll, choices={kind: played[kind] for kind in wanted}
    )


def _game(table: JsonTable, rules: Rules) -> Game:
    marbles, tokens = (checks.instance(name, table.get(name, {}), dict) for name in ("marbles", "tokens"))
    game = Game(names_in(table, "players") or 1, rules=rules, seed=0, marbles=marbles, tokens=tokens)
    turns = checks.instance("turns", table.get("turns", []), list)
    checks.integer("The number of turns", len(turns), 0, _MOST_TURNS)
    for number, choices in enumerate(turns, start=1):
        with located(f"Turn {number}"):
            game.play(**checks.instance("It", choices, dict, 'Write it as { target = "1D", roll = 4 }.'))
    if game.outcome:
        raise VenablesError(f"The game is already over in this position. {game.outcome}")
    return game


def _roll(table: JsonTable) -> int:
    return checks.integer("roll", table.get("roll", FACES), 1, FACES)


def _question(table: JsonTable, game: Game) -> Question:
    goal, state = checks.choice("goal", text_in(table, "goal"), _GOAL_KEYS), course_of(game).state
    for key in table.keys() - {"goal", *_POSITION_KEYS, *_GOAL_KEYS[goal]}:
        if key in _KEYS["exercise"]:
            raise VenablesError(f"{key} does not go with the goal {goal!r}.")
    if goal == "chance":
        return questions.chance(state, text_in(table, "target"))
    if goal == "safer":
        routes = checks.instance("routes", table.get("routes"), list, 'Write routes = ["2N 3J", "2M 3J"].')
        return questions.safer(state, [names_in({"A route": route}, "A route") for route in routes])
    sixths = [f"{faces}/{FACES}" for faces in range(1, FACES + 1)]
    faces = 1 + sixths.index(checks.choice("chance for at_least", text_in(table, "at_least"), sixths))
    return questions.leave(state, text_in(table, "target"), _roll(table), text_in(table, "then"), faces)


_FORMAT = LessonFormat("tirnoval", Rules, "data/tirnoval-tutorial.toml", _KEYS, _page)
load_lesson, parse_lesson = _FORMAT.load, _FORMAT.parse
