"""Exercises in probability. The engine works out each answer, by trying every roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from venables.common import checks
from venables.common.words import counted, listed
from venables.errors import VenablesError
from venables.tirnoval.engine import turn
from venables.tirnoval.engine.board import NAMES, called, parse_tile, tiles_in
from venables.tirnoval.engine.state import FACES, ROLLS, State

_MOST_ROUTES, _LONGEST_ROUTE = 4, 3


@dataclass(frozen=True)
class Question:
    """`answer` is one of the `options`. `routes` are the tiles that it speaks of, from the token on.

    `goal` is what it asks, as plain data that no change of wording touches.
    """

    task: str
    options: tuple[str, ...]
    answer: str
    reasoning: str
    routes: tuple[tuple[int, ...], ...]
    goal: tuple[object, ...]


def chance(state: State, name: str) -> Question:
    tile, supplied = parse_tile(name), _supplied(state)
    recruits, resistance = _prospects(state, tile)
    army, faces = supplied.army(state.seat) + recruits, _faces(state, tile)
    how = {0: "No roll is enough", FACES: "Any roll is enough"}.get(
        faces, f"It takes a {resistance - army} or more"
    )
    reasoning = f"With {_gains(state, tile)}, an army of {army} meets {resistance}. {how}: {faces}/{FACES}."
    options = tuple(f"{count}/{FACES}" for count in range(FACES + 1))
    task = f"What is the chance of taking {called(tile)}?{_assumptions(state)}"
    return Question(task, options, options[faces], reasoning, ((tile,),), ("chance", tile))


def safer(state: State, names: Sequence[Sequence[str]]) -> Question:
    checks.integer("The number of routes", len(names), 2, _MOST_ROUTES)
    for route in names:
        checks.integer("A route's number of tiles", len(route), 1, _LONGEST_ROUTE)
    routes = tuple(tuple(map(parse_tile, route)) for route in names)
    options = tuple(" → ".join(NAMES[tile] for tile in route) for route in routes)
    chances = [_chance_of(state, route) for route in routes]
    if chances.count(max(chances)) > 1:
        raise VenablesError(f"No route is the safest: two have a chance of {max(chances)}.")
    outcomes = FACES ** max(map(len, routes))
    counts = (f"{share * outcomes} for {route}" for share, route in zip(chances, options, strict=True))
    reasoning = (
        f"Of the {outcomes} ways in which the dice can fall, those that get through are {listed(counts)}."
    )
    task = f"Which route is {'safer' if len(routes) == 2 else 'safest'}, if you carry your whole army?"
    answer = options[chances.index(max(chances))]
    return Question(
        task + _assumptions(state), options, answer, reasoning, routes, ("safer", *sorted(routes))
    )


def leave(state: State, first_name: str, roll: int, second_name: str, faces: int) -> Question:
    first, second = parse_tile(first_name), parse_tile(second_name)
    taken = _attacked(state, first, roll)
    if taken.phase != "carry":
        raise VenablesError(f"A roll of {roll} does not take {called(first)}.")
    army = taken.army(taken.seat)
    enough = [count for count in range(army + 1) if _faces(_advanced(taken, count), second) >= faces]
    if not enough:
        raise VenablesError(f"Even the whole army has less than {faces}/{FACES} against {called(second)}.")
    carried = min(enough)
    onward = _advanced(taken, carried)
    _, resistance = onward.prospects(second)
    task = (
        f"You take {called(first)} with a roll of {roll}, and will attack {called(second)} next. What is "
        f"the most marbles that you can leave behind, and still have a chance of at least {faces}/{FACES} "
        f"there?{_assumptions(state)}"
    )
    reasoning = (
        f"You have {army} after the capture. Next you gain {_gains(onward, second)} and meet "
        f"{resistance}, so for {faces}/{FACES} you must carry {carried}. That leaves {army - carried}."
    )
    options, goal = tuple(map(str, range(army + 1))), ("leave", first, roll, second, faces)
    return Question(task, options, str(army - carried), reasoning, ((first, second),), goal)


def _assumptions(state: State) -> str:
    """The choices that the answer takes for granted, under rules that offer them."""
    supply = " You draw supply from home whenever you can." if state.rules.supply else ""
    return supply + (" Nobody defends." if state.rules.defense and len(state.colors) > 1 else "")


def _supplied(state: State) -> State:
    """The table once the mover has drawn the usual supply, if there is any."""
    state = state.copy()
    if state.phase == "supply":
        turn.apply(state, turn.default(state))
    return state


def _gains(state: State, tile: int) -> str:
    recruits = counted(state.prospects(tile)[0], "recruit")
    has_supply = _supplied(state).army(state.seat) > state.army(state.seat)
    return f"{recruits} and a marble of supply" if has_supply else recruits


def _prospects(state: State, tile: int) -> tuple[int, int]:
    targets = [] if state.outcome else list(tiles_in(state.targets()))
    if tile not in targets:
        others = f" The targets are {listed(NAMES[target] for target in targets)}." if targets else ""
        raise VenablesError(f"{NAMES[tile]} cannot be attacked at that point.{others}")
    return state.prospects(tile)


def _faces(state: State, tile: int) -> int:
    recruits, resistance = _prospects(state, tile)
    return state.winning_rolls(resistance, _supplied(state).army(state.seat) + recruits)


def _attacked(state: State, tile: int, roll: int) -> State:
    """The table once the attack has come to its carry, or has failed. Nobody defends."""
    _prospects(state, tile)
    state = _supplied(state)
    turn.apply(state, tile)
    while state.phase not in ("carry", "token"):
        turn.apply(state, roll if state.phase == "roll" else turn.default(state))
    return state


def _advanced(taken: State, carried: int) -> State:
    """The same player's next turn, as if the rivals stood still."""
    state = taken.copy()
    turn.apply(state, carried)
    state.seat = taken.seat
    turn.begin_turn(state)
    return state


def _chance_of(state: State, route: Sequence[int]) -> Fraction:
    if len(route) == 1:
        return Fraction(_faces(state, route[0]), FACES)
    tries = (_attacked(state, route[0], roll) for roll in ROLLS)
    onward = [_advanced(taken, taken.army(taken.seat)) for taken in tries if taken.phase == "carry"]
    return sum((_chance_of(after, route[1:]) for after in onward), Fraction(0)) / FACES
