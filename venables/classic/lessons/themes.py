"""Puzzles on the coach's ideas, at a number of shifts that follows the learner."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from venables.classic.coach import ideas
from venables.classic.coach.advice import passed
from venables.classic.coach.exchanges import captures, endings, position_after
from venables.classic.coach.sight import SHIFT, Reach
from venables.classic.engine.game import Game
from venables.classic.engine.opening import deal
from venables.classic.engine.result import shifts_of
from venables.classic.engine.rulebook import played_out
from venables.classic.engine.rules import Rules
from venables.classic.lessons.exercise import Exercise, Goal, solve
from venables.classic.lessons.safety import defense
from venables.common.lessons.marks import Entry
from venables.common.runs.seeds import PUZZLES, Stream

_SOLVED_TO_GO_UP, _MISSED_TO_GO_DOWN = 3, 2
_NODES, _LONGEST_PAR, _SHORTEST_WALK = 1_500, 14, 2
_MOST_THEMES = 100
_ONE_SHIFT = Reach(1, SHIFT)


class Theme(NamedTuple):
    """`make` gives a puzzle of so many shifts in this game, if there is one."""

    shifts: range
    advice: str
    make: Callable[[Game, int], Exercise | None]
    teams: tuple[int, ...] = (3, 4)


def _capture(
    shows: Callable[[ideas.Turn, Rules], object], pieces: int = 1
) -> Callable[[Game, int], Exercise | None]:
    """No capture has fewer shifts, and the shortest one `shows` the idea."""

    def make(game: Game, shifts: int) -> Exercise | None:
        lines = captures(game.position, game.rules, Reach(shifts, SHIFT))
        if min((line.shifts for line in lines if len(line.effect.captured) >= pieces), default=0) != shifts:
            return None
        goal = Goal("capture", captures=pieces, keep_all=True)
        solution, _ = solve(game, goal, _NODES)
        if not solution or len(solution) > _LONGEST_PAR:
            return None
        turn = played_out(game.position, solution, game.rules)
        is_fit = len(shifts_of(turn)) == shifts and shows(turn, game.rules)
        return Exercise(game, goal, solution) if is_fit else None

    return make


def _has_a_walk(turn: ideas.Turn, _: Rules) -> bool:
    return len(turn) - len(shifts_of(turn)) >= _SHORTEST_WALK


def _safe_stop(game: Game, shifts: int) -> Exercise | None:
    """The enemy threatens in so many shifts, and most ways to end the turn do not stop that."""
    position, rules = game.position, game.rules
    reach = Reach(max(shifts, 2), SHIFT)
    threats = captures(passed(position), rules, reach)
    if not threats or threats[0].shifts != shifts or captures(position, rules, _ONE_SHIFT):
        return None
    stops = endings(position, rules, _ONE_SHIFT)
    safe = [line for line in stops if not captures(position_after(position, line), rules, reach)]
    puzzle = defense(game, shifts=reach.number) if 0 < 2 * len(safe) < len(stops) else None
    return puzzle if puzzle and 1 < puzzle.par <= _LONGEST_PAR else None


# A seed must keep its puzzles, so a released theme must not change.
THEMES = {
    "free walk": Theme(
        range(1, 4), "The cursor crosses idle cells for free, however far.", _capture(_has_a_walk)
    ),
    "two together": Theme(
        range(2, 5),
        "Two pieces on one color can move together, and that keeps the turn.",
        _capture(lambda turn, _: ideas.moving_together(turn)),
    ),
    "changed map": Theme(range(2, 5), "After a shift, other cells are idle.", _capture(ideas.opened_cell)),
    "double capture": Theme(
        range(1, 4),
        "Look for two enemies on one color.",
        _capture(lambda turn, _: ideas.double_capture(turn), 2),
        (5,),
    ),
    "safe stop": Theme(range(1, 4), "Trace the enemy's cursor before you stop.", _safe_stop, (3,)),
}


def themed(seed: int, number: int, theme: str, shifts: int) -> Exercise:
    stream = Stream(seed, number * _MOST_THEMES + list(THEMES).index(theme), PUZZLES)
    _, _, make, teams = THEMES[theme]
    while True:
        rules = Rules(pieces=teams[stream.below(len(teams))])
        if puzzle := make(Game(deal(stream.next(), 0, rules), rules=rules), shifts):
            return puzzle


def is_first_try(entry: Entry) -> bool:
    return entry.done and entry.attempts == 1 and bool(entry.own_moves)


def next_shifts(theme: str, tried: Iterable[tuple[int, Entry]]) -> int:
    """One more after three puzzles solved at the first try, and one fewer after two missed."""
    allowed = THEMES[theme].shifts
    level, solved, missed = allowed[0], 0, 0
    for shifts, entry in tried:
        if shifts != level:  # it came by a link
            continue
        solved, missed = solved + is_first_try(entry), missed + (not is_first_try(entry))
        if solved == _SOLVED_TO_GO_UP or missed == _MISSED_TO_GO_DOWN:
            level = min(level + 1, allowed[-1]) if solved == _SOLVED_TO_GO_UP else max(level - 1, allowed[0])
            solved = missed = 0
    return level
