"""The pages and exercises of a Venables lesson."""

import json
from dataclasses import dataclass

from venables.classic.coach.sight import FIVE_MOVES, Sight, in_shifts
from venables.classic.drawing.marks import square_annotations
from venables.classic.engine.game import MAX_STORED_MOVES, Game, replayed
from venables.classic.engine.icc import Move, split_moves
from venables.classic.engine.position import Position
from venables.classic.engine.rules import Rules
from venables.classic.engine.sides import BySide
from venables.classic.lessons.coached import SOUND, CoachedTurn, coached_turn
from venables.classic.lessons.course import OPPONENTS, Practice
from venables.classic.lessons.exercise import GOALS, Exercise, Goal, solve
from venables.classic.lessons.pictures import picture_names
from venables.classic.lessons.puzzles import DIFFICULTIES
from venables.classic.lessons.safety import SAFE, defense
from venables.classic.lessons.scenarios import scenario
from venables.common import checks
from venables.common.drawing.annotations import NO_ANNOTATIONS, Annotations
from venables.common.files.reading import check_length
from venables.common.lessons.lesson import LessonFormat, Wording, names_in, text_in
from venables.common.options import changed_options
from venables.common.plain_data import JsonTable
from venables.common.words import counted
from venables.errors import VenablesError

_PROOF_NODES = 200_000
_SOUND_TASK = "Play a turn that misses nothing and gives nothing away."
_SHARED_KEYS = ("scenario", "position", "moves", "rules", "shifts", "aids", "arrows", "marks")
_KEYS = {
    "page": (*_SHARED_KEYS, "pictures", "pictures_first", "coach", "icc"),
    "exercise": (
        *_SHARED_KEYS,
        "goal",
        "par",
        "cell",
        "captures",
        "within",
        "keep_all",
        "puzzles",
        "opponent",
    ),
}
_AIDS = ("map", "threats")


@dataclass(frozen=True, eq=False)
class ClassicPage(Wording):
    """A page or an exercise. `game` has all its moves played; on a page, the learner makes the last.

    `pictures` stand in for the game in print; None means that the game itself is drawn.
    With `pictures_first` they do so on screen too, until the learner asks for the board.
    With a `coach`, which is its sight, the coach comments on whatever turn the learner plays.
    `shields` are for a position from a game, whose pieces must look as they did there.
    `own` are the teacher's marks. Without the `icc`, the board is only to be looked at.
    The `aids` are always on here. A step that is `practice` has no position of its own.
    """

    game: Game | None
    pictures: tuple[str, ...] | None
    exercise: Exercise | None = None
    pictures_first: bool = False
    coach: Sight | None = None
    shields: BySide[str] | None = None
    own: Annotations = NO_ANNOTATIONS
    icc: bool = True
    aids: tuple[str, ...] = ()
    practice: Practice | None = None

    @property
    def can_be_failed(self) -> bool:
        return self.exercise is not None

    @property
    def task(self) -> object:
        if self.game is None:
            return self.practice
        setting = str(self.game.position), changed_options(self.game.rules)
        if self.exercise is None:
            return setting, self.game.moves[-1:]
        goal = self.exercise.goal
        task = setting, goal.kind, goal.cell, goal.captures, goal.within, goal.keep_all
        if isinstance(self.exercise, CoachedTurn) and self.exercise.sight != FIVE_MOVES:
            return *task, str(self.exercise.sight.turn)
        return task


def page_source(position: Position, rules: Rules) -> str:
    """A page for a lesson file, on which the learner explores this position."""
    lines = [
        "[[page]]",
        'title = "My position"',
        'text = "What would you play here?"',
        f'position = "{position}"',
    ]
    # TOML writes flags, numbers and words as JSON does.
    changed = [f"{name} = {json.dumps(value)}" for name, value in changed_options(rules).items()]
    if changed:
        lines.append(f"rules = {{ {', '.join(changed)} }}")
    return "\n".join(lines) + "\n"


def _moves(table: JsonTable) -> list[str]:
    return split_moves(text) if isinstance(text := table.get("moves"), str) else names_in(table, "moves")


def _page(wording: Wording, kind: str, table: JsonTable, rules: Rules) -> ClassicPage:
    if table.keys() & {"puzzles", "opponent"}:
        return ClassicPage(**vars(wording), game=None, pictures=None, practice=_practice(table))
    pictures = tuple(checks.choice("picture", name, picture_names()) for name in names_in(table, "pictures"))
    game = _game(table, rules)
    pictures_first, coach = (checks.flag(key, table.get(key, False)) for key in ("pictures_first", "coach"))
    if pictures_first and not (pictures and game):
        raise VenablesError("pictures_first needs both pictures and a position.")
    if coach and not game:
        raise VenablesError("coach needs a position.")
    if "shifts" in table and kind == "page" and not coach:
        raise VenablesError("shifts says how far the coach looks, so it needs coach = true.")
    icc = checks.flag("icc", table.get("icc", True))
    if not game and (drawing := sorted(table.keys() & {"arrows", "marks", "icc", "aids"})):
        raise VenablesError(f"{drawing[0]} needs a position.")
    if coach and not icc:
        raise VenablesError("coach needs the ICC, on which the learner plays.")
    return ClassicPage(
        **vars(wording),
        own=square_annotations(table.get("arrows", ()), table.get("marks", ())),
        icc=icc,
        aids=tuple(checks.choice("aid", name, _AIDS) for name in names_in(table, "aids")),
        game=game,
        pictures=pictures if "pictures" in table else None,
        exercise=_exercise(table, game) if kind == "exercise" else None,
        pictures_first=pictures_first,
        coach=_sight(table) if coach else None,
    )


def _practice(table: JsonTable) -> Practice:
    first, *others = (key for key in _KEYS["exercise"][::-1] if key in table)
    if others:
        raise VenablesError(f"{others[0]} does not go with {first}.")
    if first == "puzzles":
        return Practice(puzzles=checks.choice("kind of puzzle", table[first], DIFFICULTIES))
    return Practice(opponent=checks.choice("opponent", table[first], OPPONENTS))


def _sight(table: JsonTable) -> Sight:
    return in_shifts(table["shifts"]) if "shifts" in table else FIVE_MOVES


def _game(table: JsonTable, rules: Rules) -> Game | None:
    if "scenario" in table:
        if table.keys() & {"position", "moves", "rules"}:
            raise VenablesError("A scenario brings its own position, moves and rules. Give it or them.")
        return scenario(text_in(table, "scenario")).game()
    if "position" in table:
        check_length(len(moves := _moves(table)), MAX_STORED_MOVES, "moves")
        return replayed(Game(text_in(table, "position"), rules=rules), moves)
    if "moves" in table:
        raise VenablesError("moves need a position to be played from.")
    return None


def _goal(table: JsonTable) -> Goal:
    kind = checks.choice("goal", text_in(table, "goal"), (*GOALS, SOUND, SAFE))
    fits = {
        "cell": kind in ("reach", "predict"),
        "captures": kind in ("capture", SAFE),
        "shifts": kind == SOUND,
    }
    for key in ("cell", "captures", "within", "keep_all", "shifts"):
        if key in table and not fits.get(key, kind not in ("predict", SOUND, SAFE)):
            raise VenablesError(f"{key} does not go with the goal {kind!r}.")
    return Goal(
        kind,
        cell=Move.parse(text_in(table, "cell")) if fits["cell"] else None,
        captures=checks.integer("captures", table["captures"], 1)
        if "captures" in table
        else int(kind != SAFE),
        within=checks.integer("within", table["within"], 1) if "within" in table else None,
        keep_all=checks.flag("keep_all", table.get("keep_all", False)),
    )


def _exercise(table: JsonTable, game: Game | None) -> Exercise:
    """The search proves that the goal can be met, and that par is the minimum."""
    goal = _goal(table)
    if game is None:
        raise VenablesError("An exercise needs a position.")
    if game.outcome:
        raise VenablesError(f"The game is already over in this position. {game.outcome}")
    exercise = coached_turn(game, _sight(table), _SOUND_TASK) if goal.kind == SOUND else _proved(game, goal)
    solution = exercise.solution
    if checks.integer("par", table.get("par", len(solution)), 1) != len(solution):
        raise VenablesError(
            f"par is {table['par']}, but the shortest solution has {counted(len(solution), 'move')}: "
            f"{' '.join(solution)}."
        )
    return exercise


def _proved(game: Game, goal: Goal) -> Exercise:
    if goal.kind == SAFE:
        if not (found := defense(game, goal.captures)):
            raise VenablesError("No turn was found that is safe from every reply. Try fewer pieces.")
        return found
    if goal.kind == "predict" and goal.cell:
        game.preview(goal.cell)
    solution, certain = solve(game, goal, _PROOF_NODES)
    if solution is None:
        finding = "No line meets" if certain else f"None of the first {_PROOF_NODES:,} lines meets"
        raise VenablesError(f"{finding} the goal: {goal}")
    return Exercise(game, goal, solution)


_FORMAT = LessonFormat("venables", Rules, "data/tutorial.toml", _KEYS, _page)
load_lesson, parse_lesson = _FORMAT.load, _FORMAT.parse
